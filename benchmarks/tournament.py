"""A Swiss of 256 on one worker: how long after a round is drawn its players have their boards."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from typing import Any

from benchmarks.ours import ours
from harness.client import Visitor
from harness.entrant import Entrant

PLAYERS = 256
ROUNDS = 2
LONGEST_SECONDS = 600
ROUND_OF_EACH_MATCH = "SELECT code, round, created_at FROM tournaments_pairing JOIN games_match m ON m.id = match_id"


async def tournament() -> dict[str, Any]:
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(PLAYERS))  # Everyone asks for a page at once.
    async with ours() as running, asyncio.timeout(LONGEST_SECONDS), asyncio.TaskGroup() as group:
        site, host = running.site, Visitor(running.site.port)
        path = host.request("/tournaments/new/", {"format": "swiss", "rounds": ROUNDS, "games": 1}).headers["Location"]
        players = [Entrant(site.port, path, f"Player {number}") for number in range(PLAYERS)]
        playing = [group.create_task(player.run(pause=2)) for player in players]
        await asyncio.sleep(3)
        host.request(f"{path}host/", {"action": "start"})
        while not site.query("SELECT 1 FROM tournaments_tournament WHERE phase = 'finished'"):
            await asyncio.sleep(1)
        for task in playing:
            task.cancel()
        matches = site.query(ROUND_OF_EACH_MATCH)

    rounds = {f"/m/{code}/": number for code, number, _ in matches}
    first_match = {number: min(at for _, each, at in matches if each == number) for number in set(rounds.values())}
    began = {number: datetime.fromisoformat(at).replace(tzinfo=UTC).timestamp() for number, at in first_match.items()}

    def slowest(moments: list[dict[str, float]]) -> dict[str, float]:
        waits = [(rounds[match], at - began[rounds[match]]) for each in moments for match, at in each.items()]
        if len(waits) != PLAYERS * ROUNDS:
            raise RuntimeError("Not everyone reached every game.")
        return {f"round {number}": max(wait for each, wait in waits if each == number) for number in sorted(began)}

    return {
        "seconds_until_all_are_told": slowest([player.told_at for player in players]),
        "seconds_until_all_have_the_page": slowest([player.had_page_at for player in players]),
    }
