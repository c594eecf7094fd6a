"""Each level against the one below it, and how long "best" takes to move."""

import random
import time
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from games.engine import LEVELS, choose_move
from games.rules import Mark, Position

# How each starts, and the option that says how many games.
BOARDS = {
    "3x3": (partial(Position, 3), "small"),
    "4x4": (partial(Position, 4), "small"),
    "15x15": (partial(Position, 15, 5), "large"),
    "vanishing": (partial(Position, variant="vanishing"), "small"),
    "misere": (partial(Position, variant="misere"), "small"),
    "ultimate": (partial(Position, variant="ultimate"), "ultimate"),
}


def play(position: Position, levels: dict[Mark, str], rng: random.Random) -> tuple[Mark | None, float]:
    """Return the winner, and the longest that X thought."""
    slowest = 0.0
    while not position.is_over:
        began = time.perf_counter()
        move = choose_move(position, levels[position.turn], rng=rng)
        if position.turn is Mark.X:
            slowest = max(slowest, time.perf_counter() - began)
        position = position.play(*move)
    return position.winner, slowest


def climb(name: str, games: int) -> Iterator[str]:
    empty, _ = BOARDS[name]
    for weaker, stronger in pairwise(LEVELS) if games else ():
        levels, firsts = {Mark.X: stronger, Mark.O: weaker}, list(Mark)
        played = [play(empty(first=firsts[seed % 2]), levels, random.Random(seed)) for seed in range(games)]
        results = Counter(winner for winner, _ in played)
        yield (
            f"{name} {stronger} against {weaker}: {results[Mark.X]} won, {results[None]} tied, "
            f"{results[Mark.O]} lost, {(results[Mark.X] + results[None] / 2) / games:.0%} of the points; "
            f"slowest move {1000 * max(slowest for _, slowest in played):.0f} ms"
        )
