"""Pairings, as lists and brackets draw them."""

from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.presenting.rulings import spell_times
from games.tournaments.queries import Fixture, Table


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


def card_for(table: Table, fixture: Fixture) -> Card:
    result = fixture.result
    score = fixture.score
    sides = [
        _side(table, entry, wins if score.games else None, has_won=entry == result.winner and bool(entry))
        for entry, wins in ((result.x, score.x), (result.o, score.o))
    ]
    return Card(fixture, sides, note_on(fixture), url_of(fixture))


def note_on(fixture: Fixture) -> str:
    """Say what the score does not: that a pairing is still on, or how else it was decided."""
    if not fixture.pairing.is_over:
        return _("two more games") if fixture.pairing.playoff_id else _("playing")
    if fixture.is_decided_on_time and fixture.time_used.is_only_a_lead:
        return _("less time used")
    if fixture.is_decided_on_time:
        times = spell_times(fixture.time_used)
        less, more = times if fixture.result.winner == fixture.result.x else reversed(times)
        return _("less time used: %(less)s against %(more)s") % {"less": less, "more": more}
    return fixture.pairing.get_grounds_display()


def _side(table: Table, entry: int | None, wins: int | None = None, *, has_won: bool = False) -> Side:
    return Side(entry, table.names.get(entry or 0, ""), table.tags.get(entry or 0, ""), wins, has_won)


def url_of(fixture: Fixture) -> str:
    """Return a pairing's match or replay. It is spelled out, as `reverse` would be most of a large table's time."""
    if not fixture.games:
        return ""
    return f"/m/{fixture.games[0].code}/games/1/" if fixture.pairing.is_over else f"/m/{fixture.games[-1].code}/"


def bracket_of(table: Table) -> list[dict[str, Any]]:
    """Return a column for each round. One that is still to come has those who are through so far."""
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
    """Return whether someone played on in a knockout who, as the results now stand, had lost."""
    winners = {(result.round, result.winner) for result in table.results}
    later = [result for result in table.results if result.round > 1]
    return any((result.round - 1, player) not in winners for result in later for player in result.players)
