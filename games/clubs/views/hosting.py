"""What a host does: starting a tournament, choosing its terms, and the page that has the rest."""

from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.clubs.forms import ClubTermsForm, SettingsForm
from games.clubs.models import Club
from games.clubs.queries import Room, listed_member, roster_of
from games.clubs.services import events, hosting, names
from games.clubs.topics import RosterTopic
from games.clubs.views.lookup import hosted_club_or_404, may_manage, own_host
from games.http import errors
from games.http.addresses import client_address
from games.http.fields import whole_number
from games.identity import changes
from games.live.topics import Value
from games.refusals import Reason, Refusal, require
from games.services import links
from games.tournaments.forms import LIVE
from games.tournaments.views.lookup import require_leave_to_host
from games.web.links import shared_link
from games.web.people import NameForm
from games.web.start_forms import TermsForm


@require_http_methods(["GET", "HEAD", "POST"])
def start_tournament(request: HttpRequest, code: str) -> HttpResponse:
    club = hosted_club_or_404(request, code)
    try:
        if request.method == "POST":
            require_leave_to_host(request)
            host = own_host(request, club) or changes.own_player(request)
            return redirect(events.start(club, host=host, address=client_address(request)))
    except Refusal as refusal:
        errors.tell(request, refusal)
    return redirect(club)


@require_http_methods(["GET", "HEAD", "POST"])
def choose_terms(request: HttpRequest, code: str) -> HttpResponse:
    club = hosted_club_or_404(request, code)
    fixed = {"pace": LIVE, "players": max(2, roster_of(club).count())}
    # A GET with fields is the page's script, asking for advice on the form as it stands.
    sent = request.POST if request.method == "POST" else request.GET
    if "shown-size" in sent or request.method == "POST":
        form = ClubTermsForm(sent.dict() | fixed)
    else:
        values = TermsForm.values_for(club.terms) | {"format": club.format, "rounds": club.rounds}
        form = ClubTermsForm.prefilled(values | fixed, {}, {})
    if request.method == "POST" and form.is_valid():
        choices = {field: form.cleaned_data[field] for field in ("format", "rounds")}
        hosting.choose(club, form.terms()._asdict() | choices)
        return redirect(club)
    return render(request, "clubs/terms.html", {"club": club, "form": form, "advice": form.advice_as_it_stands()})


@require_http_methods(["GET", "HEAD", "POST"])
def manage(request: HttpRequest, code: str) -> HttpResponse:
    club = hosted_club_or_404(request, code)
    if request.method == "POST":
        try:
            if answer := _act(request, club):
                return answer
        except Refusal as refusal:
            errors.tell(request, refusal)
    elif code == club.code:
        return _page(request, club)
    return redirect("manage_club", club.code)


def _page(request: HttpRequest, club: Club, **extra: Any) -> HttpResponse:
    room = Room(club)
    context = {
        "club": club,
        "following": RosterTopic(club.code).following(Value(room.stamp)),
        "room": room,
        "season": club.seasons.latest(),
        "hosts": club.hosts.select_related("player").order_by("pk"),
        "own_host": own_host(request, club),
        "form": SettingsForm(instance=club),
    }
    return render(request, "clubs/manage.html", context | extra)


def _act(request: HttpRequest, club: Club) -> HttpResponse | None:
    """Do what was pressed, and return the answer, unless that is just the page again."""
    action = request.POST.get("action", "")
    if action == "save":
        form = SettingsForm(request.POST)
        if not form.is_valid():
            return _page(request, club, form=form)
        hosting.choose(club, form.cleaned_data)
        messages.success(request, _("Your choices are saved."))
    elif action == "new-season":
        hosting.begin_season(club, after=whole_number(request.POST.get("season", "")) or 0)
        messages.success(request, _("A new season has begun. The old one is kept."))
        return redirect(club)
    elif action == "change-link":
        messages.success(request, _("The club has a new link. The old one works only for those who have a name."))
        return redirect(hosting.change_link(club))
    elif action == "add-host":
        path = reverse("join_hosts", args=[links.create(hosting.NEW_HOST, club.pk)])
        return _page(request, club, link=shared_link(request, path))
    elif action == "remove-host":
        host = get_object_or_404(club.hosts, pk=whole_number(request.POST.get("id", "")) or 0)
        hosting.remove_host(host)
        return None if may_manage(request, club) else redirect("home")
    else:
        _act_on_member(request, club, action)
    return None


def _act_on_member(request: HttpRequest, club: Club, action: str) -> None:
    member = listed_member(club, whole_number(request.POST.get("id", "")))
    if action in ("free", "free-and-void"):
        names.free(member, voids_games=action == "free-and-void")
        messages.success(request, _("The name is free: the next device to press it has it."))
    elif action == "dismiss":
        names.dismiss_dispute(member)
    elif action == "delete":
        names.delete_all(club, [member])
        messages.success(request, _("The name has been erased."))
    elif (form := NameForm(request.POST)).is_valid():
        require(action == "rename", Reason.MALFORMED)
        names.rename(member, form.cleaned_data["name"])
        messages.success(request, _("Every screen of the club has the new name."))
    else:
        messages.error(request, str(form.errors["name"][0]))
