"""A tournament as its pages show it. Each version is rendered once for each language, whoever looks."""

from collections import defaultdict
from typing import Any, NamedTuple

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.models import Game
from games.models.codes import spell_code
from games.presenting.times import ms_until
from games.presenting.translation import cached_per_language
from games.queries.matches import newest_games
from games.tournaments.formats.results import PairingOutcome
from games.tournaments.models import Attendance, Format, Grounds, Phase, Tournament
from games.tournaments.queries import Fixture, Table
from games.web.links import SharedLink

BOARDS_ON_SCREEN = 6
ROWS_ON_SCREEN = 10
ROUNDS_ON_SCREEN = 3
LAST_PLACE_ON_THE_PODIUM = 3
MOST_ON_THE_PODIUM = 6


class Side(NamedTuple):
    entry_id: int | None
    name: str
    tag: str
    wins: int | None
    has_won: bool


class Card(NamedTuple):
    """A pairing, as a list or a bracket draws it."""

    fixture: Fixture
    sides: list[Side]
    note: str
    url: str


class Entrant(NamedTuple):
    name: str
    has_played: bool
    is_knocked_out: bool


def points_text(points: float) -> str:
    whole, part = divmod(points, 1)
    return (f"{whole:.0f}" if whole or not part else "") + {0.25: "¼", 0.5: "½", 0.75: "¾"}.get(part, "")


def card_for(table: Table, fixture: Fixture) -> Card:
    result = fixture.result
    score = fixture.score
    sides = [
        _side(table, entry, wins if score.games else None, has_won=entry == result.winner and bool(entry))
        for entry, wins in ((result.x, score.x), (result.o, score.o))
    ]
    note = _("less time used") if fixture.is_decided_on_time else fixture.pairing.get_grounds_display()
    if not fixture.pairing.is_over:
        note = _("two more games") if fixture.pairing.playoff_id else _("playing")
    return Card(fixture, sides, note, _url_of(fixture))


def _side(table: Table, entry: int | None, wins: int | None = None, *, has_won: bool = False) -> Side:
    return Side(entry, table.names.get(entry or 0, ""), table.tags.get(entry or 0, ""), wins, has_won)


def _url_of(fixture: Fixture) -> str:
    """Return a pairing's match or replay. It is spelled out, as `reverse` would be most of a large table's time."""
    if not fixture.games:
        return ""
    return f"/m/{fixture.games[0].code}/games/1/" if fixture.pairing.is_over else f"/m/{fixture.games[-1].code}/"


def rows_of(table: Table) -> list[dict[str, Any]]:
    by_player: dict[int, dict[int, Fixture]] = defaultdict(dict)
    for fixture in table.fixtures:
        for player in fixture.result.players:
            by_player[player][fixture.pairing.round] = fixture
    rounds = range(1, table.tournament.round + 1)
    return [
        {
            "rank": row.rank,
            "entry_id": row.player,
            "name": table.names[row.player],
            "tag": table.tags.get(row.player),
            "note": _attendance(table, row.player),
            "points": points_text(row.points),
            "tie_break": points_text(row.tie_break),
            "rounds": mark_safe(
                "".join(_chip(table, row.player, each, by_player[row.player].get(each)) for each in rounds)
            ),
        }
        for row in table.standings
    ]


def _attendance(table: Table, player: int) -> str:
    entry = table.entries[player]
    return "" if entry.attendance == Attendance.PRESENT else entry.get_attendance_display()


def _chip(table: Table, player: int, number: int, fixture: Fixture | None) -> SafeString:
    """One round of a player's row."""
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
    shown = {"kind": kind, "label": label % values, "text": "…" if kind == "open" else points_text(points)}
    if url := _url_of(fixture):
        return format_html(
            '<a class="chip {kind}" href="{url}" title="{label}" aria-label="{label}">{text}</a>', url=url, **shown
        )
    return format_html(
        '<span class="chip {kind}" role="img" title="{label}" aria-label="{label}">{text}</span>', **shown
    )


def bracket_of(table: Table) -> list[dict[str, Any]]:
    """A column for each round. One that is still to come has those who are through so far."""
    rounds = table.tournament.rounds or 0
    columns = []
    through: list[int | None] = []
    for number in range(1, rounds + 1):
        size = 2 ** (rounds - number)
        fixtures = table.in_round(number)
        through += [None] * (2 * size - len(through))
        sides = [_side(table, entry) for entry in through]
        to_come = [{"sides": sides[place : place + 2]} for place in range(0, 2 * size, 2)]
        names = {1: _("Final"), 2: _("Semi-finals"), 4: _("Quarter-finals")}
        cards = [card_for(table, fixture) for fixture in fixtures] or to_come
        columns.append({"name": names.get(size, _("Round %d") % number), "cards": cards})
        through = [fixture.result.winner for fixture in fixtures]
    return columns


