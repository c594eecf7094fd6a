"""A player in a live tournament, who does what its pages do: follows their place, and plays each match there."""

import asyncio
import json
import random
import time
from contextlib import suppress

from websockets import WebSocketException

from harness.client import LivePage, Visitor

SILENCE_SECONDS = 8


class Entrant:
    def __init__(self, port: int, path: str, name: str) -> None:
        self.visitor = Visitor(port)
        self.rng = random.Random(name)
        self.visitor.request(path, {"name": name})
        self.topics = [topic for topic in self.visitor.topics_of(path) if topic.startswith("place:")]
        self.told_at: dict[str, float] = {}
        self.had_page_at: dict[str, float] = {}
        """Both by match, in seconds since the epoch."""

    async def run(self, *, pause: float, may_move: asyncio.Event | None = None) -> None:
        while True:
            with suppress(OSError, WebSocketException):
                path = await self._wait_for_a_match()
                self.told_at.setdefault(path, time.time())
                if (await asyncio.to_thread(self.visitor.request, path)).status == 200:
                    self.had_page_at.setdefault(path, time.time())
                    page = await self.visitor.open_page(path, self.topics)
                    async with page.socket:
                        await self._play(page, pause, may_move)
            await asyncio.sleep(self.rng.uniform(0.25, 1))

    async def _wait_for_a_match(self) -> str:
        async with await self.visitor.open_socket("/live/", topics=self.topics) as socket:
            while True:
                async with asyncio.timeout(SILENCE_SECONDS):
                    message = json.loads(await socket.recv())
                for place in message.get("destinations", {}).values():
                    if place.startswith("/m/"):
                        return str(place)

    async def _play(self, page: LivePage, pause: float, may_move: asyncio.Event | None) -> None:
        """Until it is told to be somewhere else."""
        while True:
            if page.state["canMove"]:
                await asyncio.sleep(pause)
                if may_move:
                    await may_move.wait()
                await page.press(cell="{},{}".format(*self.rng.choice(page.free_cells())))
            else:
                async with asyncio.timeout(SILENCE_SECONDS):
                    message = await page.receive()
                if any(not place.startswith("/m/") for place in message.get("destinations", {}).values()):
                    return
