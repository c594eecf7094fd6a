"""What rated games cost a site that is full of games: the wait for a rating, and other people's moves meanwhile."""

import asyncio
import time

from benchmarks.load import HUMAN_PAUSE, X_WINS, Measure
from benchmarks.ours import Ours
from benchmarks.seed import seed
from harness.client import Visitor
from harness.site import Site

ROUNDS = 3
# Long enough for the first game's fit to have begun, so that the second waits for that and then for its own.
SECONDS_BETWEEN_GAMES = 2
LONGEST_WAIT = 120
IS_RATED = """
    SELECT 1 FROM games_ratedresult result JOIN games_match m ON m.id = match_id CROSS JOIN games_scorebook
    WHERE code = '{code}' AND result.id <= rated_through
"""


async def refitting(site: Site) -> dict[str, float]:
    """Have guests play at a human pace, with and without a fit going on. All figures are in ms."""
    members = [Visitor(site.port) for _ in "XO"]
    for member, key in zip(members, seed(site, "leaders", 2), strict=True):
        member.cookies = {"sessionid": key}
    first_ever = await _wait_for_rating(site, members)
    running = Ours(site)
    load = await running.load(pause=HUMAN_PAUSE, games=2)
    await load.play_round()
    quiet = Measure()
    busy = Measure()
    waits = []
    for _ in range(ROUNDS):
        load.measure = quiet
        await load.play_round()
        games = [_wait_for_rating(site, members, after=seconds) for seconds in (0, SECONDS_BETWEEN_GAMES)]
        both_rated = asyncio.gather(*games)
        load.measure = busy
        await load.play_round()
        waits.append(await both_rated)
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


async def _wait_for_rating(site: Site, members: list[Visitor], *, after: float = 0) -> float:
    """Play a rated game. Return the ms from its last move until every rating has it."""
    await asyncio.sleep(after)
    path = await asyncio.to_thread(members[0].start_match, games=1)
    await asyncio.to_thread(members[1].join, path)
    pages = [await member.open_page(path) for member in members]
    for index, cell in enumerate(X_WINS):
        await pages[index % 2].wait_for(moves=index)
        await pages[index % 2].press(cell=cell)
    ended = time.perf_counter()
    async with asyncio.timeout(LONGEST_WAIT):
        while not await asyncio.to_thread(site.query, IS_RATED.format(code=path.split("/")[2])):
            await asyncio.sleep(0.25)
    waited = time.perf_counter() - ended
    await asyncio.gather(*(page.socket.close() for page in pages))
    return 1000 * waited
