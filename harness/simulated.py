"""A simulated browser, for crowds. It asks for what Chromium asks for, and a test holds it to that."""

import asyncio
import random
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Self

from harness.network import LOST, Network
from harness.open_page import OpenPage

OFFLINE_RETRY_SECONDS = 5
"""That of the service worker's notice."""
REPLY_SECONDS = 5
WORKER_PAUSE_SECONDS = 3
NEEDED = re.compile(r'(?<!<noscript>)<(?:link rel="stylesheet" href|script type="module" src)="(.*?)"')
EXTRAS = re.compile(r'<link rel="(?:modulepreload|prefetch|icon|manifest)" href="(.*?)"')


class SimulatedBrowser:
    def __init__(self, port: int) -> None:
        self.network = Network(port)
        self.page: OpenPage
        self.had_page_at: dict[str, float] = {}
        self.was_ready_at: dict[str, float] = {}
        """When each address first had its files and a socket that had spoken. Both are seconds since the epoch."""
        self.has_every_file = asyncio.Event()
        self._has_worker = False
        self._edition = ""
        self._browsing: asyncio.Task[None] | None = None

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._leave_page()
        self.network.close()

    async def visit(self, address: str, form: Mapping[str, object] | None = None) -> None:
        """Open a page or send a form, and return once the page is shown. It then goes wherever it is sent."""
        await self._leave_page()
        extras = await self._load(address, form)
        self._browsing = asyncio.create_task(self._browse(extras))

    async def play(self, pause: float, rng: random.Random) -> None:
        """Play a random move on whatever page has the turn, after a pause, for ever."""
        while True:
            page = self.page
            page.has_news.clear()
            if page.state.get("canMove"):
                await asyncio.sleep(pause)
            if page is self.page and page.state.get("canMove"):
                token = page.state["turnToken"]
                await page.press(cell=rng.choice([cell for cell, held in page.cells.items() if held == "free"]))
                with suppress(TimeoutError):  # Then the page says that it was lost, and a person presses again.
                    async with asyncio.timeout(REPLY_SECONDS):
                        while page is self.page and page.state["turnToken"] == token:
                            page.has_news.clear()
                            await page.has_news.wait()
            elif page is self.page:
                await page.has_news.wait()

    async def _leave_page(self) -> None:
        if browsing := self._browsing:
            browsing.cancel()
            with suppress(asyncio.CancelledError):
                await browsing

    async def _browse(self, extras: list[str]) -> None:
        while True:
            async with asyncio.TaskGroup() as group:
                beside = [group.create_task(self._fetch_extras(extras)), group.create_task(self._note_when_ready())]
                destination = await self.page.run()
                for task in beside:
                    task.cancel()
            extras = await self._load(destination)

    async def _load(self, address: str, form: Mapping[str, object] | None = None) -> list[str]:
        """Load a page with the files that it needs, and return those that can follow."""
        while True:
            try:
                reply = await self.network.request(address, form, "text/html")
                if reply.status == 200:
                    html = reply.text
                    self.had_page_at.setdefault(address, time.time())
                    await asyncio.gather(*map(self.network.fetch_file, NEEDED.findall(html)))
                    break
            except LOST:
                await asyncio.sleep(OFFLINE_RETRY_SECONDS)
                continue
            if "location" in reply.headers:
                address, form = reply.headers["location"], None
            elif "refresh" in reply.headers:
                await asyncio.sleep(int(reply.headers["refresh"]))
            else:
                raise RuntimeError(f"{address} is a dead end: {reply.status}")
        self.has_every_file.clear()
        left = getattr(self, "page", None)
        self.page = OpenPage(self.network, address, html)
        if left:
            left.has_news.set()
        self._edition = re.findall(r'data-edition="(\w+)"', html)[0]
        return EXTRAS.findall(html)

    async def _fetch_extras(self, extras: list[str]) -> None:
        with suppress(*LOST):
            await asyncio.gather(*map(self.network.fetch_file, extras))
            if not self._has_worker:
                await asyncio.sleep(WORKER_PAUSE_SECONDS)
                await self.network.fetch_file(f"/worker.js?edition={self._edition}-en")
                await self.network.request("/offline/")
                self._has_worker = True
            self.has_every_file.set()

    async def _note_when_ready(self) -> None:
        page = self.page
        await page.is_live.wait()
        self.was_ready_at.setdefault(page.address, time.time())
