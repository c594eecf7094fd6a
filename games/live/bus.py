"""Telling workers what has been committed. A lost message is logged, and the next sweep heals it.

What a process publishes goes straight to its own worker. With Redis, that worker then passes it on to the others
through the channel layer, in bundles. Without Redis there are no others, and no layer.
"""

import asyncio
from collections import defaultdict, deque
from collections.abc import AsyncIterator, Iterator, Sequence
from functools import partial
from hashlib import sha256
from typing import Any, ClassVar
from uuid import uuid4

from asgiref.sync import async_to_sync
from channels.layers import BaseChannelLayer, get_channel_layer
from django.db import transaction

from games.live import messages
from games.live.messages import Message, SessionEnded, SubjectsChanged
from games.redis import log_redis_failure

EVERY_WORKER = "workers"
LAYER_SECONDS = 2
LARGEST_BUNDLE = 200
MOST_WAITING = 10_000


def publish(message: Message) -> None:
    """Tell the workers of something. Any thread may."""
    if Bus.of_this_process:
        Bus.of_this_process.accept(message)
    elif layer := get_channel_layer():
        # A command or a shell, where no worker runs.
        async_to_sync(_send)(layer, EVERY_WORKER, "", [message])


def publish_on_commit(message: Message) -> None:
    transaction.on_commit(partial(publish, message), robust=True)


def announce(*subjects: str) -> None:
    """Have the topics that depend on these subjects read again as soon as the transaction commits."""
    publish_on_commit(SubjectsChanged(subjects))


def close_sockets_of(key: str) -> None:
    """Make a session's sockets reconnect, or a persona's. Each has its handshake's identity, which no longer holds."""
    publish(SessionEnded(session_digest(key)))


def session_digest(session_key: str) -> str:
    return sha256(session_key.encode()).hexdigest()


class Bus:
    """One worker's end of the bus."""

    of_this_process: "ClassVar[Bus | None]" = None

    def __init__(self, layer: BaseChannelLayer | None) -> None:
        self.name = f"worker.{uuid4().hex}"
        """The group by which other workers reach this one alone."""
        self.has_published = asyncio.Event()
        self.has_outgoing = asyncio.Event()
        self._layer = layer
        self._published: deque[Message] = deque(maxlen=MOST_WAITING)
        self._outgoing: deque[tuple[str, Message]] = deque(maxlen=MOST_WAITING)
        self._held_back: deque[Message] = deque(maxlen=MOST_WAITING)
        self._is_awake = False

    @property
    def reaches_others(self) -> bool:
        return self._layer is not None

    def attach(self) -> None:
        """Take whatever this process publishes from now on, on the current event loop."""
        self._loop = asyncio.get_event_loop()
        Bus.of_this_process = self

    def detach(self) -> None:
        if Bus.of_this_process is self:
            Bus.of_this_process = None

    def accept(self, message: Message) -> None:
        """Queue a message that a thread of this process has published."""
        self._published.append(message)
        # Waking the loop is a system call, so a batch of messages shares one.
        if not self._is_awake:
            self._is_awake = True
            self._loop.call_soon_threadsafe(self.has_published.set)

    def take_published(self) -> Iterator[Message]:
        self._is_awake = False
        while self._published:
            yield self._published.popleft()

    def send(self, message: Message, to: str = EVERY_WORKER) -> None:
        """Queue a message for the other workers, or for one of them by name."""
        if self._layer:
            self._outgoing.append((to, message))
            self.has_outgoing.set()

    def hold_back(self, message: Message) -> None:
        """Keep a message for the other workers until `send_held_back`. A bundle costs them far more than its size."""
        self._held_back.append(message)

    async def send_held_back(self) -> None:
        while self._held_back:
            self.send(self._held_back.popleft())

    async def flush(self) -> None:
        """Give the layer everything that is queued. If it fails, the rest is dropped."""
        while self._layer and self._outgoing:
            bundles: dict[str, list[Message]] = defaultdict(list)
            for _ in range(min(len(self._outgoing), LARGEST_BUNDLE)):
                group, message = self._outgoing.popleft()
                bundles[group].append(message)
            for group, bundle in bundles.items():
                if not await _send(self._layer, group, self.name, bundle):
                    self._outgoing.clear()
                    return

    async def received(self) -> AsyncIterator[tuple[str, Sequence[Any]]]:
        """Yield what other processes send from now on, each as data, with its sender. It ends if Redis is down."""
        assert self._layer is not None
        try:
            async with asyncio.timeout(LAYER_SECONDS):
                channel = await self._layer.new_channel()
                await self._layer.group_add(self.name, channel)
                await self._layer.group_add(EVERY_WORKER, channel)
        except Exception as error:
            log_redis_failure(error)
            return
        while True:
            bundle = await self._layer.receive(channel)
            if bundle["sender"] != self.name:
                for data in bundle["messages"]:
                    yield bundle["sender"], data


async def _send(layer: BaseChannelLayer, group: str, sender: str, bundle: list[Message]) -> bool:
    """Send a bundle, and return whether the layer took it."""
    envelope = {"type": "bundle", "sender": sender, "messages": list(map(messages.to_data, bundle))}
    try:
        async with asyncio.timeout(LAYER_SECONDS):
            await layer.group_send(group, envelope)
    except Exception as error:
        log_redis_failure(error)
        return False
    return True
