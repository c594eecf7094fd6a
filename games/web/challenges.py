"""Challenging and declining. Accepting is joining."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_http_methods

from games.http import errors
from games.http.addresses import client_address
from games.http.redirects import next_page
from games.identity import browser, changes
from games.models import Match, Player
from games.queries.people import acquaintances
from games.refusals import Refusal
from games.services import challenges
from games.services.starting import require_room
from games.sources import CHALLENGE
from games.web.home import REMEMBERED_OPTIONS
from games.web.lookup import match_or_404
from games.web.match import form_of_match
from games.web.start_forms import TermsForm


@require_http_methods(["GET", "HEAD", "POST"])
def challenge(request: HttpRequest, player_id: int) -> HttpResponse:
    """Show a challenge's terms, and send it once they are submitted."""
    invited = get_object_or_404(Player, pk=player_id)
    host = browser.current_player(request)
    try:
        if host is None:
            challenges.require_open_to_newcomer(invited, browser=browser.known_name(request))
        elif existing := challenges.open_between(host, invited):
            return redirect(existing)
        else:
            challenges.require_open_to(host, invited)
        form = _form(request, host, invited)
        if form.is_valid():
            return redirect(_send(request, invited, form))
    except Refusal as refusal:
        return _back(request, refusal)
    name = acquaintances(host, [invited])[0].name if host else str(invited)
    context = {"form": form, "invited": invited, "name": name, "asks_name": host is None, "back": next_page(request)}
    return render(request, "home/challenge.html", context)


def _form(request: HttpRequest, host: Player | None, invited: Player) -> TermsForm:
    """Return the form as it was sent, or else with the two's last terms, or those last chosen at home.

    A page from an earlier version sends no terms, and means those too.
    """
    if request.POST.keys() & {"board", "variant", "size"}:
        return TermsForm(request.POST)
    last = host and challenges.last_match(host, invited)
    usual = TermsForm.values_for(last.terms) if last else request.session.get(REMEMBERED_OPTIONS, {})
    return TermsForm(usual | request.POST.dict()) if request.method == "POST" else TermsForm.prefilled(usual, {}, {})


def _send(request: HttpRequest, invited: Player, form: TermsForm) -> Match:
    address = client_address(request)
    require_room(CHALLENGE, address=address)  # Asked early as well, so that refused requests leave no guests behind.
    host = changes.own_player(request, form.cleaned_data["name"])
    return challenges.challenge(host=host, invited=invited, terms=form.terms(), address=address)


@form_of_match
def decline(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, actor = match_or_404(request, code)
    try:
        challenges.decline(match_id=snapshot.match.id, actor=actor)
    except Refusal as refusal:
        return _back(request, refusal)
    return redirect(next_page(request))


def _back(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    errors.tell(request, refusal)
    return redirect(next_page(request))
