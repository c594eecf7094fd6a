from django.http import Http404, HttpRequest

from games.http.addresses import client_address
from games.identity import browser
from games.limits import WRONG_CODES
from games.models.codes import read_code
from games.models.site import Hosts
from games.refusals import Reason, require
from games.tournaments.models import Entry, Tournament
from games.tournaments.organisers import organiser_of
from games.tournaments.queries import entries_in, entry_in, tournaments_with_code
from games.tournaments.refusals import TournamentReason
from games.web.site import profile_for


def find_tournament(request: HttpRequest, typed: str) -> Tournament | None:
    """Return the tournament that a code names. An address that keeps guessing reaches only those it has a part in."""
    tournament = tournaments_with_code.first(read_code(typed) or "")
    if tournament and not WRONG_CODES.has_room(client_address(request)):
        has_a_part = is_host(request, tournament) or entries_in(tournament, browser.players(request))
        require(has_a_part, Reason.TOO_MANY_WRONG_CODES)
    return tournament


def tournament_or_404(request: HttpRequest, code: str) -> Tournament:
    if tournament := find_tournament(request, code):
        return tournament
    require(WRONG_CODES.spend(client_address(request)), Reason.TOO_MANY_WRONG_CODES)
    raise Http404


def own_entry(request: HttpRequest, tournament: Tournament) -> Entry | None:
    """Return the place of whoever is playing now; or, where an organiser enters the players, of a persona here."""
    if tournament.has_organiser:
        return next(filter(None, (entry_in(tournament, persona) for persona in browser.personas(request))), None)
    return entry_in(tournament, browser.current_player(request))


def is_host(request: HttpRequest, tournament: Tournament) -> bool:
    people = browser.people(request)
    organiser = organiser_of(tournament) if people else None
    host_ids = organiser.host_ids if organiser else [tournament.host_id]
    return any(person.pk in host_ids for person in people)


def may_manage(request: HttpRequest, tournament: Tournament) -> bool:
    """Return whether a browser holds a tournament's host, or one of the site's scorekeepers."""
    return is_host(request, tournament) or request.user.has_perm("games.end_match")


def require_leave_to_host(request: HttpRequest) -> None:
    """Refuse whoever the operator's rule keeps from hosting."""
    hosts = profile_for(request).tournament_hosts
    require(hosts != Hosts.MEMBERS or request.user.is_authenticated, TournamentReason.ONLY_MEMBERS_HOST)
    require(hosts != Hosts.STAFF or request.user.is_staff, TournamentReason.ONLY_STAFF_HOST)
