from django.http import Http404, HttpRequest

from games.http.addresses import client_address
from games.identity import browser
from games.limits import WRONG_CODES
from games.models import Player
from games.models.codes import read_code
from games.refusals import Reason, require
from games.tournaments.models import Tournament
from games.tournaments.queries import entry_in, is_host, tournaments_with_code


def find_tournament(request: HttpRequest, typed: str) -> Tournament | None:
    """Return the tournament that a code names. An address that keeps guessing reaches only those it has a part in."""
    tournament = tournaments_with_code.first(read_code(typed) or "")
    if tournament and not WRONG_CODES.has_room(client_address(request)):
        player = browser.current_player(request)
        require(is_host(tournament, player) or entry_in(tournament, player), Reason.TOO_MANY_WRONG_CODES)
    return tournament


def tournament_or_404(request: HttpRequest, code: str) -> Tournament:
    if tournament := find_tournament(request, code):
        return tournament
    require(WRONG_CODES.spend(client_address(request)), Reason.TOO_MANY_WRONG_CODES)
    raise Http404


def may_manage(request: HttpRequest, tournament: Tournament, player: Player | None) -> bool:
    """Return whether someone is a tournament's host, or one of the site's scorekeepers."""
    return is_host(tournament, player) or request.user.has_perm("games.end_match")
