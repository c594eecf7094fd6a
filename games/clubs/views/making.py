"""Making a club, adding to its roster, joining its hosts, and deleting it."""

from http import HTTPStatus

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.clubs.forms import NewClubForm, RosterForm
from games.clubs.models import Club
from games.clubs.queries import roster_of
from games.clubs.refusals import ClubReason
from games.clubs.services import hosting, names
from games.clubs.views.lookup import hosted_club_or_404
from games.http import errors
from games.http.addresses import client_address
from games.identity import changes
from games.refusals import Refusal, require
from games.services import links
from games.tournaments.services import NEW_TOURNAMENTS
from games.tournaments.views.lookup import require_leave_to_host
from games.web.single_use import after_using_link, link_spent


@require_http_methods(["GET", "HEAD", "POST"])
def new_club(request: HttpRequest) -> HttpResponse:
    require_leave_to_host(request)
    form = NewClubForm(request.POST if request.method == "POST" else None)
    address = client_address(request)
    status = HTTPStatus.OK
    try:
        if form.is_confirmed():
            # Asked early as well, so that a refusal leaves no guest behind.
            require(NEW_TOURNAMENTS.has_room(address), ClubReason.TOO_MANY_CLUBS)
            host = changes.own_player(request)
            return redirect(
                hosting.create(host=host, name=form.cleaned_data["name"], roster=form.names, address=address)
            )
    except Refusal as refusal:
        form.add_error(None, errors.report(refusal.reason)["message"])
        status = refusal.reason.status
    return render(request, "clubs/new.html", {"form": form}, status=status)


@require_http_methods(["GET", "HEAD", "POST"])
def add_members(request: HttpRequest, code: str) -> HttpResponse:
    club = hosted_club_or_404(request, code)
    known = list(roster_of(club).values_list("player__name", flat=True))
    form = RosterForm(request.POST if request.method == "POST" else None, known=known)
    try:
        if form.is_confirmed():
            added = names.add_all(club, form.names, address=client_address(request))
            messages.success(request, _("Names added: %(count)d.") % {"count": len(added)})
            return redirect("manage_club", club.code)
    except Refusal as refusal:
        form.add_error(None, errors.report(refusal.reason)["message"])
    return render(request, "clubs/add_members.html", {"club": club, "form": form})


@require_http_methods(["GET", "HEAD", "POST"])
def join_hosts(request: HttpRequest, token: str) -> HttpResponse:
    """Offer a host's role, and on a POST take it. A GET must not, because chat apps fetch links for previews."""
    link = links.find(token, hosting.NEW_HOST)
    club = Club.objects.filter(pk=link.target_id).first() if link else None
    if not (link and club):
        return link_spent(request)
    require_leave_to_host(request)
    if request.method != "POST":
        return render(request, "clubs/join_hosts.html", {"club": club})
    hosting.add_host(club, link=link, player=changes.own_player(request))
    return after_using_link(request, club.get_absolute_url())


@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: HttpRequest, code: str) -> HttpResponse:
    club = hosted_club_or_404(request, code)
    if request.method != "POST":
        return render(request, "clubs/delete.html", {"club": club})
    hosting.delete(club)
    messages.success(request, _("The club has been deleted, and its names erased."))
    return redirect("home")
