"""Moving the host's role, or a player's place, to another device, by a single-use link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from games.http import errors
from games.identity import browser
from games.models import SingleUseLink
from games.services import links
from games.tournaments import services
from games.tournaments.models import Attendance, Entry, Tournament
from games.web.links import SharedLink, shared_link

# The links' purposes.
HOST_ROLE = "tournament host"
PLACE = "tournament place"


def link_to_host_role(request: HttpRequest, tournament: Tournament) -> SharedLink:
    return shared_link(request, reverse("take_over", args=[links.create(HOST_ROLE, tournament.pk)]))


def link_to_place(request: HttpRequest, entry: Entry) -> SharedLink:
    return shared_link(request, reverse("take_over", args=[links.create(PLACE, entry.pk)]))


@require_http_methods(["GET", "HEAD", "POST"])
def take_over(request: HttpRequest, token: str) -> HttpResponse:
    """Offer what a link gives, and on a POST take it. A GET must not, because chat apps fetch links for previews."""
    link = links.find(token, HOST_ROLE, PLACE)
    if link is None:
        return errors.link_spent(request)
    return _take_place(request, link) if link.purpose == PLACE else _take_host_role(request, link)


def _take_place(request: HttpRequest, link: SingleUseLink) -> HttpResponse:
    entry = Entry.objects.filter(pk=link.target_id).exclude(attendance=Attendance.REMOVED).first()
    if entry is None:
        return errors.link_spent(request)
    if request.method != "POST":
        return render(request, "tournaments/take_over.html", {"tournament": entry.tournament, "entry": entry})
    services.pass_place(entry, link=link, to=browser.own_player(request, str(entry)))
    return redirect(entry.tournament)


def _take_host_role(request: HttpRequest, link: SingleUseLink) -> HttpResponse:
    tournament = Tournament.objects.filter(pk=link.target_id).first()
    if tournament is None:
        return errors.link_spent(request)
    if request.method != "POST":
        return render(request, "tournaments/take_over.html", {"tournament": tournament})
    services.pass_host_role(tournament, link=link, to=browser.own_player(request, ""))
    return redirect(tournament)
