"""`make bench`: the site beside boardgame.io, and under crowds, large boards and thinking computers."""

import argparse
import asyncio
import json
import os
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.backing_up import backing_up
from benchmarks.boardgame_io import peer_load
from benchmarks.club import club
from benchmarks.crowd import HEARTBEAT_SECONDS, crowd
from benchmarks.load import HUMAN_PAUSE, Load, Measure, cpu_seconds, interleave
from benchmarks.ours import Ours, bytes_per_player_per_move, ours
from benchmarks.school import one_link, scores_pages, tournament
from benchmarks.seed import seed
from benchmarks.weight import page_weight
from games.rules import VARIANTS
from harness.client import Visitor
from harness.services import Postgres, Redis
from harness.site import ROOT

Figures = dict[str, Any]

KINDS = ("", "_series")
HOSTED_KEY = "for the benchmark only"
ROUNDS = 5
PEER_WARM_UP = 20  # boardgame.io needs this long under load to reach full speed.
WARM_UP = 4
CROWD = int(os.environ.get("CROWD", "10000"))
HOME_PAGES = 5000
WATCHERS = 500
SOAK_MOVES = 100_000


async def compare(loads: dict[str, Load], warm_up: float = PEER_WARM_UP) -> Figures:
    """Time moves alone, which is like for like; and series, where only this site pays for starting each game."""
    for load in loads.values():
        await load.warm_up(warm_up)
    series = {f"{name}_series": load for name, load in loads.items()}
    loads = {name: replace(load, moves_only=True, measure=Measure()) for name, load in loads.items()} | series
    await interleave(list(loads.values()), ROUNDS)
    return {name: load.measure.summary() for name, load in loads.items()}


def speed_ratios(figures: Figures, key: str, one: str, other: str) -> Figures:
    return {
        key + kind: figures[one + kind]["moves_per_second"] / figures[other + kind]["moves_per_second"]
        for kind in KINDS
    }


async def sqlite() -> Figures:
    async with ours() as site, peer_load("flatfile") as flatfile, peer_load("memory") as memory:
        figures = await compare({"sqlite": await site.load(), "peer_flatfile": flatfile, "peer_memory": memory})
    figures |= speed_ratios(figures, "sqlite_vs_flatfile", "sqlite", "peer_flatfile")
    return figures | speed_ratios(figures, "sqlite_vs_memory", "sqlite", "peer_memory")


async def postgres() -> Figures:
    with Postgres() as database, tempfile.TemporaryDirectory() as folder, Redis(Path(folder)) as redis:
        hosted = ours(DATABASE_URL=database.new_database(), REDIS_URL=redis.url, SECRET_KEY=HOSTED_KEY)
        async with hosted as site, peer_load(database.new_database()) as peer:
            loads = {"postgres": await site.load(), "peer_postgres": peer}
            for load in loads.values():
                load.games = 4
            figures = await compare(loads)
    return figures | speed_ratios(figures, "postgres_vs_postgres", "postgres", "peer_postgres")


