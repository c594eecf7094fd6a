"""The people on a device: choosing, renaming and forgetting them, and adding one to an account."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.http.redirects import next_page
from games.identity import browser, changes
from games.identity.naming import namesake_among
from games.models import Player
from games.queries.history import finished_games
from games.queries.matches import matches_between
from games.queries.people import screen_partners
from games.refusals import Reason, Refusal, require
from games.services import ownership, players
from games.web.forms import NameField


class NameForm(forms.Form):
    name = NameField(label=_("New name"))


def held_guest(request: HttpRequest, player_id: int | str) -> Player:
    """Return one of the browser's guests, or refuse."""
    for guest in browser.guests(request):
        if str(guest.pk) == str(player_id):
            return guest
    raise Refusal(Reason.NOT_ON_THIS_DEVICE)


def choose(request: HttpRequest, player_id: int) -> HttpResponse:
    if request.method == "POST":
        changes.choose(request, held_guest(request, player_id))
    return redirect(next_page(request))


def hand_over(request: HttpRequest) -> HttpResponse:
    """Let whoever has the typed name play now. Unlike a name at home, it never renames the last person."""
    if request.method != "POST" or request.user.is_authenticated:
        return redirect(next_page(request))
    form = NameForm(request.POST)
    if form.is_valid():
        name = form.cleaned_data["name"]
        changes.choose(request, namesake_among(browser.guests(request), name) or changes.add_guest(request, name))
    else:
        messages.error(request, str(form.errors["name"][0]))
    return redirect(next_page(request))


def rename(request: HttpRequest, player_id: int) -> HttpResponse:
    """Rename a guest. If that is another's name here, ask whether the two are one."""
    guest = held_guest(request, player_id)
    require(not guest.suspended, Reason.SUSPENDED)
    form = NameForm(request.POST if request.method == "POST" else None, initial={"name": guest.name})
    if not form.is_valid():
        return render(request, "people/rename.html", {"form": form, "guest": guest})
    name = form.cleaned_data["name"]
    namesake = namesake_among([other for other in browser.guests(request) if other != guest], name)
    could_be_one = namesake and not matches_between(guest.pk, [namesake.pk]).exists()
    if could_be_one and "same" not in request.POST:
        return render(request, "people/one_person.html", {"guest": guest, "namesake": namesake, "name": name})
    if namesake and could_be_one and request.POST["same"] == "yes":
        if guest == browser.current_player(request):
            changes.choose(request, namesake)
        changes.merge(request, guest, into=namesake)
    else:
        players.rename(player=guest, name=name)
    return redirect("me")


def forget(request: HttpRequest, player_id: int) -> HttpResponse:
    try:
        guest = held_guest(request, player_id)
    except Refusal:
        return redirect("home")  # As after going Back.
    if request.method != "POST":
        return render(request, "people/forget.html", {"guest": guest})
    changes.forget(request, guest)
    messages.info(request, gettext("This device has forgotten %(name)s.") % {"name": guest})
    return redirect("me" if browser.people(request) else "home")


def start_afresh(request: HttpRequest) -> HttpResponse:
    guests = [] if request.user.is_authenticated else browser.guests(request)
    if guests and request.method != "POST":
        context = {"guests": [*guests, *browser.personas(request)], "back": next_page(request)}
        return render(request, "people/afresh.html", context)
    if guests:
        changes.start_afresh(request)
    return redirect(next_page(request))


def claimable_guests(request: HttpRequest) -> list[Player]:
    """Return the guests that whoever is signed in might be: those who own anything, but for their second players."""
    guests = browser.guests(request)
    member = browser.current_player(request) if guests else None
    partners = screen_partners(member) if member else []
    return [guest for guest in guests if guest not in partners and ownership.owns_anything(guest)]


@login_required
def claim(request: HttpRequest) -> HttpResponse:
    """Ask whoever has signed in whether they are one of the browser's guests, and add that one to their account."""
    guests = claimable_guests(request)
    if "person" in request.GET:
        guests = [guest for guest in browser.guests(request) if str(guest.pk) == request.GET["person"]]
    if guests and request.method != "POST":
        rows = [(guest, finished_games(guest).count()) for guest in guests]
        return render(request, "people/claim.html", {"rows": rows})
    claimed = next((guest for guest in guests if request.POST.get("claim") in ("", str(guest.pk))), None)
    if claimed:
        changes.merge(request, claimed, into=changes.own_player(request))
    return redirect(next_page(request))
