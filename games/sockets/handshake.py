"""Who is opening a socket, and from where."""

from collections.abc import Collection
from contextlib import suppress
from io import BytesIO
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.contrib.sessions.models import Session
from django.core.exceptions import DisallowedHost
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

from games.faults import log_fault
from games.http.cookies import inherited_key
from games.http.middleware.malformed import is_malformed
from games.http.middleware.setup_faults import explain_origin
from games.identity.browser import current_actor
from games.identity.sessions import SessionStore
from games.live import presence
from games.models import User
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.services.actor import Actor
from games.services.lookup import find_match


class Credentials(NamedTuple):
    """What a socket's identity rests on. The socket is closed once either has changed."""

    session_key: str | None = None
    account: tuple[int, str] | None = None
    """A user's id and password hash."""


def as_request(scope: dict[str, Any]) -> HttpRequest:
    """The handshake as the GET that it is, so that pages and sockets share their checks."""
    return ASGIRequest(scope | {"method": "GET"}, BytesIO())


def is_same_origin(request: HttpRequest) -> bool:
    """Channels' own validator ignores the port, and accepts anything when every host is allowed."""
    origin = request.headers.get("Origin", "").lower()
    try:
        if is_malformed(request):
            return False
        host = request.get_host().lower()
        return origin == settings.PUBLIC_URL if settings.PUBLIC_URL else urlsplit(origin).netloc == host
    except (DisallowedHost, ValueError):
        return False


def log_other_origin(request: HttpRequest) -> None:
    """A browser cannot show why a handshake failed. Its page carries on by polling."""
    with suppress(DisallowedHost):
        if "Origin" in request.headers and (advice := explain_origin(request)):
            log_fault(advice)


def identify(request: HttpRequest) -> Actor:
    request.session = SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME) or inherited_key(request))
    request.user = auth.get_user(request)
    return current_actor(request)


def admit(request: HttpRequest, code: str) -> tuple[Actor, Credentials, Snapshot | None, frozenset[Mark]]:
    """All that a new socket needs, in one turn at the database. The last is who is present."""
    actor, user = identify(request), request.user
    account = (user.pk, user.password) if isinstance(user, User) else None
    snapshot = find_match(code, actor)
    present = presence.attend(snapshot.match.id, actor.marks_in(snapshot)) if snapshot else frozenset()
    return actor, Credentials(request.session.session_key, account), snapshot, present


def revoked_among(credentials: Collection[Credentials]) -> set[Credentials]:
    keys = {each.session_key for each in credentials if each.session_key}
    user_ids = {each.account[0] for each in credentials if each.account}
    sessions: set[str | None] = {None, *Session.objects.filter(pk__in=keys).values_list("pk", flat=True)}
    accounts: set[tuple[int, str] | None] = {None}
    if user_ids:
        accounts.update(User.objects.filter(pk__in=user_ids, is_active=True).values_list("pk", "password"))
    return {each for each in credentials if each.session_key not in sessions or each.account not in accounts}
