"""How "best" does on 15×15 against a Gomocup engine. Each opening is played from both sides."""

import math
import multiprocessing
import statistics
import time
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from typing import NamedTuple

from benchmarks.openings import opening
from games.arena.contestant import Forfeit
from games.arena.gomocup import Engine
from games.engine import choose_move
from games.rules import Mark


class Result(NamedTuple):
    points: float
    slowest: float
    forfeit: str = ""


def play(command: Sequence[str], seconds: float, seed: int, ours: Mark) -> Result:
    position, slowest = opening(seed), 0.0
    with closing(Engine(command, seconds)) as theirs:
        try:
            theirs.begin(position.board, ours.other)
            while not position.is_over:
                began = time.perf_counter()
                if position.turn is ours:
                    position = position.play(*choose_move(position, "best", seconds=seconds))
                    slowest = max(slowest, time.perf_counter() - began)
                else:
                    position = position.play(*theirs.move(position.board))
        except Forfeit as forfeit:
            return Result(0, slowest, str(forfeit))
    return Result({ours: 1, None: 0.5}.get(position.winner, 0), slowest)


def spar(command: Sequence[str], seconds: float, seeds: range) -> str:
    with multiprocessing.Pool() as pool:
        results = pool.starmap(partial(play, command, seconds), [(seed, mark) for seed in seeds for mark in Mark], 1)
    # A forfeit says nothing of who plays better.
    points = [result.points for result in results if not result.forfeit]
    forfeits = [result.forfeit for result in results if result.forfeit]
    lines = [f"{len(forfeits)} games were left out, since the other engine failed: {forfeits[0]}"] if forfeits else []
    if points:
        error = statistics.pstdev(points) / math.sqrt(len(points))
        lines.append(
            f"best, at {seconds:g} s a move: {points.count(1)} won, {points.count(0.5)} tied, {points.count(0)} lost, "
            f"{statistics.mean(points):.0%} of the points (standard error {error:.0%}); "
            f"slowest move {1000 * max(result.slowest for result in results):.0f} ms"
        )
    return "\n".join(lines)
