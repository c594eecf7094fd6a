"""A Swiss of 64 plays on while workers, Redis and PostgreSQL fail. It takes minutes, so only `make drill` runs it."""

import asyncio
import random
import time
from contextlib import AsyncExitStack

from harness.client import Visitor
from harness.processes import wait_until
from harness.simulated import SimulatedBrowser
from harness.site import Site

PLAYERS, ROUNDS = 64, 6
TURN_SECONDS = 20
DOWN_SECONDS = 30  # Longer than a turn.


def inflict_faults(site, postgres, redis):
    def wait_for(query):
        wait_until(lambda: site.query(query), 180)

    def in_round(number):
        wait_for(f"SELECT 1 FROM tournaments_pairing WHERE round = {number}")

    def kill_a_worker():
        wait_until(lambda: len(site.spawned()) == 2)
        max(site.spawned(), key=lambda each: each.num_fds()).kill()

    in_round(1)
    kill_a_worker()
    in_round(2)
    redis.kill()
    in_round(3)
    redis.start()
    postgres.stop()
    postgres.start()
    in_round(4)
    with postgres.frozen():
        time.sleep(DOWN_SECONDS)  # The fault itself.
    wait_for("SELECT 1 FROM tournaments_tournament WHERE round = 4 AND next_round_at < now() + interval '0.3 s'")
    kill_a_worker()  # As the round is being drawn.
    in_round(5)
    with site.frozen():
        time.sleep(DOWN_SECONDS)
    in_round(6)
    site.stop()
    time.sleep(DOWN_SECONDS)
    site.start()
    wait_for("SELECT 1 FROM tournaments_tournament WHERE phase = 'finished'")


async def test_no_round_is_doubled_or_lost_and_nobody_forfeits(tmp_path, hosted, postgres, redis):
    with Site(tmp_path, workers=2, **hosted) as site:
        host = Visitor(site.port)
        terms = {"format": "swiss", "rounds": ROUNDS, "games": 1, "seconds": TURN_SECONDS}
        path = host.request("/tournaments/new/", terms).headers["Location"]
        async with AsyncExitStack() as stack, asyncio.TaskGroup() as group:
            players = [await stack.enter_async_context(SimulatedBrowser(site.port)) for _ in range(PLAYERS)]
            for number, player in enumerate(players):
                await player.visit(path)
                await player.visit(path, {"name": f"Player {number}"})
            playing = [group.create_task(player.play(0.7, random.Random(seat))) for seat, player in enumerate(players)]
            host.request(f"{path}host/", {"action": "start"})
            await asyncio.to_thread(inflict_faults, site, postgres, redis)
            for task in playing:
                task.cancel()

    pairings = site.query("SELECT round, x_id, o_id, grounds FROM tournaments_pairing")
    for number in range(1, ROUNDS + 1):
        seated = [player for round, *pair, _ in pairings if round == number for player in pair]
        assert len(seated) == len(set(seated)) == PLAYERS
    assert len({frozenset(pair) for _, *pair, _ in pairings}) == len(pairings)
    assert {grounds for *_, grounds in pairings} == {""}
    assert site.query("SELECT count(*) FROM games_game WHERE ending IN ('line', 'full')") == [(len(pairings),)]
    assert site.query("SELECT count(*) FROM games_match") == [(len(pairings),)]