async def against(revision: str) -> Figures:
    """Compare what a move costs on SQLite with what it did at another commit. The two servers take turns."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.run(["git", "archive", revision], cwd=ROOT, check=True, capture_output=True).stdout
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        async with ours() as now, ours(Path(folder)) as then:
            figures = await compare({"now": await now.load(), "then": await then.load()}, WARM_UP)
    costs = {name: summary["cpu_ms_per_move"] for name, summary in figures.items()}
    return figures | {f"cost_against_then{kind}": costs[f"now{kind}"] / costs[f"then{kind}"] for kind in KINDS}


async def bystander() -> Figures:
    """Measure what a worker spends on moves in matches that only another worker has open, beyond its idle cost."""
    with Postgres() as database, tempfile.TemporaryDirectory() as folder, Redis(Path(folder)) as redis:
        hosted = {"DATABASE_URL": database.new_database(), "REDIS_URL": redis.url, "SECRET_KEY": HOSTED_KEY}
        async with ours(ROOT, **hosted) as holder, ours(ROOT, **hosted) as other:
            # Long games, since counting the finished ones is the whole site's work, which any worker may take up.
            load = await holder.load(board=(15, 5), games=1, pause=HUMAN_PAUSE)
            idle = [await idle_cores(other)]
            before = cpu_seconds([other.process])
            await load.play_round()
            spent = cpu_seconds([other.process]) - before
            idle.append(await idle_cores(other))
    extra = spent - statistics.mean(idle) * load.measure.seconds
    return {
        "bystander_cost": extra / load.measure.cpu,
        "bystander": {"ms_per_move": 1000 * extra / len(load.measure.delays), "idle_cores": statistics.mean(idle)},
        "holder": load.measure.summary(),
    }


async def boards() -> Figures:
    async with ours() as site:
        loads = {"3x3": await site.load(), "15x15": await site.load(board=(15, 5), games=1)}
        for load in loads.values():
            load.moves_only = True  # Or the short games would carry far more starts than the long ones.
        for load in loads.values():
            await load.warm_up(WARM_UP)
        await interleave(list(loads.values()), 3)
        loads["19x19"] = await site.load(board=(19, 5), games=2, matches=5)
        await loads["19x19"].play_round()
    return {
        "large_board_cost": loads["15x15"].measure.cpu_ms_per_move / loads["3x3"].measure.cpu_ms_per_move,
        "bytes_per_player_per_move": {name: bytes_per_player_per_move(load) for name, load in loads.items()},
    }


async def variants() -> Figures:
    async with ours() as site:
        loads = {"classic": await site.load(games=5, moves_only=True)}
        for name, rules in VARIANTS.items():
            if rules.only_board:
                games = 1 if rules.block > 1 else 4
                loads[name] = await site.load(board=rules.only_board, variant=name, games=games, moves_only=True)
        for load in loads.values():
            await load.warm_up(WARM_UP)
        await interleave(list(loads.values()), 3)
    classic = loads["classic"].measure.cpu_ms_per_move
    return {
        "variant_cost": {name: load.measure.cpu_ms_per_move / classic for name, load in loads.items()},
        "variant_bytes": {name: bytes_per_player_per_move(load) for name, load in loads.items()},
    }


async def idle_cores(site: Ours, seconds: float = 20) -> float:
    """Return the cores that an idle site uses, by default over the time in which every topic is checked once."""
    before = cpu_seconds([site.process])
    await asyncio.sleep(seconds)
    return (cpu_seconds([site.process]) - before) / seconds


async def crowded() -> Figures:
    async with ours() as full, ours() as empty:
        seats = await asyncio.to_thread(seed, full.site, "crowd", CROWD)
        among = await full.load()
        alone = await empty.load()
        paced = await full.load(pause=HUMAN_PAUSE, games=10)
        for load in (among, alone):
            await load.warm_up(WARM_UP)
        memory_before = full.process.memory_info().rss
        async with crowd(full.site.port, seats["match"]):
            await asyncio.sleep(HEARTBEAT_SECONDS)
            heartbeats = await idle_cores(full)
            memory = full.process.memory_info().rss - memory_before
            await interleave([among, alone], ROUNDS)
            await paced.play_round()
    moves_cpu = among.measure.cpu - heartbeats * among.measure.seconds
    return {
        "crowded_cost": 1000 * moves_cpu / len(among.measure.delays) / alone.measure.cpu_ms_per_move,
        "crowded_cost_with_heartbeats": among.measure.cpu_ms_per_move / alone.measure.cpu_ms_per_move,
        "heartbeat_cores": heartbeats,
        "kb_per_idle_socket": memory / CROWD / 1024,
        "crowded_paced": paced.measure.summary(),
        "crowded_saturated": among.measure.summary(),
    }


async def home_pages() -> Figures:
    """Compare idle home pages with idle match pages, on two servers, over two of a topic's longest checks."""
    async with ours() as at_home, ours() as at_matches:
        sites = {"home": at_home, "match": at_matches}
        seeding = (asyncio.to_thread(seed, each.site, "crowd", HOME_PAGES) for each in sites.values())
        seats = {page: seeded[page] for page, seeded in zip(sites, await asyncio.gather(*seeding), strict=True)}
        async with crowd(at_home.site.port, seats["home"]), crowd(at_matches.site.port, seats["match"]):
            await asyncio.sleep(HEARTBEAT_SECONDS)
            home, match = await asyncio.gather(*(idle_cores(each, 40) for each in sites.values()))
    return {"home_page_cost": home / match, "idle_cores": {"home": home, "match": match}}


