"""Tells every open page, every few seconds, that its socket still works. A page that hears nothing reconnects."""

import time
from collections import OrderedDict
from typing import Protocol

# Small rounds, so that a full worker never pauses for long.
ROUND_SECONDS = 0.03
MOST_IN_A_ROUND = 150


class Listener(Protocol):
    async def send_heartbeat(self) -> None: ...


class Heartbeats:
    def __init__(self, seconds_apart: float) -> None:
        self._seconds_apart = seconds_apart
        self._due: OrderedDict[Listener, float] = OrderedDict()
        """When each socket should next get one, soonest first."""

    def add(self, socket: Listener) -> None:
        self._due[socket] = time.monotonic() + self._seconds_apart
        self._due.move_to_end(socket)

    def remove(self, socket: Listener) -> None:
        self._due.pop(socket, None)

    async def send_some(self) -> None:
        """Send one round of the heartbeats that are due."""
        now = time.monotonic()
        for _ in range(MOST_IN_A_ROUND):
            socket = next(iter(self._due), None)
            if socket is None or self._due[socket] > now:
                break
            self.add(socket)
            await socket.send_heartbeat()

    def seconds_to_next(self) -> float:
        if not self._due:
            return self._seconds_apart
        return max(ROUND_SECONDS, next(iter(self._due.values())) - time.monotonic())
