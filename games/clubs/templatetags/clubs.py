"""What other pages show of clubs."""

from typing import Any

from django import template
from django.http import HttpRequest

from games.clubs.models import Club, Member
from games.clubs.queries import attending, club_running, clubs_of
from games.clubs.source import CLUB
from games.clubs.topics import CallTopic
from games.clubs.views.lookup import belongs, own_member
from games.identity import browser
from games.models import Kind
from games.queries.snapshot import Snapshot
from games.tournaments.models import Tournament
from games.tournaments.presenting.points import points_html
from games.tournaments.queries import current_entries

register = template.Library()
register.filter("points", points_html)

MOST_LISTED = 50


@register.inclusion_tag("clubs/list.html")
def own_clubs(request: HttpRequest) -> dict[str, Any]:
    players = browser.players(request)
    return {"clubs": clubs_of(players)[:MOST_LISTED]} if players else {}


@register.inclusion_tag("clubs/at_the_club.html")
def club_of_match(request: HttpRequest, snapshot: Snapshot) -> dict[str, Any]:
    """Keep a member here while they play or watch one of their club's games."""
    personas = [seat.player_id for seat in snapshot.people if seat.kind == Kind.PERSONA]
    club = Club.objects.filter(members__player=personas[0]).first() if personas and browser.personas(request) else None
    member = own_member(request, club) if club else None
    if member is None:
        return {}
    # A tournament's game has its own way back.
    is_own_game = snapshot.match.source is CLUB
    return {"club": club if is_own_game else None, "is_named": True, "following_call": CallTopic.attend(member)}


@register.inclusion_tag("clubs/at_the_club.html")
def club_of_tournament(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """Lead a club's own people back to it, and keep its members here meanwhile."""
    club = club_running(tournament)
    if club is None or not belongs(request, club):
        return {}
    member = own_member(request, club)
    return {"club": club, "following_call": member and CallTopic.attend(member)}


@register.inclusion_tag("clubs/still_here.html")
def still_here(request: HttpRequest) -> dict[str, Any]:
    """Keep a member here who has come from their club to pass the time. One who came by themselves is left alone."""
    here = attending.among([str(persona.pk) for persona in browser.personas(request)])
    member = Member.objects.filter(player__in=[int(pk) for pk in here]).select_related("player", "club").first()
    if member is None:
        return {}
    is_told_by_a_tournament = current_entries([member.player_id])
    return {"club": None if is_told_by_a_tournament else member.club, "following_call": CallTopic.attend(member)}
