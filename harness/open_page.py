"""One page of a simulated browser. It does what connection.js, live.js and match.js do, and no more."""

import asyncio
import gzip
import json
import random
import re
import time
from base64 import b64decode
from collections.abc import Coroutine
from contextlib import suppress
from html import unescape
from typing import Any
from urllib.parse import urlencode

from websockets import WebSocketException
from websockets.asyncio.client import ClientConnection

from harness.client import CELL, TOKENS
from harness.network import LOST, Network

# These are the scripts' own.
SILENCE_SECONDS = 8
HANDSHAKE_SECONDS = 3
POLL_SECONDS = 1
POLL_ANSWER_SECONDS = 4.5
STAMPS_GAP_SECONDS = 2.5
LONGEST_RETRY_SECONDS = 5
FETCH_GAP_SECONDS = 0.4
LONGEST_FETCH_GAP_SECONDS = 10
FETCH_ANSWER_SECONDS = 10
SEEN_RETRY_SECONDS = 1

JSON = "application/json"
PART = re.compile(r'data-topic="((.*?)~[^~"]*)" data-stamp="(.*?)"(?: data-source="(.*?)")?')


class OpenPage:
    def __init__(self, network: Network, address: str, html: str) -> None:
        self.address = address
        self.is_live = asyncio.Event()
        """Set once its socket has spoken."""
        self.has_stamps = asyncio.Event()
        self.has_news = asyncio.Event()
        self.stamps: dict[str, str] = {}
        """What it shows, by topic."""
        self.state: dict[str, Any] = json.loads(_found(r'<script id="state".*?>(.*?)</script>', html) or "{}")
        self.cells: dict[str, str] = {}
        self._network = network
        self._socket_path = _found(r'data-socket="(.*?)"', html)
        self._updates_path = _found(r'data-updates="(.*?)"', html)
        parts = [[unescape(value) for value in part] for part in PART.findall(html)]
        self._query = urlencode([("topic", signed) for signed in dict.fromkeys(part[0] for part in parts)])
        self._sources = {topic: source or address for _, topic, _, source in parts}
        self._told: dict[str, str] = {}
        self._is_behind = asyncio.Event()
        self._has_lost_a_socket = asyncio.Event()
        self._socket: ClientConnection | None = None
        self._destination: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._tasks: set[asyncio.Task[None]] = set()
        self._polled_at = self._seen_at = float("-inf")
        self._presses = 0
        self._show(html)

    async def run(self) -> str:
        """Keep the page up to date until it is sent somewhere else, and return where."""
        if self._socket_path or self._query:
            for work in (self._keep_a_socket(), self._keep_polling(), self._keep_fetching()):
                self._start(work)
        try:
            return await self._destination
        finally:
            for task in self._tasks:
                task.cancel()

    async def press(self, **fields: object) -> None:
        self._presses += 1
        tokens = {field: str(self.state[name]) for field, name in TOKENS.items()}
        await self._send(tokens | fields | {"id": self._presses})

    def _start(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._note_end_of)

    def _note_end_of(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not (task.cancelled() or self._destination.done()) and (error := task.exception()):
            self._destination.set_exception(error)

    # connection.js

    async def _keep_a_socket(self) -> None:
        path = f"{self._socket_path}&" if self._socket_path else "/ws/live/?"
        failures = 0
        while True:
            with suppress(OSError, WebSocketException):
                async with asyncio.timeout(SILENCE_SECONDS) as silence:
                    socket = await self._network.open_socket(f"{path}{self._query}&language=en")
                    try:
                        async for text in socket:
                            silence.reschedule(asyncio.get_running_loop().time() + SILENCE_SECONDS)
                            failures = 0
                            self._socket = socket
                            self.is_live.set()
                            await self._receive(json.loads(text))
                    finally:
                        self._socket = None
                        socket.transport.close()
            self._has_lost_a_socket.set()
            await asyncio.sleep(min(LONGEST_RETRY_SECONDS, 0.25 * 2**failures) * random.uniform(0.5, 1))
            failures += 1

    async def _keep_polling(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(HANDSHAKE_SECONDS):
                await self._has_lost_a_socket.wait()
        while True:
            if self._socket is None and self._updates_path:
                self._start(self._poll(f"{self._updates_path}&version={self.state['version']}", POLL_ANSWER_SECONDS))
            if self._socket is None and self._query and time.monotonic() - self._polled_at >= STAMPS_GAP_SECONDS:
                self._polled_at = time.monotonic()
                self._start(self._poll(f"/live/?{self._query}", FETCH_ANSWER_SECONDS))
            await asyncio.sleep(POLL_SECONDS)

    async def _poll(self, address: str, seconds: float, form: dict[str, object] | None = None) -> None:
        with suppress(*LOST, json.JSONDecodeError):
            async with asyncio.timeout(seconds):
                reply = await self._network.request(address, form, JSON)
            await self._receive(json.loads(reply.text))

    async def _send(self, fields: dict[str, object]) -> None:
        if self._socket:
            with suppress(WebSocketException):
                await self._socket.send(json.dumps(fields))
        else:
            self._start(self._poll(self.address, FETCH_ANSWER_SECONDS, fields))

    async def _receive(self, message: dict[str, Any]) -> None:
        if "stamps" in message:
            self._hear(message)
        elif self.state:
            await self._apply(message)

    # live.js

    def _hear(self, news: dict[str, Any]) -> None:
        for topic, address in news.get("destinations", {}).items():
            if news["stamps"][topic] != self.stamps[topic] and not self._destination.done():
                self._destination.set_result(address)
                return
        for packed in news.get("packed", ()):
            self._show(gzip.decompress(b64decode(packed)).decode())
        self._told |= news["stamps"]
        self.has_stamps.set()
        self._is_behind.set()

    async def _keep_fetching(self) -> None:
        while await self._is_behind.wait():
            self._is_behind.clear()
            while stale := [topic for topic, stamp in self._told.items() if stamp != self.stamps[topic]]:
                began = time.monotonic()
                await asyncio.gather(*map(self._refresh, {self._sources[topic]: topic for topic in stale}.values()))
                await asyncio.sleep(min(LONGEST_FETCH_GAP_SECONDS, FETCH_GAP_SECONDS + 5 * (time.monotonic() - began)))

    async def _refresh(self, topic: str) -> None:
        asked = self._told[topic]
        with suppress(*LOST):
            async with asyncio.timeout(FETCH_ANSWER_SECONDS):
                reply = await self._network.request(self._sources[topic])
            if reply.status == 200:
                self._show(reply.text)
                if self._told[topic] == asked:
                    del self._told[topic]

    def _show(self, html: str) -> None:
        self.stamps |= {unescape(topic): unescape(stamp) for _, topic, stamp, _ in PART.findall(html)}
        if self.state:
            self.cells |= {f"{row},{column}": held for row, column, held in CELL.findall(html)}
        self.has_news.set()

    # match.js

    async def _apply(self, message: dict[str, Any]) -> None:
        version = self.state["version"]
        if message.get("version", 0) > version or message.get("since", version) != version:
            await self._send({"version": version})
            return
        if "state" in message and message["state"]["version"] >= version:
            self.state = message["state"]
            self._show(message["html"])
        if self.state.get("isUnseen") and time.monotonic() - self._seen_at >= SEEN_RETRY_SECONDS:
            self._seen_at = time.monotonic()
            await self._send({"action": "seen", "game": self.state["game"]})


def _found(pattern: str, html: str) -> str:
    found = re.search(pattern, html, re.DOTALL)
    return unescape(found[1]) if found else ""
