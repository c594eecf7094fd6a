"""Who a browser is. It holds any number of guests, of whom one is playing now, unless a member is signed in.

It may also hold personas, which are never the one playing now.
"""

from typing import cast

from django.contrib import auth
from django.db.models import F, Q, QuerySet
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from games.database.prepared import prepared
from games.http.addresses import client_address
from games.identity.sessions import BROWSER, DEVICE, GUEST, LAST_VISIT, MEMBERS_DEVICE, today
from games.models import Kind, Player, User
from games.services import accounts
from games.services.actor import Actor

PLAYERS = "games.players"


def known_name(request: HttpRequest) -> str:
    """Return the browser's name, or nothing if nobody has played at it."""
    if BROWSER in request.session or GUEST not in request.session:
        return str(request.session.get(BROWSER, ""))
    # A session from an earlier version names only its guest.
    guest = Player.objects.filter(pk=request.session[GUEST], kind=Kind.GUEST, is_forgotten=False)
    return guest.values_list("browser", flat=True).first() or ""


def guests(request: HttpRequest) -> list[Player]:
    """Return the browser's guests, first the one who was chosen last."""
    return [player for player in _held_by_browser(request) if player.kind == Kind.GUEST]


def people(request: HttpRequest) -> list[Player]:
    """Return the browser's own people, first whoever is playing now: its member alone, or else its guests."""
    return [player for player in players(request) if player.kind != Kind.PERSONA]


def personas(request: HttpRequest) -> list[Player]:
    """Return the personas that its member holds, and then those that the browser itself does."""
    return [player for player in players(request) if player.kind == Kind.PERSONA]


def players(request: HttpRequest) -> list[Player]:
    """Return all whose seats the browser may play: its people, and its personas.

    Read once for a page, whose parts each ask. A form may change who they are, so there they are read afresh.
    """
    if request.method == "POST" or PLAYERS not in request.META:
        if isinstance(request.user, User):
            member = accounts.player_of(request.user)
            request.META[PLAYERS] = [member, *_personas_of(known_name(request), member.pk)]
        else:
            request.META[PLAYERS] = _held_by_browser(request)
    return cast(list[Player], request.META[PLAYERS])


def _held_by_browser(request: HttpRequest) -> list[Player]:
    name = known_name(request)
    held = _held_at(name) if name else []
    return sorted(held, key=lambda player: player.pk != request.session.get(GUEST))


@prepared
def _held_at(browser: str) -> QuerySet[Player]:
    held = Player.objects.filter(browser=browser, kind__in=(Kind.GUEST, Kind.PERSONA), is_forgotten=False)
    return held.order_by("pk")


@prepared
def _personas_of(browser: str, member_id: int) -> QuerySet[Player]:
    held = Player.objects.filter(Q(browser=browser) | Q(holder=member_id), kind=Kind.PERSONA)
    return held.order_by(F("holder").asc(nulls_last=True), "pk")


def current_player(request: HttpRequest) -> Player | None:
    """Return whoever is playing now, if anyone."""
    return next(iter(people(request)), None)


def current_actor(request: HttpRequest) -> Actor:
    held = players(request)
    current = next((player for player in held if player.kind != Kind.PERSONA), None)
    return Actor(
        player_id=current.pk if current else None,
        others=tuple(player.pk for player in held if player != current),
        devices=tuple(request.session[key] for key in (DEVICE, MEMBERS_DEVICE) if key in request.session),
        browser=known_name(request),
        address=client_address(request),
    )


def fingerprint(request: HttpRequest) -> str:
    """Return a text that changes whenever the browser becomes someone else, or acts for others."""
    who = [request.session.get(key) for key in (auth.SESSION_KEY, DEVICE, MEMBERS_DEVICE)]
    who += [player.pk for player in _held_by_browser(request)]
    return salted_hmac("who", str(who), algorithm="sha256").hexdigest()[:12]


def renew_session(request: HttpRequest) -> None:
    """Start the session's year afresh, once a day."""
    # Not for a form alone, whose answer would then depend on one more write.
    is_free_to = request.method != "POST" or request.session.modified
    if is_free_to and request.session.keys() and request.session.get(LAST_VISIT) != today():
        request.session[LAST_VISIT] = today()
