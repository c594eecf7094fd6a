"""What one player is told of their own place and results."""

from typing import NamedTuple

from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.presenting.translation import cached_per_language
from games.tournaments.formats.results import PairingOutcome
from games.tournaments.models import OUT, Grounds
from games.tournaments.presenting.cards import note_on
from games.tournaments.presenting.points import points_html
from games.tournaments.presenting.standing import table_at
from games.tournaments.queries import Fixture, Table


class Entrant(NamedTuple):
    name: str
    has_played: bool
    is_knocked_out: bool
    last_result: str
    """A sentence in HTML, once a pairing of theirs is over."""
    how: str
    """How that was decided, unless by its score."""
    rank: int | None
    out_of: int
    points: str


@cached_per_language(64)
def entrants_in(code: str, version: int) -> dict[int, Entrant]:
    """Return what each player is told, by the id of their entry."""
    table = table_at(code, version)
    have_played = {player for result in table.results for player in result.players}
    decided = {
        player: fixture for fixture in table.fixtures if fixture.is_decided for player in fixture.result.players
    }
    standings = {row.player: row for row in table.standings}
    field = sum(table.entries[pk].attendance not in OUT for pk in standings)

    def entrant(pk: int) -> Entrant:
        last = decided.get(pk)
        return Entrant(
            name=table.names[pk],
            has_played=pk in have_played,
            is_knocked_out=pk in table.knocked_out,
            last_result=_as_seen_by(pk, last, table) if last else "",
            how=note_on(last) if last and last.pairing.grounds != Grounds.BYE else "",
            rank=standings[pk].rank if pk in standings else None,
            out_of=field,
            points=points_html(standings[pk].points if pk in standings else 0),
        )

    return {pk: entrant(pk) for pk in table.entries}


def _as_seen_by(player: int, fixture: Fixture, table: Table) -> str:
    result = fixture.result
    if fixture.pairing.grounds == Grounds.BYE:
        sentence = _("Round {round}: you have a bye.")
    elif result.outcome is PairingOutcome.LEVEL:
        sentence = _("Round {round}: you were level with {name}.")
    elif result.outcome is PairingOutcome.NEITHER:
        sentence = _("Round {round}: you and {name} both lost.")
    elif result.winner == player:
        sentence = _("Round {round}: you beat {name}.")
    else:
        sentence = _("Round {round}: you lost to {name}.")
    name = format_html("<bdi>{}</bdi>", table.label(result.opponent_of(player)))
    return format_html(sentence, round=result.round, name=name)
