"""Changing whom a browser holds. A guest is made by a form, never by a visit."""

import secrets

from django.db import transaction
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils.crypto import salted_hmac

from games.http.addresses import client_address
from games.identity import browser
from games.identity.sessions import BROWSER, DEVICE, GUEST, MEMBERS_DEVICE
from games.limits import NEW_GUESTS
from games.live.bus import close_sockets_of
from games.models import Mode, Player
from games.models.match import UNFINISHED
from games.models.player import new_browser_name
from games.queries.matches import matches_between
from games.refusals import Reason, require
from games.rules import Mark
from games.services import ownership, personas, players, seats

MOST_GUESTS = 100


def own_player(request: HttpRequest, name: str = "") -> Player:
    """Return whoever is about to play here. If nobody is, make a guest with this name."""
    player = browser.current_player(request)
    if player is None:
        return choose(request, add_guest(request, name))
    here = ensure_name(request)
    if player.browser != here:  # A member, who last played elsewhere.
        player.browser = here
        player.save(update_fields=["browser"])
    return player


def ensure_name(request: HttpRequest) -> str:
    """Return the browser's name, given to it now if need be.

    Call it before letting go of a guest, since a session from an earlier version finds the others through them.
    """
    return str(request.session.setdefault(BROWSER, browser.known_name(request) or new_browser_name()))


def add_guest(request: HttpRequest, name: str) -> Player:
    """Give the browser another guest. Without a name, they get a made-up one."""
    if not browser.known_name(request):
        _count_new_guest(request)
        guest = players.create_first_guest(name=name, arrival_key=_arrival_key(request))
        request.session[BROWSER] = guest.browser
        return guest
    held = browser.guests(request)
    require(len(held) < MOST_GUESTS, Reason.TOO_MANY_PEOPLE)
    require(not any(guest.suspended for guest in held), Reason.SUSPENDED)
    _count_new_guest(request)
    name = name or players.friendly_name(unlike=[guest.name for guest in held])
    guest = Player.objects.create(name=name, browser=ensure_name(request))
    request.session.setdefault(GUEST, guest.pk)
    return guest


def is_known(request: HttpRequest) -> bool:
    """Return whether the browser has a player, even if the reply that said so never reached it."""
    return bool(browser.people(request)) or Player.objects.filter(arrival_key=_arrival_key(request)).exists()


def choose(request: HttpRequest, guest: Player) -> Player:
    """Make one of the browser's guests the one who is playing now, and return them."""
    ensure_name(request)
    if request.session.get(GUEST) != guest.pk:
        request.session[GUEST] = guest.pk
    return guest


def as_holder(request: HttpRequest) -> str:
    """Return the name under which this browser can now be given a persona, and have its other tabs follow."""
    require(not any(person.suspended for person in browser.people(request)), Reason.SUSPENDED)
    if not browser.known_name(request):
        _count_new_guest(request)
    request.session.modified = True
    return ensure_name(request)


def as_device(request: HttpRequest) -> str:
    """Return the name under which a seat can now be lent to this browser, made if need be."""
    key = MEMBERS_DEVICE if request.user.is_authenticated else DEVICE
    return str(request.session.setdefault(key, secrets.token_hex(8)))


@transaction.atomic
def merge(request: HttpRequest, guest: Player, *, into: Player) -> None:
    """Give all that one of the browser's guests owns to its member, or to another guest.

    In an unfinished online match between the two, the browser goes on playing the guest's seat.
    """
    ensure_name(request)
    ownership.merge(guest=guest, into=into)
    for match in matches_between(guest.pk, [into.pk]).filter(status__in=UNFINISHED, mode=Mode.ONLINE):
        mark = Mark.X if match.player_x_id == guest.pk else Mark.O
        seats.lend_seat(match_id=match.pk, mark=mark, device=as_device(request))
    _stop_acting_for_them(request)


def forget(request: HttpRequest, guest: Player) -> None:
    """Take one guest off the browser for good."""
    ensure_name(request)
    ownership.forget(guest)
    _stop_acting_for_them(request)


def start_afresh(request: HttpRequest) -> None:
    """Forget every guest, persona, lent seat and choice."""
    name = ensure_name(request)
    for guest in browser.guests(request):
        ownership.forget(guest)
    for persona in browser.personas(request):
        personas.give_to_browser(persona, new_browser_name())  # It stays taken, but by no browser that exists.
    request.session.clear()
    request.session.flush()
    request.session[BROWSER] = players.rename_browser(name)
    rotate_token(request)  # Or the next arrival would pass for a repeat of the last.


def _count_new_guest(request: HttpRequest) -> None:
    require(NEW_GUESTS.spend(client_address(request)), Reason.TOO_MANY_PLAYERS)


def _stop_acting_for_them(request: HttpRequest) -> None:
    """Have other tabs and their sockets follow, after the browser has let go of a guest."""
    request.session.modified = True
    if key := request.session.session_key:
        transaction.on_commit(lambda: close_sockets_of(key), robust=True)


def _arrival_key(request: HttpRequest) -> str:
    # The CSRF secret is all that a browser without a session can be recognised by.
    return salted_hmac("guest arrival", request.META["CSRF_COOKIE"], algorithm="sha256").hexdigest()
