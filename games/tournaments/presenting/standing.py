"""The part of a tournament's page that is the same for everyone."""

from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.presenting.times import ms_until
from games.presenting.translation import cached_per_language
from games.tournaments.models import Format, Tournament
from games.tournaments.organisers import hides_lower_half
from games.tournaments.presenting.cards import bracket_of, card_for, was_corrected_after_the_draw
from games.tournaments.presenting.rows import podium_of, rows_of, upper_half
from games.tournaments.queries import Table


@cached_per_language(8)
def table_at(code: str, version: int) -> Table:
    """Read a tournament for all its pages. `version` is only for the cache, and must have been read first."""
    return Table(Tournament.objects.get(code=code))


def results_context(table: Table) -> dict[str, Any]:
    """Return what the page and the projector both show: rows, a bracket and a podium."""
    tournament = table.tournament
    all_rows = rows_of(table)
    rows = upper_half(all_rows) if hides_lower_half(tournament) else all_rows
    context = {"tournament": tournament, "rows": rows, "is_cut": rows != all_rows, "podium": podium_of(table, rows)}
    if tournament.format == Format.KNOCKOUT and tournament.round:
        context |= {"bracket": bracket_of(table), "was_corrected": was_corrected_after_the_draw(table)}
    return context


def progress_context(tournament: Tournament) -> dict[str, Any]:
    return {"tournament": tournament, "ms_left": ms_until(tournament.next_round_at)}


def render_standing(tournament: Tournament, following: str, round_asked: int) -> SafeString:
    """Render how far a tournament has come, its table, and one round's pairings: the newest, unless one is asked."""
    table = _render_table(tournament.code, tournament.version, round_asked)
    context = progress_context(tournament) | {"table": table, "following": following, "round_asked": round_asked}
    return render_to_string("tournaments/standing.html", context)


@cached_per_language(64)
def _render_table(code: str, version: int, round_asked: int) -> SafeString:
    """Render the table and one round's pairings."""
    table = table_at(code, version)
    rounds = range(1, table.tournament.round + 1)
    number = round_asked if round_asked in rounds else table.tournament.round
    cards = [card_for(table, fixture) for fixture in table.in_round(number)]
    context = results_context(table) | {"round": number, "rounds": rounds, "cards": cards}
    return render_to_string("tournaments/table.html", context)
