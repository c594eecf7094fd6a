"""Telling the workers what has been committed. A lost message is logged, and the next sweep heals it."""

import asyncio
import logging
from collections import deque
from hashlib import sha256
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer

logger = logging.getLogger(__name__)

EVERY_WORKER = "workers"
LAYER_TIMEOUT = 2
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
        self._is_awake = False
        self._is_failing = False

    @property
    def is_behind(self) -> bool:
        return bool(self._backlog)

    def publish(self, group: str, message: dict[str, Any]) -> None:
        self._backlog.append((group, message))
        if self._loop is None:
            # A command or a shell, where no server runs.
            async_to_sync(self._send_backlog)()
        elif not self._is_awake:
            self._is_awake = True
            self._loop.call_soon_threadsafe(self._waiting.set)

    async def run(self) -> None:
        self._loop = asyncio.get_running_loop()
        while True:
            await self._waiting.wait()
            self._waiting.clear()
            self._is_awake = False
            await self._send_backlog()

    async def _send_backlog(self) -> None:
        layer = channel_layer()
        while self._backlog:
            try:
                async with asyncio.timeout(LAYER_TIMEOUT):
                    await layer.group_send(*self._backlog.popleft())
            except Exception as error:
                if not self._is_failing:
                    logger.warning("Cannot publish, so pages follow the database more slowly: %r", error)
                self._is_failing = True
                self._backlog.clear()
            else:
                self._is_failing = False


publisher = Publisher()


def close_sockets_of(session_key: str) -> None:
    """An open socket keeps the identity of its handshake, so it must reconnect when that changes."""
    publisher.publish(EVERY_WORKER, {"type": "session.ended", "session": session_digest(session_key)})
