"""What other pages show of tournaments."""

from collections.abc import Collection
from typing import Any, cast

from django import template
from django.db.models import Q
from django.http import HttpRequest
from django.urls import reverse

from games.identity import browser
from games.live.topics import Destination
from games.models import Player, Status
from games.queries.snapshot import MatchState
from games.rules import Mark
from games.tournaments.models import Attendance, Entry, Format, Tournament
from games.tournaments.queries import (
    current_entries,
    current_tournaments_of,
    matches_being_played,
    past_tournaments_of,
)
from games.tournaments.source import TOURNAMENT
from games.tournaments.topics import AbsenceTopic, PhaseTopic, PlaceTopic
from games.tournaments.under_way import events_under_way

register = template.Library()

MOST_LISTED = 20
MOST_IN_A_PAST = 100
CURRENT_ENTRIES = "games.entries"


@register.inclusion_tag("tournaments/absences.html", takes_context=True)
def absences(context: template.Context, refreshed_for: str = "") -> dict[str, Any]:
    """Tell a player where they are marked absent. Only the pages of someone who is in a tournament follow that.

    `refreshed_for` is the address of a page that asks for this part again, and must get it even if it is now empty.
    """
    request = context.get("request")
    if not (request and hasattr(request, "user")):
        return {}
    entries = _own_entries(request)
    if not (entries or refreshed_for):
        return {}
    player_id = entries[0].player_id if entries else browser.current_actor(request).player_id
    here = refreshed_for or request.get_full_path()
    absent = [entry for entry in entries if entry.must_come_back and entry.player_id == player_id]
    # A tournament's own page says so itself.
    shown = [entry for entry in absent if entry.tournament.get_absolute_url() != here.partition("?")[0]]
    return {
        "following": AbsenceTopic(player_id or 0).following(AbsenceTopic.value_of(absent)),
        "absences": shown,
        "here": here,
    }


@register.inclusion_tag("tournaments/banner.html", takes_context=True)
def tournament_banner(context: template.Context, match: MatchState, marks: Collection[Mark]) -> dict[str, Any]:
    """Name the tournament on a page of one of its games. `marks` are the viewer's, if the page is its board."""
    if match.source is not TOURNAMENT:
        return {}
    seated = [seat.player_id for seat in context["snapshot"].people]
    entries = [each for each in _current_entries(context["request"]) if each.tournament.code == match.source_key]
    entry = next((each for each in entries if each.player_id in seated), None)
    tournament = entries[0].tournament if entries else Tournament.objects.filter(code=match.source_key).first()
    if tournament is None:
        return {}
    banner: dict[str, Any] = {
        "tournament": tournament,
        "match_id": match.id,
        "is_over": match.status != Status.PLAYING,
    }
    if tournament.format == Format.KNOCKOUT:
        its_pairing = tournament.pairings.filter(Q(match=match.id) | Q(playoff=match.id))
        banner["pairing"] = its_pairing.select_related("match", "playoff").first()
    if entry and tournament.is_live and marks:
        # While their match is being played, that is where they should be.
        place = None if banner["is_over"] else Destination.at(reverse("match", args=[match.code]))
        banner["following_place"] = PlaceTopic(tournament.pk, entry.pk).following(place)
    return banner


@register.inclusion_tag("tournaments/awaited_round.html")
def awaited_round(request: HttpRequest) -> dict[str, Any]:
    """Have a page on which someone passes the time take them to their next game, as their tournament's own would."""
    own = _own_entries(request)
    entry = next((each for each in own if each.tournament.is_live and each.attendance == Attendance.PRESENT), None)
    if entry is None:
        return {}
    return {
        "tournament": entry.tournament,
        "following_phase": PhaseTopic.following_of(entry.tournament),
        "following_place": PlaceTopic(entry.tournament_id, entry.pk).following(),
        "match_code": matches_being_played([entry.pk]).get(entry.pk),
    }


def _own_entries(request: HttpRequest) -> list[Entry]:
    """Return the current places of whoever is playing now, and of the browser's personas."""
    own = {player.pk for player in (*browser.people(request)[:1], *browser.personas(request))}
    return [entry for entry in _current_entries(request) if entry.player_id in own] if own else []


def _current_entries(request: HttpRequest) -> list[Entry]:
    """Return the places of a browser's players in unfinished tournaments. They are read once for a page."""
    if CURRENT_ENTRIES not in request.META:
        request.META[CURRENT_ENTRIES] = current_entries([player.pk for player in browser.players(request)])
    return cast(list[Entry], request.META[CURRENT_ENTRIES])


@register.inclusion_tag("tournaments/list.html")
def current_tournaments(request: HttpRequest) -> dict[str, Any]:
    ids = [player.pk for player in browser.players(request)]
    return {"tournaments": current_tournaments_of(ids)[:MOST_LISTED], "own_ids": ids} if ids else {}


@register.inclusion_tag("tournaments/list.html")
def finished_tournaments(player: Player, is_own: bool) -> dict[str, Any]:
    """List a player's past. What they only hosted is for their own eyes."""
    tournaments = past_tournaments_of(player, with_hosted=is_own)[:MOST_IN_A_PAST]
    return {"tournaments": tournaments, "own_ids": [player.pk] if is_own else [], "is_past": True}


@register.simple_tag
def live_events() -> list[Tournament]:
    return list(events_under_way()[:MOST_LISTED])
