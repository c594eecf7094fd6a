"""Seeded starts for games on 15×15, so that a match is more than one game played many times."""

import random

from games.rules import Position

SIZE, LENGTH = 15, 5


def opening(seed: int) -> Position:
    """Return three to six marks, scattered over a 7×7 patch that may lie anywhere on the board."""
    rng, position = random.Random(seed), Position(SIZE, LENGTH)
    top, left = rng.randrange(SIZE - 6), rng.randrange(SIZE - 6)
    for cell in rng.sample(range(49), rng.randint(3, 6)):
        position = position.play(top + cell // 7, left + cell % 7)
    return position
