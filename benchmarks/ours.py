"""This site, as `tictactoe serve` ships, with only its rate limits raised."""

import asyncio
import sys
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import cycle
from pathlib import Path
from typing import Any

import psutil

from benchmarks.load import MATCHES, Load
from games.rules import Cell
from harness.client import LivePage, Visitor
from harness.site import ROOT, Site

RAISED_LIMITS = {
    "TICTACTOE_MESSAGES_PER_SECOND": "100000",
    "TICTACTOE_SOCKETS_PER_ADDRESS": "100000",
    "TICTACTOE_MATCHES_PER_MINUTE": "100000",
}

# The two players of a match never share one.
LANGUAGES = cycle(["en", "es", "fr", "de", "zh-hans", "ar"])


class OurTable:
    """A series. Between games both players press "Next game"."""

    def __init__(self, path: str, x: LivePage, o: LivePage) -> None:
        self.path = path
        self.pages = (x, o)
        self.moves = 0

    async def prepare(self, games: int) -> None:
        pass

    async def new_game(self) -> None:
        if not self.pages[0].state["mover"]:
            number = self.pages[0].state["game"]
            for page in self.pages:
                await page.send(action="next")
            for page in self.pages:
                while page.state["game"] == number:
                    await page.receive()

    async def move(self, index: int, cell: Cell) -> float:
        mover, opponent = self.pages if self.pages[0].state["canMove"] else self.pages[::-1]
        began = time.perf_counter()
        await mover.send(cell=f"{cell[0]},{cell[1]}")
        while opponent.state["moves"] <= index:
            await opponent.receive()
        delay = time.perf_counter() - began
        while mover.state["moves"] <= index:
            await mover.receive()
        self.moves += 1
        return delay


class Ours:
    def __init__(self, site: Site) -> None:
        self.site = site
        self.process = psutil.Process(site.process.pid)
        self.tables: list[OurTable] = []

    async def load(self, *, matches: int = MATCHES, board: tuple[int, int] = (3, 3), **options: Any) -> Load:
        tables = []
        for number in range(matches):
            host, friend = (Visitor(self.site.port, **{"Accept-Language": next(LANGUAGES)}) for _ in range(2))
            path = host.start_match(
                name=f"Host {number}", size=board[0], win=board[1], variant=options.get("variant", "")
            )
            friend.join(path, f"Friend {number}")
            x, o = [await each.open_page(path, each.topics_of(path)) for each in (host, friend)]
            tables.append(OurTable(path, x, o))
        self.tables += tables
        return Load(self.process, tables, board=board, **options)

    def check_every_move_is_stored(self) -> None:
        lengths = (
            "SELECT code, sum(length(moves)) / 2 FROM games_game JOIN games_match m ON m.id = match_id GROUP BY 1"
        )
        stored = dict(self.site.query(lengths))
        if any(stored[table.path.split("/")[2]] != table.moves for table in self.tables):
            raise RuntimeError("The database does not hold every move that was played.")


def bytes_per_player_per_move(load: Load) -> float:
    """Return everything that the sockets brought, new games and first boards too."""
    tables = [table for table in load.tables if isinstance(table, OurTable)]
    return sum(page.bytes_received for table in tables for page in table.pages) / sum(
        2 * table.moves for table in tables
    )


@asynccontextmanager
async def ours(checkout: Path = ROOT, **settings: str) -> AsyncIterator[Ours]:
    """Run a site, from this checkout or from another that needs no other packages."""
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder), workers=1, **RAISED_LIMITS, **settings)
        site.program = [sys.executable, str(checkout / "manage.py")]
        site.run("migrate").check_returncode()
        with site:
            running = Ours(site)
            yield running
            running.check_every_move_is_stored()
            await asyncio.gather(*(page.socket.close() for table in running.tables for page in table.pages))
