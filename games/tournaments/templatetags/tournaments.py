"""What other pages show of tournaments."""

from typing import Any

from django import template
from django.db.models import Q

from games.identity import browser
from games.models import Player
from games.queries.snapshot import MatchState
from games.tournaments import topics
from games.tournaments.models import Format, Tournament
from games.tournaments.queries import entry_in, tournaments_of
from games.tournaments.source import TOURNAMENT

register = template.Library()

MOST_LISTED = 20


@register.inclusion_tag("tournaments/banner.html", takes_context=True)
def tournament_banner(context: template.Context, match: MatchState) -> dict[str, Any]:
    """Name the tournament on a page of one of its games. Any other match's page gets nothing."""
    tournament = Tournament.objects.filter(code=match.source_key).first() if match.source is TOURNAMENT else None
    if tournament is None:
        return {}
    its_pairing = tournament.pairings.filter(Q(match=match.id) | Q(playoff=match.id))
    pairing = its_pairing.select_related("match", "playoff").first() if tournament.format == Format.KNOCKOUT else None
    return {"tournament": tournament, "pairing": pairing, "match_id": match.id, "request": context["request"]}


@register.simple_tag(takes_context=True)
def follow_place(context: template.Context, tournament: Tournament) -> str:
    return topics.following_place(tournament, entry_in(tournament, browser.current_player(context["request"])))


@register.inclusion_tag("tournaments/list.html")
def tournament_list(player: Player, *, is_finished: bool) -> dict[str, Any]:
    return {"tournaments": tournaments_of(player, is_finished=is_finished)[:MOST_LISTED], "is_finished": is_finished}
