"""`make bench-engine`: each level against the one below it, and how long "best" takes to move."""

import argparse
import random
import time
from collections import Counter
from itertools import pairwise

from games.engine import LEVELS, choose_move
from games.rules import Mark, Position


def play(position: Position, levels: dict[Mark, str], rng: random.Random) -> tuple[Mark | None, float]:
    """The winner, and the longest that X thought."""
    slowest = 0.0
    while not position.is_over:
        began = time.perf_counter()
        move = choose_move(position, levels[position.turn], rng=rng)
        if position.turn is Mark.X:
            slowest = max(slowest, time.perf_counter() - began)
        position = position.play(*move)
    return position.winner, slowest


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small", type=int, default=1000, help="games a pair on 3×3 and 4×4")
    parser.add_argument("--large", type=int, default=20, help="games a pair on 15×15")
    options = parser.parse_args()
    for size, length, games in ((3, 3, options.small), (4, 4, options.small), (15, 5, options.large)):
        for weaker, stronger in pairwise(LEVELS) if games else ():
            levels, firsts = {Mark.X: stronger, Mark.O: weaker}, list(Mark)
            played = [
                play(Position(size, length, firsts[seed % 2]), levels, random.Random(seed)) for seed in range(games)
            ]
            results = Counter(winner for winner, _ in played)
            print(
                f"{size}×{size} {stronger} against {weaker}: {results[Mark.X]} won, {results[None]} tied, "
                f"{results[Mark.O]} lost, {(results[Mark.X] + results[None] / 2) / games:.0%} of the points; "
                f"slowest move {1000 * max(slowest for _, slowest in played):.0f} ms",
                flush=True,
            )


if __name__ == "__main__":
    main()
