"""Fifty matches play on while workers, Redis and PostgreSQL fail. `make drill` runs more rounds."""

import asyncio
import os
import random
import time
from contextlib import suppress

import pytest
from websockets import WebSocketException

from benchmarks.seed import seed
from harness.client import Visitor
from harness.processes import wait_until
from harness.site import Site

MATCHES = 50
ROUNDS = int(os.environ.get("DRILL_ROUNDS", 1))
RECOVERY_SECONDS = 10 if ROUNDS > 1 else 60  # Among other tests, a worker can take ten seconds just to start.
FROZEN_SECONDS = 40 if ROUNDS > 1 else 4
CLOCKS = 10_000 if ROUNDS > 1 else 600
SIZE = 5
BOARDS = """
    SELECT code, number, moves, first, version FROM games_game JOIN games_match m ON m.id = match_id ORDER BY number
"""


def marks_of(moves, first):
    cells = [(ord(row) - 97, ord(column) - 97) for row, column in zip(moves[::2], moves[1::2], strict=True)]
    assert len(set(cells)) == len(cells), "a move was doubled"
    return {cell: "XO"[(index + (first == "O")) % 2] for index, cell in enumerate(cells)}


class Player:
    """Behaves like the page: reconnects by itself, and sends each move once, and waits for its reply."""

    def __init__(self, drill, visitor, path):
        self.drill, self.visitor, self.path, self.code = drill, visitor, path, path.split("/")[2]
        self.rng = random.Random(len(drill.players))
        self.page = None
        self.seen = set()
        self.sent_at, self.refusal_seconds = None, []

    async def run(self):
        while True:
            with suppress(OSError, WebSocketException):
                self.page = await self.visitor.open_page(self.path)
                await self.follow(self.page)
            self.page = None
            await asyncio.sleep(self.rng.uniform(0.25, 1))

    async def follow(self, page):
        act_at, self.sent_at = 0, None
        while True:
            self.seen.update((page.state["game"], cell, mark) for cell, mark in page.marks.items())
            if time.monotonic() >= act_at:
                await self.act(page)
                act_at = time.monotonic() + self.rng.uniform(0.5, 1)
            with suppress(TimeoutError):
                async with asyncio.timeout(act_at - time.monotonic()):
                    message = await page.receive()
                if message.get("error", {}).get("code") == "unavailable":
                    self.refusal_seconds.append(time.monotonic() - self.sent_at)
                if "reply" in message:
                    self.sent_at = None

    async def act(self, page):
        if self.drill.phase == "pause" or page.state["status"] != "playing" or self.sent_at:
            return
        if page.state["canMove"]:
            await page.send(cell="{},{}".format(*self.rng.choice(page.free_cells())))
        elif not page.state["mover"]:
            await page.send(action="end" if self.drill.phase == "finish" else "next")
        else:
            return
        self.sent_at = time.monotonic()


class Drill:
    def __init__(self, site):
        self.site, self.phase, self.players = site, "play", []
        self.slowest_503 = 0
        for _ in range(MATCHES):
            host, friend = Visitor(site.port), Visitor(site.port)
            path = host.start_match(size=SIZE, win=3)
            friend.join(path)
            self.players += [Player(self, host, path), Player(self, friend, path)]

    def versions(self):
        return {code: version for code, *_, version in self.site.query(BOARDS)}

    def wait_for_every_match_to_move(self):
        before = self.versions()
        wait_until(lambda: all(version > before[code] for code, version in self.versions().items()), 60)

    def everyone_shows_the_databases_board(self):
        newest = {code: (number, marks_of(moves, first)) for code, number, moves, first, _ in self.site.query(BOARDS)}
        return all(
            (page := each.page) and (page.state["game"], page.marks) == newest[each.code] for each in self.players
        )

    def recover(self, fault):
        self.phase, began = "pause", time.monotonic()
        wait_until(self.everyone_shows_the_databases_board, RECOVERY_SECONDS)
        print(f"{fault}: every board was true after {time.monotonic() - began:.1f} s")
        self.phase = "play"
        self.wait_for_every_match_to_move()

    def lose_a_worker(self, how):
        wait_until(lambda: len(self.site.spawned()) == 2)
        worker = max(self.site.spawned(), key=lambda each: each.num_fds())
        getattr(worker, how)()
        wait_until(lambda: worker not in self.site.spawned())

    def run(self, postgres, redis):
        self.wait_for_every_match_to_move()
        for _ in range(ROUNDS):
            self.lose_a_worker("kill")
            self.recover("kill -9")
            self.lose_a_worker("terminate")
            self.recover("SIGTERM")

            redis.kill()
            self.wait_for_every_match_to_move()
            self.wait_for_every_match_to_move()
            redis.start()
            self.recover("Redis restarted")

            postgres.stop()
            assert Visitor(self.site.port).request("/readyz").status == 503
            postgres.start()
            self.recover("PostgreSQL restarted")

            with postgres.frozen():
                thaw_at = time.monotonic() + FROZEN_SECONDS
                while (asked_at := time.monotonic()) < thaw_at:
                    assert Visitor(self.site.port).request("/readyz").status == 503
                    self.slowest_503 = max(self.slowest_503, time.monotonic() - asked_at)
            self.recover("PostgreSQL frozen")
        self.phase = "finish"
        wait_until(lambda: all(each.page and each.page.state["status"] == "finished" for each in self.players), 90)


async def test_no_move_that_anyone_saw_is_lost_or_doubled(tmp_path, hosted, postgres, redis):
    with Site(tmp_path, workers=2, **hosted) as site:
        drill = Drill(site)
        async with asyncio.TaskGroup() as group:
            playing = [group.create_task(player.run()) for player in drill.players]
            await asyncio.to_thread(drill.run, postgres, redis)
            for task in playing:
                task.cancel()

    stored = {
        (code, number, cell, mark)
        for code, number, moves, first, _ in site.query(BOARDS)
        for cell, mark in marks_of(moves, first).items()
    }
    assert {(player.code, *move) for player in drill.players for move in player.seen} == stored
    assert site.query("SELECT status, count(*) FROM games_match GROUP BY 1") == [("finished", MATCHES)]
    print(f"{len(stored)} moves in {MATCHES} matches")
    slowest = max(seconds for player in drill.players for seconds in player.refusal_seconds)
    print(f"Without the database: a move refused within {slowest:.1f} s, and a 503 within {drill.slowest_503:.1f} s")


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_a_paused_server_gives_many_clocks_their_time_back_once(tmp_path, hosted, database):
    clocks = "SELECT count(*), min(version), max(version) FROM games_game WHERE deadline IS NOT NULL"
    with Site(tmp_path, **(hosted if database == "PostgreSQL" else {})) as site:
        seed(site, "clocks", CLOCKS)

        def wait_for_ticks():
            for _ in range(4):
                stamp = site.query("SELECT alive_at FROM games_pulse")
                wait_until(lambda stamp=stamp: site.query("SELECT alive_at FROM games_pulse") != stamp)

        wait_for_ticks()
        ((_, _, version),) = site.query(clocks)
        with site.frozen():
            time.sleep(5)  # The fault itself.
        woken_at = time.monotonic()
        wait_until(lambda: site.query(clocks)[0][1] > version)
        print(f"{database}: {CLOCKS} clocks had their time back after {time.monotonic() - woken_at:.1f} s")
        wait_for_ticks()
        assert site.query(clocks) == [(CLOCKS, version + 1, version + 1)]