async def keep_a_computer_thinking(port: int) -> None:
    visitor = Visitor(port)
    path = await asyncio.to_thread(visitor.start_match, mode="computer", level="best", size=15, win=5)
    page = await visitor.open_page(path)
    async with page.socket:
        while True:
            if page.state["moves"] >= 4 and page.state["canMove"]:
                await page.press(action="resign")  # Later the computer would see a forced win, and stop thinking.
            elif page.state["canMove"]:
                await page.press(cell="{},{}".format(*random.choice(page.free_cells())))
            elif not page.state["mover"]:
                await page.press(action="next")
            else:
                await page.receive()


async def thinking() -> Figures:
    async with ours() as site:
        load = await site.load(pause=HUMAN_PAUSE, games=3)
        await load.warm_up(WARM_UP)
        quiet = Measure()
        busy = Measure()
        thought = 0.0
        for _ in range(3):
            load.measure = quiet
            await load.play_round()
            games = [asyncio.create_task(keep_a_computer_thinking(site.site.port)) for _ in range(4)]
            await asyncio.sleep(2)
            load.measure = busy
            before = cpu_seconds(site.site.spawned())
            await load.play_round()
            thought += cpu_seconds(site.site.spawned()) - before
            for game in games:
                game.cancel()
            while site.site.query("SELECT 1 FROM games_game WHERE computer_due IS NOT NULL"):
                await asyncio.sleep(0.1)
    return {
        "thinking_delay": busy.delay_ms(50) / quiet.delay_ms(50),
        "thinking_cores": thought / busy.seconds,
        "paced": quiet.summary(),
        "paced_while_thinking": busy.summary(),
    }


async def watched() -> Figures:
    async with ours() as site:
        alone, seen = [await site.load(matches=1, pause=HUMAN_PAUSE / 2, games=5) for _ in range(2)]
        await alone.warm_up(WARM_UP)
        async with crowd(site.site.port, [(site.tables[-1].path, "", [])] * WATCHERS):
            await interleave([alone, seen], 3)
    return {"unwatched": alone.measure.summary(), "watched": seen.measure.summary()}


async def soak() -> Figures:
    async with ours() as site:
        load = await site.load()
        memory = {}
        await load.warm_up(WARM_UP)
        for moves in range(0, SOAK_MOVES + 1, SOAK_MOVES // 4):
            while len(load.measure.delays) < moves:
                await load.play_round()
            memory[str(moves)] = site.process.memory_info().rss / 2**20
    return {"memory_mb_after_moves": memory}


PARTS = {
    part.__name__: part
    for part in (
        sqlite,
        postgres,
        bystander,
        boards,
        variants,
        crowded,
        home_pages,
        tournament,
        club,
        one_link,
        scores_pages,
        page_weight,
        thinking,
        watched,
        soak,
        backing_up,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--json", type=Path, metavar="FILE", help="also write the figures to a file")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS), help="run only these parts")
    parser.add_argument("--against", metavar="COMMIT", help="only compare a move's cost with that commit's")
    options = parser.parse_args()
    parts: dict[str, Callable[[], Coroutine[None, None, Figures]]] = {name: PARTS[name] for name in options.only}
    if options.against:
        parts = {"against": partial(against, options.against)}
    figures: Figures = {}
    for name, part in parts.items():
        began = time.monotonic()
        found = asyncio.run(part())
        print(f"{name} ({time.monotonic() - began:.0f} s)")
        for key, value in found.items():
            text = ", ".join(f"{k} {v:.4g}" for k, v in value.items()) if isinstance(value, dict) else f"{value:.3f}"
            print(f"  {key}: {text}", flush=True)
        figures |= found
        if options.json:
            options.json.write_text(json.dumps(figures, indent=2) + "\n")


if __name__ == "__main__":
    main()
