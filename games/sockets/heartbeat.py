"""Tells every open page, every few seconds, that its socket still works. A page that hears nothing reconnects."""

import asyncio
import time
from collections import OrderedDict
from typing import Protocol

# static/js/connection.js allows for a little more than this.
HEARTBEAT_SECONDS = 4.5
# Small rounds, so that a full worker never pauses for long.
ROUND_SECONDS = 0.03
MOST_IN_A_ROUND = 150


class Listener(Protocol):
    async def send_heartbeat(self) -> None: ...


class Heartbeats:
    def __init__(self) -> None:
        self._due: OrderedDict[Listener, float] = OrderedDict()
        """Soonest first."""

    def add(self, socket: Listener) -> None:
        self._due[socket] = time.monotonic() + HEARTBEAT_SECONDS
        self._due.move_to_end(socket)

    def remove(self, socket: Listener) -> None:
        self._due.pop(socket, None)

    async def send_round(self) -> None:
        for _ in range(MOST_IN_A_ROUND):
            if self._seconds_to_next() > 0:
                break
            socket = next(iter(self._due))
            self.add(socket)
            await socket.send_heartbeat()
        await asyncio.sleep(max(ROUND_SECONDS, self._seconds_to_next()))

    def _seconds_to_next(self) -> float:
        return next(iter(self._due.values())) - time.monotonic() if self._due else HEARTBEAT_SECONDS


heartbeats = Heartbeats()
