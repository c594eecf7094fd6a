"""Who is online: each browser that has a page open, whether or not it has ever played."""

from hashlib import sha256

from django.conf import settings
from django.http import HttpRequest

from games.database.threads import DatabaseThread
from games.http.addresses import client_address
from games.http.cookies import NOBODY
from games.live import presence


class Visitors:
    """Those whose sockets are on one worker."""

    def __init__(self, reads: DatabaseThread) -> None:
        self._reads = reads
        self._names: dict[object, str] = {}

    def add(self, socket: object, handshake: HttpRequest) -> None:
        self._names[socket] = _name_of(handshake, otherwise=f"{client_address(handshake)} {id(socket)}")
        presence.online.renew_here([self._names[socket]])

    def remove(self, socket: object) -> None:
        self._names.pop(socket, None)

    async def renew(self) -> None:
        if self._names:
            await self._reads.run(presence.online.renew, set(self._names.values()))


def note_visit(request: HttpRequest) -> None:
    """Count a page that asks again and again, for want of a socket."""
    presence.online.renew([_name_of(request, otherwise=client_address(request))])


def _name_of(request: HttpRequest, *, otherwise: str) -> str:
    """Return what a browser's tabs have in common. Any form sets a CSRF cookie, long before there is a session."""
    cookies = (request.COOKIES.get(name) for name in (settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME))
    secret = next((cookie for cookie in cookies if cookie and cookie != NOBODY), otherwise)
    return sha256(secret.encode()).hexdigest()[:16]
