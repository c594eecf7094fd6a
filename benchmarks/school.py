"""A whole school on one worker, in simulated browsers: a round's start, one link opened together, and the scores."""

import asyncio
import random
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import AsyncExitStack, asynccontextmanager
from datetime import UTC, datetime
from typing import Any

from benchmarks.crowd import allow_many_sockets
from benchmarks.leaders import let_x_win, two_leaders
from benchmarks.load import cpu_seconds
from benchmarks.ours import Ours, ours
from benchmarks.seed import seed
from harness.client import Visitor
from harness.simulated import SimulatedBrowser
from harness.site import Site

PLAYERS = 256
ROUNDS = 3
ARRIVING = 300
ARRIVAL_SECONDS = 2
ON_THE_SCORES = 1000
# Long enough for a finished game to be counted, and for every page to hear of it.
SCORES_SECONDS = 20
OPENING_AT_ONCE = 10
LONGEST_SECONDS = 600
ROUND_OF_EACH_MATCH = "SELECT code, round, created_at FROM tournaments_pairing JOIN games_match m ON m.id = match_id"


@asynccontextmanager
async def school(size: int) -> AsyncIterator[tuple[Ours, list[SimulatedBrowser]]]:
    """Start a site, and this many browsers that have never seen it."""
    allow_many_sockets()
    async with ours() as running, asyncio.timeout(LONGEST_SECONDS), AsyncExitStack() as stack:
        yield running, [await stack.enter_async_context(SimulatedBrowser(running.site.port)) for _ in range(size)]


def refusals(browsers: Iterable[SimulatedBrowser]) -> int:
    statuses = sum((browser.network.statuses for browser in browsers), Counter[int]())
    return sum(count for status, count in statuses.items() if status >= 400)


async def play_a_swiss(site: Site, players: list[SimulatedBrowser], *, pause: float, first_number: int = 0) -> None:
    """Have these browsers join a new Swiss, under numbered names, and play it to its end."""
    host = Visitor(site.port)
    path = host.request("/tournaments/new/", {"format": "swiss", "rounds": ROUNDS, "games": 1}).headers["Location"]
    for number, player in enumerate(players, first_number):
        await player.visit(path)
        await player.visit(path, {"name": f"Player {number}"})
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(player.play(pause, random.Random(seat))) for seat, player in enumerate(players)]
        await asyncio.sleep(3)
        await asyncio.to_thread(host.request, f"{path}host/", {"action": "start"})
        while await asyncio.to_thread(site.query, "SELECT 1 FROM tournaments_tournament WHERE phase != 'finished'"):
            await asyncio.sleep(1)
        for task in playing:
            task.cancel()


async def tournament() -> dict[str, Any]:
    """Play a Swiss, and measure how long after each draw its last player has the board, and a socket too."""
    async with school(PLAYERS) as (running, players):
        site = running.site
        await play_a_swiss(site, players, pause=2)
        matches = site.query(ROUND_OF_EACH_MATCH)
        forfeits = len(site.query("SELECT 1 FROM tournaments_pairing WHERE grounds = 'forfeit'"))

    rounds = {f"/m/{code}/": number for code, number, _ in matches}
    first_match = {number: min(at for _, each, at in matches if each == number) for number in set(rounds.values())}
    began = {number: datetime.fromisoformat(at).replace(tzinfo=UTC).timestamp() for number, at in first_match.items()}

    def slowest(moments: list[dict[str, float]]) -> dict[str, float]:
        waits = [(rounds[at], each[at] - began[rounds[at]]) for each in moments for at in each if at in rounds]
        if len(waits) != PLAYERS * ROUNDS:
            raise RuntimeError("Not everyone reached every game.")
        return {f"round {number}": max(wait for each, wait in waits if each == number) for number in sorted(began)}

    return {
        "seconds_until_all_have_the_board": slowest([player.had_page_at for player in players]),
        "seconds_until_all_have_a_socket": slowest([player.was_ready_at for player in players]),
        "tournament_refusals": refusals(players),
        "forfeits": forfeits,
    }


async def one_link() -> dict[str, Any]:
    """Measure how long browsers with nothing cached, which open one link together, take to get files and a socket."""
    figures = {}
    for kind in ("tournament", "match"):
        async with school(ARRIVING) as (running, browsers):
            host = Visitor(running.site.port)
            if kind == "match":
                path = host.start_match(name="Host")
            else:
                path = host.request("/tournaments/new/", {"format": "swiss"}).headers["Location"]
            began = time.time()
            delays = (ARRIVAL_SECONDS * place / ARRIVING for place in range(ARRIVING))
            await asyncio.gather(*map(_open_after, delays, browsers, [path] * ARRIVING))
            figures[f"{kind}_link"] = {"last_ready_seconds": time.time() - began, "refusals": refusals(browsers)}
    return figures


async def _open_after(delay: float, browser: SimulatedBrowser, path: str) -> None:
    await asyncio.sleep(delay)
    await browser.visit(path)
    await browser.page.is_live.wait()


async def scores_pages() -> dict[str, Any]:
    """Measure what a worker spends while a rated game ends and every page of scores follows, and as long idle."""
    async with school(ON_THE_SCORES) as (running, browsers):
        await asyncio.to_thread(seed, running.site, "games", 4000)
        members = await asyncio.to_thread(two_leaders, running.site)
        path = members[0].start_match(games=1)
        members[1].join(path)
        pages = [await member.open_page(path) for member in members]
        for start in range(0, ON_THE_SCORES, OPENING_AT_ONCE):
            await asyncio.gather(*(_open_after(0, each, "/scores/") for each in browsers[start:][:OPENING_AT_ONCE]))
        await asyncio.sleep(3)
        before = browsers[0].page.stamps.copy()
        marks = [cpu_seconds([running.process])]
        await asyncio.sleep(SCORES_SECONDS)
        marks.append(cpu_seconds([running.process]))
        await let_x_win(pages)
        await asyncio.sleep(SCORES_SECONDS)
        marks.append(cpu_seconds([running.process]))
        if any(browser.page.stamps == before for browser in browsers):
            raise RuntimeError("Not every page shows the new standings.")
        await asyncio.gather(*(page.socket.close() for page in pages))
    spent = {"with_a_game": marks[2] - marks[1], "idle": marks[1] - marks[0]}
    return {"scores_cpu_seconds": spent, "scores_refusals": refusals(browsers)}
