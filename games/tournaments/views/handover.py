"""Moving the host's role, or a player's place, to another device, by a single-use link."""

from django.contrib import auth
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from games.identity import browser, changes, naming
from games.models import Kind, Player, SingleUseLink
from games.models.names import fold
from games.services import links
from games.tournaments import places, services
from games.tournaments.models import OUT, Entry, Tournament
from games.tournaments.queries import entries_in, entry_in, matches_being_played
from games.web.links import SharedLink, shared_link
from games.web.single_use import after_using_link, link_spent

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
        return link_spent(request)
    return _take_place(request, link) if link.purpose == PLACE else _take_host_role(request, link)


def _take_place(request: HttpRequest, link: SingleUseLink) -> HttpResponse:
    entry = Entry.objects.filter(pk=link.target_id).exclude(attendance__in=OUT).first()
    if entry is None:
        return link_spent(request)
    tournament = entry.tournament
    candidate = _possible_owner(request, entry)
    seems_the_owner = candidate is not None and _seems_to_own(candidate, entry)
    if request.method != "POST":
        question = {"candidate": candidate, "second": entry_in(tournament, candidate), "is_likely": seems_the_owner}
        return render(request, "tournaments/take_over.html", {"tournament": tournament, "entry": entry, **question})
    is_the_owner = request.POST["owner"] == "yes" if "owner" in request.POST else seems_the_owner
    owner = candidate if candidate and is_the_owner else _guest_for(request, entry)
    places.pass_place(entry, link=link, to=owner)
    if owner.kind == Kind.GUEST:
        if request.user.is_authenticated:
            auth.logout(request)
        changes.choose(request, owner)
    match_code = matches_being_played([entry.pk]).get(entry.pk)
    destination = reverse("match", args=[match_code]) if match_code else tournament.get_absolute_url()
    return after_using_link(request, destination)


def _possible_owner(request: HttpRequest, entry: Entry) -> Player | None:
    """Return whom to ask about: someone here who may be the place's owner, having joined again or signed in."""
    if entry.player in browser.people(request):
        return None
    if request.user.is_authenticated:
        return browser.current_player(request)
    entered = [each.player for each in entries_in(entry.tournament, browser.people(request))]
    return next((player for player in entered if _seems_to_own(player, entry)), entered[-1] if entered else None)


def _seems_to_own(player: Player, entry: Entry) -> bool:
    """Return whether a player has a place's name, or that and more words. A mere likeness is too little to act on."""
    words = fold(player.name).split()
    names = [fold(name).split() for name in (entry.player.name, entry.alias) if name]
    return any(words[: len(name)] == name for name in names)


def _guest_for(request: HttpRequest, entry: Entry) -> Player:
    """Return who here is to have a place: whoever has it already, a guest of its name who has none, or a new one."""
    guests = browser.guests(request)
    if entry.player in (*guests, *browser.people(request)):
        return entry.player
    free = [guest for guest in guests if not entry_in(entry.tournament, guest)]
    return naming.namesake_among(free, str(entry)) or changes.add_guest(request, str(entry))


def _take_host_role(request: HttpRequest, link: SingleUseLink) -> HttpResponse:
    tournament = Tournament.objects.filter(pk=link.target_id).first()
    if tournament is None:
        return link_spent(request)
    if request.method != "POST":
        return render(request, "tournaments/take_over.html", {"tournament": tournament})
    services.pass_host_role(tournament, link=link, to=changes.own_player(request))
    return after_using_link(request, tournament.get_absolute_url())
