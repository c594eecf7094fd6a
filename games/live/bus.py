"""Telling every worker what has been committed. A lost message is logged, and the next sweep heals it.

All workers share one group, and messages travel in bundles. Skipping news of a match that is not open costs a worker
far less than a trip to Redis for each move would.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator
from hashlib import sha256
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.db import transaction

from games.redis import log_redis_failure

EVERY_WORKER = "workers"
LAYER_TIMEOUT = 2
LARGEST_BUNDLE = 200
MAX_BACKLOG = 10_000

Message = dict[str, Any]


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
        self._backlog: deque[Message] = deque(maxlen=MAX_BACKLOG)
        self._loop: asyncio.AbstractEventLoop | None = None
        self._waiting = asyncio.Event()
        self._is_awake = False

    def publish(self, message: Message) -> None:
        self._backlog.append(message)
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

    async def _send_backlog(self) -> None:
        try:
            while bundle := [self._backlog.popleft() for _ in range(min(len(self._backlog), LARGEST_BUNDLE))]:
                async with asyncio.timeout(LAYER_TIMEOUT):
                    await channel_layer().group_send(EVERY_WORKER, {"type": "bundle", "messages": bundle})
        except Exception as error:
            log_redis_failure(error)
            self._backlog.clear()


publisher = Publisher()


async def published_messages() -> AsyncIterator[Message]:
    """What any worker publishes from now on. It ends at once if Redis is down."""
    layer = channel_layer()
    try:
        async with asyncio.timeout(LAYER_TIMEOUT):
            channel = await layer.new_channel()
            await layer.group_add(EVERY_WORKER, channel)
    except Exception as error:
        log_redis_failure(error)
        return
    while True:
        for message in (await layer.receive(channel))["messages"]:
            yield message


def close_sockets_of(session_key: str) -> None:
    """An open socket keeps the identity of its handshake, so it must reconnect when that changes."""
    publisher.publish({"type": "session.ended", "session": session_digest(session_key)})


def announce(*subjects: str) -> None:
    """Have the topics that depend on these checked now, and not in their turn."""
    transaction.on_commit(lambda: publisher.publish({"type": "subjects.changed", "subjects": subjects}), robust=True)
