"""Telling the workers what has been committed. A lost message is logged, and the next sweep heals it."""

import asyncio
from collections import deque
from contextlib import suppress
from hashlib import sha256
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer

from games.ephemeral.redis import log_redis_failure

EVERY_WORKER = "workers"
LAYER_TIMEOUT = 2
SENT_AT_A_TIME = 20
MAX_BACKLOG = 10_000


def match_group(match_id: int) -> str:
    return f"match.{match_id}"


def session_digest(session_key: str) -> str:
    """Names a session to other workers without giving Redis its key."""
    return sha256(session_key.encode()).hexdigest()


def channel_layer() -> BaseChannelLayer:
    layer = get_channel_layer()
    assert layer is not None
    return layer


class Publisher:
    """Takes messages from any thread, and sends them in order from the server's event loop."""

    def __init__(self) -> None:
        self._backlog: deque[tuple[str, dict[str, Any]]] = deque(maxlen=MAX_BACKLOG)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._waiting = asyncio.Event()
        self._sent = asyncio.Event()
        self._is_awake = False

    def publish(self, group: str, message: dict[str, Any]) -> None:
        self._backlog.append((group, message))
        if self._loop is None:
            # A command or a shell, where no server runs.
            async_to_sync(self._send_backlog)()
        elif not self._is_awake:
            self._is_awake = True
            self._loop.call_soon_threadsafe(self._waiting.set)

    def send_from(self, loop: asyncio.AbstractEventLoop) -> None:
        """Leave the sending to `run`, on this loop."""
        self._loop = loop

    async def run(self) -> None:
        while True:
            await self._waiting.wait()
            self._waiting.clear()
            self._is_awake = False
            await self._send_backlog()
            self._sent.set()

    async def caught_up(self, most_seconds: float) -> None:
        await asyncio.sleep(0.001)
        if self._backlog:
            self._sent.clear()
            with suppress(TimeoutError):
                await asyncio.wait_for(self._sent.wait(), most_seconds)

    async def _send_backlog(self) -> None:
        layer = channel_layer()
        try:
            while self._backlog:
                async with asyncio.timeout(LAYER_TIMEOUT):
                    for _ in range(min(len(self._backlog), SENT_AT_A_TIME)):
                        await layer.group_send(*self._backlog.popleft())
        except Exception as error:
            log_redis_failure(error)
            self._backlog.clear()


publisher = Publisher()


def close_sockets_of(session_key: str) -> None:
    """An open socket keeps the identity of its handshake, so it must reconnect when that changes."""
    publisher.publish(EVERY_WORKER, {"type": "session.ended", "session": session_digest(session_key)})
