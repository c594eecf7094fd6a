"""What one player is told of their own place and results."""

from typing import NamedTuple

from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.tournaments.formats.results import PairingOutcome
from games.tournaments.models import OUT, Grounds
from games.tournaments.presenting.cards import note_on
from games.tournaments.presenting.points import points_html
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


def entrant_in(table: Table, entry_id: int) -> Entrant | None:
    """Return what one player is told, or None if the table has yet to hear of them."""
    if entry_id not in table.entries:
        return None
    theirs = [fixture for fixture in table.fixtures if entry_id in (fixture.result.x, fixture.result.o)]
    last = next((fixture for fixture in reversed(theirs) if fixture.is_decided), None)
    row = next((row for row in table.standings if row.player == entry_id), None)
    return Entrant(
        name=table.names[entry_id],
        has_played=bool(theirs),
        is_knocked_out=entry_id in table.knocked_out,
        last_result=_as_seen_by(entry_id, last, table) if last else "",
        how=note_on(last) if last and last.pairing.grounds != Grounds.BYE else "",
        rank=row.rank if row else None,
        out_of=sum(table.entries[each.player].attendance not in OUT for each in table.standings),
        points=points_html(row.points if row else 0),
    )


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
