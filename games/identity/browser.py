"""Who a browser is: a member, a guest, or nobody yet. A guest is made by their first POST, never by a visit."""

import secrets
from typing import cast

from django.contrib import auth
from django.db.models import QuerySet
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.crypto import salted_hmac

from games.database.prepared import prepared
from games.http.addresses import client_address
from games.identity.sessions import DEVICE, GUEST, MEMBERS_DEVICE
from games.models import Kind, Player, User
from games.services import accounts, players
from games.services.actor import Actor

LAST_VISIT = "last_visit"
CURRENT_PLAYER = "games.player"


def current_guest(request: HttpRequest) -> Player | None:
    """Return the browser's guest, who stays in the background while someone is signed in."""
    guest_id = request.session.get(GUEST)
    return _guest.first(guest_id) if guest_id else None


@prepared
def _guest(player_id: int) -> QuerySet[Player]:
    return Player.objects.filter(pk=player_id, kind=Kind.GUEST, merged_into=None)


def current_player(request: HttpRequest) -> Player | None:
    """Return the browser's player, if it has one.

    Read once for a page, whose parts each ask. A form may change who it is, so there it is read afresh.
    """
    if request.method == "POST" or CURRENT_PLAYER not in request.META:
        user = request.user
        request.META[CURRENT_PLAYER] = accounts.player_of(user) if isinstance(user, User) else current_guest(request)
    return cast(Player | None, request.META[CURRENT_PLAYER])


def actor_for(request: HttpRequest, player: Player | None) -> Actor:
    return Actor(player.pk if player else None, request.session.get(_device_key(request), ""), client_address(request))


def current_actor(request: HttpRequest) -> Actor:
    return actor_for(request, current_player(request))


def as_device(request: HttpRequest) -> str:
    """Return the name by which seats can be lent to this browser, made now if need be."""
    return str(request.session.setdefault(_device_key(request), secrets.token_hex(8)))


def own_player(request: HttpRequest, name: str) -> Player:
    """Return the browser's player. If it has none, make a guest with this name."""
    player = current_player(request)
    if player is None:
        player = players.create_guest(name=name, arrival_key=_arrival_key(request))
        request.session[GUEST] = player.pk
    return player


def introduce(request: HttpRequest, name: str) -> Player:
    """Return whoever goes by this name here. A member keeps theirs, and anyone else at the browser needs a loan."""
    player = own_player(request, name)
    if name and name != player.name and player.kind == Kind.GUEST:
        someone = players.take_name(guest=player, name=name)
        if someone != player:
            as_device(request)
        return someone
    return player


def is_known(request: HttpRequest) -> bool:
    """Whether the browser has a player, even if the reply that said so never reached it."""
    return bool(current_player(request)) or Player.objects.filter(arrival_key=_arrival_key(request)).exists()


def guest_becomes_member(request: HttpRequest) -> None:
    """Forget the browser's guest, who is now its member. The seats that are lent to it are theirs too."""
    request.session.pop(GUEST, None)
    if DEVICE in request.session:
        request.session.setdefault(MEMBERS_DEVICE, request.session[DEVICE])


def start_afresh(request: HttpRequest) -> None:
    request.session.clear()
    request.session.flush()
    rotate_token(request)  # Or the next arrival would pass for a repeat of the last.


def fingerprint(request: HttpRequest) -> str:
    """Return a text that changes whenever the browser becomes someone else."""
    who = [request.session.get(name) for name in (auth.SESSION_KEY, GUEST, DEVICE, MEMBERS_DEVICE)]
    return salted_hmac("who", str(who), algorithm="sha256").hexdigest()[:12]


def renew_session(request: HttpRequest) -> None:
    """Start the session's year afresh, once a day."""
    today = timezone.now().date().isoformat()
    # Not for a form alone, whose answer would then depend on one more write.
    is_free_to = request.method != "POST" or request.session.modified
    if is_free_to and request.session.keys() and request.session.get(LAST_VISIT) != today:
        request.session[LAST_VISIT] = today


def _device_key(request: HttpRequest) -> str:
    return MEMBERS_DEVICE if request.user.is_authenticated else DEVICE


def _arrival_key(request: HttpRequest) -> str:
    # The CSRF secret is all that a browser without a session can be recognised by.
    return salted_hmac("guest arrival", request.META["CSRF_COOKIE"], algorithm="sha256").hexdigest()
