"""What every socket of the site has in common: the origin check, the limits, and the heartbeat."""

import json
import time
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from typing import Any

from autobahn.exception import Disconnected
from channels.consumer import get_handler_name
from channels.exceptions import StopConsumer
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.http import HttpRequest

from games import metrics
from games.database import OUTAGE_ERRORS
from games.faults import log_failure
from games.http import errors
from games.http.addresses import client_address
from games.http.languages import language_of_socket
from games.limits import network_of
from games.presenting.translation import speaking
from games.refusals import Reason, Refusal, require
from games.sockets.handshake import as_request, is_same_origin, log_other_origin
from games.sockets.heartbeat import heartbeats
from games.sockets.topics import topics
from games.web.live import topics_of

# Daphne accepts only 1000, and 4000 to 4999.
RECONNECT = 4000
OVER_LIMIT = 4029
BURST_SECONDS = 2
# For a new socket's turn at the database. Once it has had that it is let in, or a crowd's work would all be wasted.
PATIENCE_SECONDS = 4

_open_by_network: Counter[str] = Counter()


encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class Socket(AsyncWebsocketConsumer):
    """By itself, it serves a page that only follows topics. Subclasses add to `enter`, `handle` and `leave`."""

    _network: str | None = None
    _topics: Collection[str] = ()
    _is_closing = False
    _allowance: float
    language: str

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        # The stock loop opens a channel for each socket and visits the database thread for each message.
        # Here the Hub listens for the whole worker, and DatabaseThread looks after connections.
        self.scope, self.base_send = scope, send
        try:
            with suppress(StopConsumer):
                while True:
                    message = await receive()
                    await getattr(self, get_handler_name(message))(message)
        finally:
            # Here, because a stopping Daphne cancels its consumers and never calls disconnect().
            if self._network is not None:
                _open_by_network[self._network] -= 1
                if not _open_by_network[self._network]:
                    del _open_by_network[self._network]
                metrics.open_sockets.dec()
                heartbeats.remove(self)
                topics.unfollow(self, self._topics)
                self.leave()

    async def connect(self) -> None:
        request = as_request(dict(self.scope))
        if not is_same_origin(request):
            log_other_origin(request)
            await self.close()
            return
        self.language = language_of_socket(request)
        self._network = network_of(client_address(request))
        _open_by_network[self._network] += 1
        metrics.open_sockets.inc()
        self._allowance, self._counted_at = BURST_SECONDS * settings.MESSAGES_PER_SECOND, time.monotonic()
        try:
            require(_open_by_network[self._network] <= settings.SOCKETS_PER_ADDRESS, Reason.TOO_MANY_SOCKETS)
            await self.enter(request)
            heartbeats.add(self)
            self._topics = topics_of(request)
            topics.follow(self, self._topics)
        except Refusal as refusal:
            # Accepted first, since a browser cannot read why a handshake failed.
            await self.accept()
            await self._turn_away(refusal.reason)
        except OUTAGE_ERRORS as error:
            log_failure("Opening a socket", error)
            await self.close()
        except TimeoutError:
            await self.close()

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        if self._is_closing:
            return
        if not self._is_within_rate():
            await self._turn_away(Reason.TOO_MANY_MESSAGES)
            return
        try:
            message = json.loads(text_data or "")
        except (ValueError, RecursionError):
            message = None
        if isinstance(message, dict):
            await self.handle(message)
        else:
            await self.tell({"error": self.report(Reason.MALFORMED)})

    async def tell(self, message: dict[str, Any] | str) -> None:
        if not self._is_closing:
            text = message if isinstance(message, str) else encode(message)
            try:
                await self.send(text)
            except Disconnected:
                self._is_closing = True  # Not a fault of whichever task is telling the whole room.

    def report(self, reason: Reason) -> dict[str, str]:
        with speaking(self.language):
            return errors.report(reason)

    async def send_heartbeat(self) -> None:
        await self.tell("{}")

    async def close(self, code: int | bool | None = None, reason: str | None = None) -> None:
        if not self._is_closing:
            self._is_closing = True
            await super().close(code)

    async def enter(self, request: HttpRequest) -> None:
        """Accept or close the socket, or raise a Refusal."""
        await self.accept()
        await self.send_heartbeat()

    async def handle(self, message: dict[str, Any]) -> None:
        await self.send_heartbeat()

    def leave(self) -> None:
        pass

    async def _turn_away(self, reason: Reason) -> None:
        await self.tell({"error": self.report(reason)})
        await self.close(OVER_LIMIT)

    def _is_within_rate(self) -> bool:
        now, rate = time.monotonic(), settings.MESSAGES_PER_SECOND
        self._allowance = min(BURST_SECONDS * rate, self._allowance + (now - self._counted_at) * rate) - 1
        self._counted_at = now
        return bool(self._allowance >= 0)
