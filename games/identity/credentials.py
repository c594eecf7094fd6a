"""Who is behind a socket, and whether that still holds. A socket has no middleware to ask at every message."""

from collections.abc import Collection
from typing import NamedTuple

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.http import HttpRequest

from games.http.cookies import inherited_key
from games.identity.browser import current_actor, personas
from games.identity.sessions import SessionStore
from games.models import Kind, Player, User
from games.services.actor import Actor
from games.services.personas import socket_key

Holding = tuple[int, str, int | None]
"""A persona's id, with its browser and its holder."""


class Credentials(NamedTuple):
    """What a socket's identity rests on. The socket is closed once any of it has changed."""

    session_key: str | None = None
    account: tuple[int, str] | None = None
    """A user's id and password hash."""
    personas: frozenset[Holding] = frozenset()

    @property
    def keys(self) -> list[str]:
        """Those by which `close_sockets_of` finds the socket."""
        of_personas = [socket_key(persona_id) for persona_id, _browser, _holder in self.personas]
        return [self.session_key, *of_personas] if self.session_key else of_personas


def identify(handshake: HttpRequest) -> tuple[Actor, Credentials]:
    """Return whom a handshake's cookies stand for."""
    handshake.session = SessionStore(handshake.COOKIES.get(settings.SESSION_COOKIE_NAME) or inherited_key(handshake))
    user = handshake.user = auth.get_user(handshake)
    actor = current_actor(handshake)
    account = (user.pk, user.password) if isinstance(user, User) else None
    held = frozenset((persona.pk, persona.browser, persona.holder_id) for persona in personas(handshake))
    return actor, Credentials(handshake.session.session_key, account, held)


def is_signed_in(session_key: str | None) -> bool:
    request = HttpRequest()
    request.session = SessionStore(session_key)
    return auth.get_user(request).is_authenticated


def revoked_among(credentials: Collection[Credentials]) -> set[Credentials]:
    """Return those whose session has ended, whose persona has moved, or whose account has changed or is inactive."""
    keys = {each.session_key for each in credentials if each.session_key}
    user_ids = {each.account[0] for each in credentials if each.account}
    sessions: set[str | None] = {None, *Session.objects.filter(pk__in=keys).values_list("pk", flat=True)}
    accounts: set[tuple[int, str] | None] = {None}
    if user_ids:
        accounts.update(User.objects.filter(pk__in=user_ids, is_active=True).values_list("pk", "password"))
    persona_ids = {persona_id for each in credentials for persona_id, _browser, _holder in each.personas}
    holdings = set(Player.objects.filter(pk__in=persona_ids, kind=Kind.PERSONA).values_list("pk", "browser", "holder"))
    return {
        each
        for each in credentials
        if each.session_key not in sessions or each.account not in accounts or not each.personas <= holdings
    }
