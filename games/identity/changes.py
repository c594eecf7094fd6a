"""Changing whom a browser holds. A guest is made by a form, never by a visit."""

import secrets

from django.db import transaction
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils.crypto import salted_hmac

from games.identity import browser
from games.identity.sessions import BROWSER, DEVICE, GUEST, MEMBERS_DEVICE
from games.live.bus import close_sockets_of
from games.models import Player
from games.models.match import UNFINISHED
from games.models.player import new_browser_name
from games.queries.matches import matches_between
from games.refusals import Reason, require
from games.rules import Mark
from games.services import ownership, players, seats

MOST_GUESTS = 100


def own_player(request: HttpRequest, name: str = "") -> Player:
    """Return whoever is playing now. If nobody is, make a guest with this name."""
    player = browser.current_player(request) or choose(request, add_guest(request, name))
    if player.browser != (here := name_browser(request)):
        player.browser = here  # A member, who last played elsewhere.
        player.save(update_fields=["browser"])
    return player


def name_browser(request: HttpRequest) -> str:
    """Return the browser's name, given to it now if need be."""
    return str(request.session.setdefault(BROWSER, browser.name_of(request) or new_browser_name()))


def add_guest(request: HttpRequest, name: str) -> Player:
    """Give the browser another guest. Without a name, they get a made-up one."""
    if not browser.name_of(request):
        guest = players.create_first_guest(name=name, arrival_key=_arrival_key(request))
        request.session[BROWSER] = guest.browser
        return guest
    held = browser.guests(request)
    require(len(held) < MOST_GUESTS, Reason.TOO_MANY_PEOPLE)
    require(not any(guest.suspended for guest in held), Reason.SUSPENDED)
    name = name or players.friendly_name(unlike=[guest.name for guest in held])
    guest = Player.objects.create(name=name, browser=name_browser(request))
    request.session.setdefault(GUEST, guest.pk)
    return guest


def is_known(request: HttpRequest) -> bool:
    """Return whether the browser has a player, even if the reply that said so never reached it."""
    return bool(browser.people(request)) or Player.objects.filter(arrival_key=_arrival_key(request)).exists()


def choose(request: HttpRequest, guest: Player) -> Player:
    """Make one of the browser's guests the one who is playing now, and return them."""
    name_browser(request)
    if request.session.get(GUEST) != guest.pk:
        request.session[GUEST] = guest.pk
    return guest


def as_device(request: HttpRequest) -> str:
    """Return the name under which a seat can now be lent to this browser, made if need be."""
    key = MEMBERS_DEVICE if request.user.is_authenticated else DEVICE
    return str(request.session.setdefault(key, secrets.token_hex(8)))


@transaction.atomic
def merge(request: HttpRequest, guest: Player, *, into: Player) -> None:
    """Give all that one of the browser's guests owns to its member, or to another guest.

    In an unfinished match between the two, the browser goes on playing the guest's seat.
    """
    ownership.merge(guest=guest, into=into)
    for match in matches_between(guest.pk, [into.pk]).filter(status__in=UNFINISHED):
        mark = Mark.X if match.player_x_id == guest.pk else Mark.O
        seats.lend_seat(match_id=match.pk, mark=mark, device=as_device(request))
    _stop_acting_for_them(request)


def forget(request: HttpRequest, guest: Player) -> None:
    players.forget(guest)
    _stop_acting_for_them(request)


def start_afresh(request: HttpRequest) -> None:
    """Forget every guest, lent seat and choice. The browser keeps its name, so that a block still covers it."""
    name = name_browser(request)
    for guest in browser.guests(request):
        players.forget(guest)
    request.session.clear()
    request.session.flush()
    request.session[BROWSER] = name
    rotate_token(request)  # Or the next arrival would pass for a repeat of the last.


def _stop_acting_for_them(request: HttpRequest) -> None:
    """Have other tabs and their sockets follow, after the browser has let go of a guest."""
    name_browser(request)
    request.session.modified = True
    if key := request.session.session_key:
        transaction.on_commit(lambda: close_sockets_of(key), robust=True)


def _arrival_key(request: HttpRequest) -> str:
    # The CSRF secret is all that a browser without a session can be recognised by.
    return salted_hmac("guest arrival", request.META["CSRF_COOKIE"], algorithm="sha256").hexdigest()
