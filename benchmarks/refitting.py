"""What rated games cost a site that is full of games: the wait for a rating, and other people's moves meanwhile."""

import asyncio
import time

from benchmarks.leaders import let_x_win, two_leaders
from benchmarks.load import HUMAN_PAUSE, Load, Measure
from benchmarks.ours import Ours
from harness.client import Visitor
from harness.site import Site

ROUNDS = 6
# In seconds. By the second game the first one's fit has begun, so it waits for that and then for its own.
STARTS = (0, 2)
LONGEST_WAIT = 120
IS_RATED = """
    SELECT 1 FROM games_ratedresult result JOIN games_match m ON m.id = match_id CROSS JOIN games_scorebook
    WHERE code = '{code}' AND result.id <= rated_through
"""


async def refitting(site: Site) -> dict[str, float]:
    """Have a crowd play at a human pace, beside games that are rated and games that are not. Figures are in ms."""
    members = two_leaders(site)
    first_ever = await _time_to_rate(site, members)
    running = Ours(site)
    load = await running.load(pause=HUMAN_PAUSE, games=2)
    await load.play_round()
    quiet = Measure()
    busy = Measure()
    waits = []
    for _ in range(ROUNDS):
        await _round_beside_games(load, quiet, [Visitor(site.port) for _ in "XO"])
        await _until_rated(site, await _round_beside_games(load, busy, members))
        # A round of its own, since asking the database again and again would slow the crowd's side of a move.
        load.measure = Measure()
        timings = [_time_to_rate(site, members, after=seconds) for seconds in STARTS]
        both_rated, _ = await asyncio.gather(asyncio.gather(*timings), load.play_round())
        waits.append(both_rated)
    await asyncio.gather(*(page.socket.close() for table in running.tables for page in table.pages))
    return {
        "Rated, the first after a start": first_ever,
        "Rated, alone (longest)": max(alone for alone, _ in waits),
        "Rated, behind another (longest)": max(behind for _, behind in waits),
        "A move, p50": quiet.delay_ms(50),
        "The same while fitting": busy.delay_ms(50),
        "A move, p99": quiet.delay_ms(99),
        "The same p99 while fitting": busy.delay_ms(99),
    }


async def _round_beside_games(load: Load, measure: Measure, pair: list[Visitor]) -> str:
    """Measure a round of the crowd's while a pair play their games. Return the code of their last."""
    load.measure = measure
    games = asyncio.gather(*(_play(pair, after=seconds) for seconds in STARTS))
    codes, _ = await asyncio.gather(games, load.play_round())
    return codes[-1]


async def _time_to_rate(site: Site, members: list[Visitor], *, after: float = 0) -> float:
    """Play a rated game. Return the ms from its end until every rating has it."""
    code = await _play(members, after=after)
    ended = time.perf_counter()
    await _until_rated(site, code)
    return 1000 * (time.perf_counter() - ended)


async def _play(pair: list[Visitor], *, after: float) -> str:
    """Play a match of one game, and return its code."""
    await asyncio.sleep(after)
    path = await asyncio.to_thread(pair[0].start_match, games=1)
    await asyncio.to_thread(pair[1].join, path)
    pages = [await each.open_page(path) for each in pair]
    await let_x_win(pages)
    await asyncio.gather(*(page.socket.close() for page in pages))
    return path.split("/")[2]


async def _until_rated(site: Site, code: str) -> None:
    async with asyncio.timeout(LONGEST_WAIT):
        while not await asyncio.to_thread(site.query, IS_RATED.format(code=code)):
            await asyncio.sleep(0.25)
