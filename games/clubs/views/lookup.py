"""Which club a request is about, and what its browser is there."""

from django.db.models import Q
from django.http import Http404, HttpRequest

from games.clubs.models import Club, Member
from games.clubs.queries import clubs_of
from games.clubs.refusals import ClubReason
from games.http.addresses import client_address
from games.identity import browser
from games.limits import WRONG_CODES
from games.models import Player
from games.models.codes import read_code
from games.refusals import Reason, require


def find_club(request: HttpRequest, typed: str) -> Club | None:
    """Return the club that a code names. Its former code, or an address that keeps guessing, is for its own people."""
    code = read_code(typed)
    club = Club.objects.filter(Q(code=code) | Q(former_code=code)).first() if code else None
    if club and club.code != code:
        return club if belongs(request, club) else None
    if club and not WRONG_CODES.has_room(client_address(request)):
        require(belongs(request, club), Reason.TOO_MANY_WRONG_CODES)
    return club


def club_or_404(request: HttpRequest, code: str) -> Club:
    if club := find_club(request, code):
        return club
    require(WRONG_CODES.spend(client_address(request)), Reason.TOO_MANY_WRONG_CODES)
    raise Http404


def followed_club_or_404(request: HttpRequest, code: str) -> Club:
    """Return the club for a part of an open page. Once the link has changed there is none, so the page reloads."""
    club = club_or_404(request, code)
    if club.code != code:
        raise Http404
    return club


def hosted_club_or_404(request: HttpRequest, code: str) -> Club:
    club = club_or_404(request, code)
    require(may_manage(request, club), ClubReason.NOT_A_HOST)
    return club


def own_member(request: HttpRequest, club: Club) -> Member | None:
    """Return the name that a browser has in a club. One that is tied to its account comes before the device's."""
    personas = browser.personas(request)
    members = list(club.members.filter(player__in=personas).select_related("player")) if personas else []
    return max(members, key=lambda member: member.player.holder_id is not None, default=None)


def own_host(request: HttpRequest, club: Club) -> Player | None:
    """Return whichever of a browser's people hosts a club."""
    people = browser.people(request)
    host = club.hosts.filter(player__in=people).select_related("player").first() if people else None
    return host.player if host else None


def may_manage(request: HttpRequest, club: Club) -> bool:
    """Return whether a browser holds one of a club's hosts, or one of the site's scorekeepers."""
    return own_host(request, club) is not None or request.user.has_perm("games.end_match")


def belongs(request: HttpRequest, club: Club) -> bool:
    return clubs_of(browser.players(request)).filter(pk=club.pk).exists() or request.user.has_perm("games.end_match")
