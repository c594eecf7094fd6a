"""The table's rows, and the podium that is made from them."""

from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.tournaments.formats.results import PairingOutcome
from games.tournaments.formats.standings import TableRow, last_rank_of_upper_half
from games.tournaments.models import Attendance, Format, Grounds, Phase
from games.tournaments.presenting.cards import url_of
from games.tournaments.presenting.points import points_html
from games.tournaments.queries import Fixture, Table

LAST_PLACE_ON_THE_PODIUM = 3
MOST_ON_A_STEP = 6


class Row(NamedTuple):
    rank: int | None
    entry_id: int
    name: str
    tag: str
    note: str
    points: SafeString
    tie_break: SafeString
    rounds: SafeString

    def __str__(self) -> str:
        return self.name


class Step(NamedTuple):
    """One place on the podium, with everyone who shares it."""

    rank: int | None
    rows: list[Row]
    more: int
    """How many others there was no room for."""
    shows_tie_break: bool
    """Whether another step has as many points."""


def rows_of(table: Table) -> list[Row]:
    by_player: dict[int, dict[int, Fixture]] = defaultdict(dict)
    for fixture in table.fixtures:
        for player in fixture.result.players:
            by_player[player][fixture.pairing.round] = fixture
    return [_row(table, standing, by_player[standing.player]) for standing in table.standings]


def upper_half(rows: list[Row]) -> list[Row]:
    """Return the rows to show when the lower half is hidden. Until there is a result, that is all of them."""
    last = last_rank_of_upper_half(row.rank for row in rows)
    return [row for row in rows if row.rank and row.rank <= last] or rows


def podium_of(table: Table, rows: list[Row]) -> list[Step]:
    """Return a finished tournament's first three places, as far as anyone has earned them."""
    if table.tournament.phase != Phase.FINISHED or table.lacks_a_champion:
        return []
    earned = {standing.player for standing in table.standings if standing.points}
    if table.tournament.format == Format.KNOCKOUT:
        # In a small one, the first pairing that someone plays out is already a semi-final.
        played = [
            each.result for each in table.fixtures if each.score.games and each.pairing.grounds != Grounds.FORFEIT
        ]
        earned.update(player for result in played for player in result.players)
    placed = [row for row in rows if row.rank and row.rank <= LAST_PLACE_ON_THE_PODIUM and row.entry_id in earned]
    sharing = {rank: list(equals) for rank, equals in groupby(placed, key=lambda row: row.rank)}
    points = [equals[0].points for equals in sharing.values()] if table.tournament.format != Format.KNOCKOUT else []
    return [
        Step(rank, equals[:MOST_ON_A_STEP], len(equals[MOST_ON_A_STEP:]), points.count(equals[0].points) > 1)
        for rank, equals in sharing.items()
    ]


def _row(table: Table, standing: TableRow, by_round: dict[int, Fixture]) -> Row:
    player = standing.player
    entry = table.entries[player]
    chips = (_chip(table, player, number, by_round.get(number)) for number in range(1, table.tournament.round + 1))
    return Row(
        rank=standing.rank,
        entry_id=player,
        name=table.names[player],
        tag=table.tags.get(player, ""),
        note="" if entry.attendance == Attendance.PRESENT else entry.get_attendance_display(),
        points=points_html(standing.points),
        tie_break=points_html(standing.tie_break),
        rounds=mark_safe("".join(chips)),
    )


def _chip(table: Table, player: int, number: int, fixture: Fixture | None) -> SafeString:
    """Return one round of a player's row."""
    if fixture is None:
        return format_html(
            '<span class="chip" role="img" title="{0}" aria-label="{0}">–</span>', _("Round %d: missed") % number
        )
    result = fixture.result
    points = fixture.result.points_of(player)
    values = {"round": number, "name": table.label(result.opponent_of(player))}
    if fixture.pairing.grounds == Grounds.BYE:
        kind = "bye"
        label = _("Round %(round)d: bye")
    elif result.outcome is PairingOutcome.OPEN:
        kind = "open"
        label = _("Round %(round)d: playing %(name)s")
    elif result.outcome is PairingOutcome.LEVEL:
        kind = "level"
        label = _("Round %(round)d: level with %(name)s")
    elif points:
        kind = "won"
        label = _("Round %(round)d: beat %(name)s")
    else:
        kind = "lost"
        label = _("Round %(round)d: no point against %(name)s")
    shown = {"kind": kind, "label": label % values, "text": "…" if kind == "open" else points_html(points)}
    if url := url_of(fixture):
        return format_html(
            '<a class="chip {kind}" href="{url}" title="{label}" aria-label="{label}">{text}</a>', url=url, **shown
        )
    return format_html(
        '<span class="chip {kind}" role="img" title="{label}" aria-label="{label}">{text}</span>', **shown
    )