def was_corrected_after_the_draw(table: Table) -> bool:
    """Whether someone played on in a knockout who, as the results now stand, had lost."""
    winners = {(result.round, result.winner) for result in table.results}
    later = [result for result in table.results if result.round > 1]
    return any((result.round - 1, player) not in winners for result in later for player in result.players)


def _has_a_podium(table: Table) -> bool:
    if table.tournament.format == Format.KNOCKOUT:
        return sum(row.rank == 1 for row in table.standings) == 1
    return any(row.points for row in table.standings)


@cached_per_language(8)
def _table_at(code: str, version: int) -> Table:
    """Read a tournament for all its pages. `version` is only for the cache, and must have been read first."""
    return Table(Tournament.objects.get(code=code))


def _context(code: str, version: int) -> tuple[Table, dict[str, Any]]:
    table = _table_at(code, version)
    tournament = table.tournament
    context: dict[str, Any] = {"tournament": tournament, "rows": (rows := rows_of(table))}
    if tournament.format == Format.KNOCKOUT and tournament.round:
        context |= {"bracket": bracket_of(table), "was_corrected": was_corrected_after_the_draw(table)}
    if tournament.phase == Phase.FINISHED and _has_a_podium(table):
        context["podium"] = [row for row in rows if row["rank"] <= LAST_PLACE_ON_THE_PODIUM][:MOST_ON_THE_PODIUM]
    return table, context


@cached_per_language(64)
def entrants_in(code: str, version: int) -> dict[int, Entrant]:
    table = _table_at(code, version)
    last = {player: result for result in table.results for player in result.players}
    lost = {player for player, result in last.items() if result.outcome and result.winner != player}
    is_knockout = table.tournament.format == Format.KNOCKOUT
    return {pk: Entrant(name, pk in last, is_knockout and pk in lost) for pk, name in table.names.items()}


def render_standing(tournament: Tournament, following: str, round_asked: int) -> SafeString:
    """Render how far a tournament has come, its table, and one round's pairings: the newest, unless one is asked."""
    table = _render_table(tournament.code, tournament.version, round_asked)
    context = _progress(tournament) | {"table": table, "following": following, "round_asked": round_asked}
    return render_to_string("tournaments/standing.html", context)


def render_screen(tournament: Tournament, following: str, link: SharedLink) -> SafeString:
    context = _screen_context(tournament.code, tournament.version) | _progress(tournament)
    context |= {"following": following, "link": link, "code": spell_code(tournament.code)}
    context["boards"] = _live_boards(context["playing"])
    context["more_boards"] = len(context["playing"]) - len(context["boards"])
    return render_to_string("tournaments/projected.html", context)


def _progress(tournament: Tournament) -> dict[str, Any]:
    return {"tournament": tournament, "ms_left": ms_until(tournament.next_round_at)}


@cached_per_language(64)
def _render_table(code: str, version: int, round_asked: int) -> SafeString:
    """Render the table and one round's pairings."""
    table, context = _context(code, version)
    number = round_asked if 1 <= round_asked <= table.tournament.round else table.tournament.round
    context |= {"round": number, "cards": [card_for(table, fixture) for fixture in table.in_round(number)]}
    return render_to_string("tournaments/table.html", context | {"rounds": range(1, table.tournament.round + 1)})


@cached_per_language(16)
def _screen_context(code: str, version: int) -> dict[str, Any]:
    """Return the projector's context, but for the boards, which change with every move."""
    table, context = _context(code, version)
    if bracket := context.get("bracket"):
        # Only as much of it as can be read from afar.
        context["bracket"] = (
            bracket[-ROUNDS_ON_SCREEN:] if len(bracket) - table.tournament.round < ROUNDS_ON_SCREEN else None
        )
    playing = [card_for(table, each) for each in table.in_round(table.tournament.round) if not each.pairing.is_over]
    return context | {"playing": playing, "top_rows": context["rows"][:ROWS_ON_SCREEN]}


def _live_boards(cards: list[Card]) -> list[tuple[Card, Game]]:
    shown = {card.fixture.pairing.current_match_id: card for card in cards[:BOARDS_ON_SCREEN]}
    games = newest_games().filter(match__in=shown).select_related("match").order_by("match")
    return [(shown[game.match_id], game) for game in games]
