"""The projector."""

from collections.abc import Iterable
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.models import Game
from games.models.codes import spell_code
from games.presenting.translation import cached_per_language
from games.queries.matches import newest_games
from games.tournaments.models import Tournament
from games.tournaments.presenting.cards import Card, card_for
from games.tournaments.presenting.standing import progress_context, results_context, table_at
from games.tournaments.presenting.turning import page_on_show
from games.web.links import SharedLink

# How many can be read from afar at once.
MOST_BOARDS = 6
MOST_RESULTS = 8
MOST_ROWS = 10
MOST_ROUNDS = 3
MOST_NOTES = 1


def render_screen(tournament: Tournament, following: str, link: SharedLink, turn: int) -> SafeString:
    context = _whole_context(tournament.code, tournament.version) | progress_context(tournament)
    playing = page_on_show(context["playing"], MOST_BOARDS, turn)
    context |= {
        "following": following,
        "link": link,
        "code": spell_code(tournament.code),
        "playing": playing,
        "boards": _live_boards(playing),
        "results": page_on_show(context["over"], MOST_RESULTS, turn),
        "notes": page_on_show([card for card in context["over"] if card.note], MOST_NOTES, turn),
        "leaders": page_on_show(context["rows"], MOST_ROWS, turn),
    }
    return render_to_string("tournaments/projected.html", context)


@cached_per_language(16)
def _whole_context(code: str, version: int) -> dict[str, Any]:
    """Return all that there is to turn through, but for the boards, which change with every move."""
    table = table_at(code, version)
    context = results_context(table)
    if bracket := context.get("bracket"):
        is_near_the_end = len(bracket) - table.tournament.round < MOST_ROUNDS
        context["bracket"] = bracket[-MOST_ROUNDS:] if is_near_the_end else None
    cards = [card_for(table, fixture) for fixture in table.in_round(table.tournament.round) if fixture.result.x]
    context["playing"] = [card for card in cards if not card.fixture.pairing.is_over]
    context["over"] = [card for card in cards if card.fixture.pairing.is_over]
    return context


def _live_boards(cards: Iterable[Card]) -> list[tuple[Card, Game]]:
    shown = {card.fixture.pairing.current_match_id: card for card in cards}
    games = newest_games().filter(match__in=shown).select_related("match").order_by("match")
    return [(shown[game.match_id], game) for game in games]
