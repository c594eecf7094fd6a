from django.http import Http404, HttpRequest

from games.http.addresses import client_address
from games.identity import browser
from games.limits import WRONG_CODES
from games.models.codes import read_code
from games.refusals import Reason, require
from games.tournaments.models import Tournament
from games.tournaments.queries import entries_in, tournaments_with_code


def find_tournament(request: HttpRequest, typed: str) -> Tournament | None:
    """Return the tournament that a code names. An address that keeps guessing reaches only those it has a part in."""
    tournament = tournaments_with_code.first(read_code(typed) or "")
    if tournament and not WRONG_CODES.has_room(client_address(request)):
        has_a_part = is_host(request, tournament) or entries_in(tournament, browser.people(request))
        require(has_a_part, Reason.TOO_MANY_WRONG_CODES)
    return tournament


def tournament_or_404(request: HttpRequest, code: str) -> Tournament:
    if tournament := find_tournament(request, code):
        return tournament
    require(WRONG_CODES.spend(client_address(request)), Reason.TOO_MANY_WRONG_CODES)
    raise Http404


def is_host(request: HttpRequest, tournament: Tournament) -> bool:
    return any(person.pk == tournament.host_id for person in browser.people(request))


def may_manage(request: HttpRequest, tournament: Tournament) -> bool:
    """Return whether a browser holds a tournament's host, or one of the site's scorekeepers."""
    return is_host(request, tournament) or request.user.has_perm("games.end_match")
