"""What a mark would make in a cell, along one line and then along all four.

The names come from five in a row, and hold for any length: a *four* lacks one mark, a *three* two, and a *two*
three. A shape is *open* if it has room at both ends. A *fork* leaves two cells that would each win.
"""

from enum import IntEnum
from functools import lru_cache
from itertools import combinations_with_replacement


class Shape(IntEnum):
    NOTHING = 0
    TWO = 1
    OPEN_TWO = 2
    THREE = 3
    OPEN_THREE = 4
    FOUR = 5
    OPEN_FOUR = 6
    FIVE = 7


# Each shape has two codes, chosen so that a cell's four add up within a byte, and the sum still says what it has.
# The forcing sum counts fives, winning cells and open threes. The building sum counts the lesser shapes.
FORCING_CODES = (0, 0, 0, 0, 1, 5, 10, 50)
BUILDING_CODES = (0, 1, 5, 21, 55, 55, 55, 55)
COMBINATIONS = list(combinations_with_replacement(Shape, 4))

# The threat that a mark would make, over all four lines. These are plain numbers, for the search's inner loops.
QUIET, THREE, DOUBLE_THREE, FOUR, FOUR_AND_THREE, FORK, FIVE = range(7)


def _threat(forcing: int) -> int:
    fours, threes = divmod(forcing, FORCING_CODES[Shape.FOUR])
    if forcing >= FORCING_CODES[Shape.FIVE]:
        return FIVE
    if fours:
        return FORK if fours > 1 else FOUR_AND_THREE if threes else FOUR
    return min(threes, DOUBLE_THREE)


THREAT_OF = bytes(map(_threat, range(256)))
"""For `bytes.translate`: the threat that each forcing sum stands for."""

CROSSING_THREES = frozenset(
    sum(BUILDING_CODES[shape] for shape in shapes) for shapes in COMBINATIONS if sorted(shapes)[-2] >= Shape.THREE
)
"""The building sums of cells that make a three or more along two lines."""


@lru_cache(maxsize=20_000)
def codes_along(run: bytes, length: int) -> tuple[bytes, bytes]:
    """Return the forcing and building codes of each cell in a run that the other side has no mark in.

    0 is a free cell.
    """
    shapes = [Shape.NOTHING] * len(run)
    winning_cells: list[set[int]] = [set() for _ in run]
    for start in range(len(run) - length + 1):
        free = [cell for cell in range(start, start + length) if not run[cell]]
        has_room = start + length < len(run) and not run[start] and not run[start + length]
        for cell in free if len(free) <= 4 else ():
            if len(free) == 2:
                winning_cells[cell].update(other for other in free if other != cell)
                is_open = len(winning_cells[cell]) > 1
            else:
                is_open = len(free) > 2 and has_room and cell != start
            shapes[cell] = max(shapes[cell], Shape(Shape.FIVE - 2 * (len(free) - 1) + is_open))
    return bytes(FORCING_CODES[shape] for shape in shapes), bytes(BUILDING_CODES[shape] for shape in shapes)
