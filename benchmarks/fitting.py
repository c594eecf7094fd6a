"""Improves the weights of `games.engine.patterns`, in place, from games that the engine plays against itself.

A scene's worth is fitted to how its game ended and what the search made of it, and a cell's appeal to the move that
the search chose. Each round plays with the weights of the one before.
"""

import argparse
import json
import math
import multiprocessing
import random
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeVar

from benchmarks.openings import opening
from games.engine.deadline import Deadline
from games.engine.patterns import weights
from games.engine.patterns.scene import Scene
from games.engine.patterns.search import DECIDED, Search
from games.engine.patterns.shapes import FIVE, FORK

Feature = tuple[int, int]
"""A plane, and a code in it."""
Table = dict[Feature, float]
T = TypeVar("T")

# Matches against other engines use seeds below this.
FIRST_SEED = 1_000_000
LONGEST_GAME = 90
TRUST_IN_RESULT = 0.35
APPEAL_PER_LOGIT = 10
SIGNS = (weights.THREAT_SCALE, -weights.THREAT_SCALE, 1, -1)
TEMPO = (-1, 0)


class Judged(NamedTuple):
    counts: Table
    chance: float
    """Of the side to move winning."""


class Chosen(NamedTuple):
    cells: list[list[Feature]]
    """The features of each likely move. The first was played."""


def self_play(seconds: float, seed: int) -> tuple[list[Judged], list[Chosen]]:
    position = opening(seed)
    scene, scored, chosen = Scene.of(position.board, position.turn), [], []
    result = 0.5  # For side 0.
    for _ in range(LONGEST_GAME):
        if FIVE in scene.theirs:
            scene = scene.play(scene.theirs.find(FIVE))
            continue
        search = Search(Deadline(seconds))
        cell = search.best_move(scene, list(scene.free_cells()))
        if FORK not in scene.theirs + scene.mine and search.score > -DECIDED:
            scored.append((scene, search.score))
            chosen.append(_choice(scene, cell))
        if search.score >= DECIDED:
            result = 1 - scene.side
            break
        scene = scene.play(cell)
    return [_judged(scene, score, abs(scene.side - result)) for scene, score in scored], chosen


def _judged(scene: Scene, score: int, result: float) -> Judged:
    counts: Table = {TEMPO: 1}
    for index, plane in enumerate(weights.planes_of(scene)):
        counts |= {(index, code): SIGNS[index] * count for code, count in Counter(plane).items() if code}
    return Judged(counts, TRUST_IN_RESULT * result + (1 - TRUST_IN_RESULT) * _chance(score))


def _choice(scene: Scene, played: int) -> Chosen:
    planes = list(enumerate(weights.planes_of(scene)))
    cells = [played, *(cell for cell in weights.likely_moves(scene) if cell != played)]
    return Chosen([[(index, plane[cell]) for index, plane in planes if plane[cell]] for cell in cells])


def _chance(score: float) -> float:
    return (1 + math.tanh(score / weights.SURE / 2)) / 2


def worth_slope(table: Table, example: Judged) -> Table:
    error = _chance(sum([table[feature] * count for feature, count in example.counts.items()])) - example.chance
    return {feature: error * count for feature, count in example.counts.items()}


def appeal_slope(table: Table, example: Chosen) -> Table:
    odds = [math.exp(sum([table[feature] for feature in cell]) / APPEAL_PER_LOGIT) for cell in example.cells]
    total, slope = sum(odds), dict.fromkeys(example.cells[0], -1.0)
    for cell, each in zip(example.cells, odds, strict=True):
        for feature in cell:
            slope[feature] = slope.get(feature, 0) + each / total
    return slope


def descend(
    table: Table, examples: Sequence[T], slope: Callable[[Table, T], Table], passes: int, limits: tuple[int, int]
) -> None:
    """Improve the weights by AdaGrad, which moves those of rare features as readily as those of common ones."""
    rng, squares, (least, most) = random.Random(0), dict.fromkeys(table, 1.0), limits
    for _ in range(passes):
        for example in rng.sample(examples, len(examples)):
            for feature, value in slope(table, example).items():
                squares[feature] += value * value
                moved = table[feature] - most / 60 * value / math.sqrt(squares[feature])
                table[feature] = moved if feature == TEMPO else min(most, max(least, moved))


def _read(planes: weights.Weights) -> Table:
    return {(index, int(code)): value for index, plane in enumerate(planes) for code, value in plane.items()}


def _written(table: Table) -> weights.Weights:
    return [{str(code): round(table[at, code]) for at, code in sorted(table) if at == index} for index in range(4)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--games", type=int, default=600, help="in each round")
    parser.add_argument("--seconds", type=float, default=0.03, help="for each move")
    parser.add_argument("--seed", type=int, default=0)
    options, fitted = parser.parse_args(), json.loads(weights.FILE.read_text())
    worth, appeal = _read(fitted["worth"]) | {TEMPO: fitted["tempo"]}, _read(fitted["appeal"])
    judged: list[Judged] = []
    chosen: list[Chosen] = []
    for number in range(options.rounds):
        first = FIRST_SEED * (1 + options.seed) + number * options.games
        # New processes, which read the new weights.
        with multiprocessing.get_context("spawn").Pool() as pool:
            games = pool.map(partial(self_play, options.seconds), range(first, first + options.games), 10)
        judged += [example for examples, _ in games for example in examples]
        chosen += [example for _, examples in games for example in examples]
        descend(worth, judged, worth_slope, 12, (0, 255))
        descend(appeal, chosen[-12_000:], appeal_slope, 2, (1, weights.MOST_APPEAL))
        fitted = {"tempo": round(worth[TEMPO]), "worth": _written(worth), "appeal": _written(appeal)}
        weights.FILE.write_text(json.dumps(fitted) + "\n")
        print(f"Round {number + 1}: fitted to {len(judged):,} scenes", flush=True)


if __name__ == "__main__":
    main()
