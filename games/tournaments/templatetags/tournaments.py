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
from games.tournaments.queries import current_entries, matches_being_played, tournaments_of
from games.tournaments.source import TOURNAMENT
from games.tournaments.topics import AbsenceTopic, PhaseTopic, PlaceTopic
from games.tournaments.under_way import events_under_way

register = template.Library()

MOST_LISTED = 20
CURRENT_ENTRIES = "games.entries"


@register.inclusion_tag("tournaments/absences.html", takes_context=True)
def absences(context: template.Context, refreshed_for: str = "") -> dict[str, Any]:
    """Tell a player where they are marked absent. Only the pages of someone who is in a tournament follow that.

    `refreshed_for` is the address of a page that asks for this part again, and must get it even if it is now empty.
    """
    request = context.get("request")
    player = browser.current_player(request) if request and hasattr(request, "user") else None
    if not (request and player):
        return {}
    entries = [entry for entry in _current_entries(request) if entry.player_id == player.pk]
    if not (entries or refreshed_for):
        return {}
    here = refreshed_for or request.get_full_path()
    absent = [entry for entry in entries if entry.must_come_back]
    # A tournament's own page says so itself.
    shown = [entry for entry in absent if entry.tournament.get_absolute_url() != here.partition("?")[0]]
    return {
        "following": AbsenceTopic(player.pk).following(AbsenceTopic.value_of(absent)),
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
    player = browser.current_player(request)
    own = [entry for entry in _current_entries(request) if player and entry.player_id == player.pk]
    entry = next((each for each in own if each.tournament.is_live and each.attendance == Attendance.PRESENT), None)
    if entry is None:
        return {}
    phase = PhaseTopic(entry.tournament_id)
    return {
        "tournament": entry.tournament,
        "following_phase": phase.following(phase.value_of(entry.tournament)),
        "following_place": PlaceTopic(entry.tournament_id, entry.pk).following(),
        "match_code": matches_being_played([entry.pk]).get(entry.pk),
    }


def _current_entries(request: HttpRequest) -> list[Entry]:
    """Return the places of a browser's people in unfinished tournaments. They are read once for a page."""
    if CURRENT_ENTRIES not in request.META:
        request.META[CURRENT_ENTRIES] = current_entries([person.pk for person in browser.people(request)])
    return cast(list[Entry], request.META[CURRENT_ENTRIES])


@register.inclusion_tag("tournaments/list.html")
def current_tournaments(request: HttpRequest) -> dict[str, Any]:
    people = [person.pk for person in browser.people(request)]
    return {"tournaments": tournaments_of(people, is_finished=False)[:MOST_LISTED]}


@register.inclusion_tag("tournaments/list.html")
def finished_tournaments(player: Player) -> dict[str, Any]:
    return {"tournaments": tournaments_of([player.pk], is_finished=True)[:MOST_LISTED], "is_finished": True}


@register.simple_tag
def live_events() -> list[Tournament]:
    return list(events_under_way()[:MOST_LISTED])
