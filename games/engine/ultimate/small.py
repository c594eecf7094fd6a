"""What is known of a small board. A board is a number: the first player's nine bits, below the second player's."""

from functools import cache
from typing import NamedTuple

from games.engine.noughts import BITS, CELLS_IN, FULL, HAS_LINE

# In estimating who will win a small board, how far each side is trusted to pick its best cell there.
CHOOSINESS = 0.4


class Option(NamedTuple):
    """One move in a small board, as its player sees it."""

    cell: int
    board: int
    own_gain: float
    other_gain: float
    wins: bool


@cache
def chances(board: int) -> tuple[float, float]:
    """Return how likely each side is to win it, if either is as likely as the other to play there next."""
    first, second = board & FULL, board >> 9
    if HAS_LINE[first] or HAS_LINE[second] or first | second == FULL:
        return float(HAS_LINE[first]), float(HAS_LINE[second])
    free, one, two = CELLS_IN[FULL ^ first ^ second], 0.0, 0.0
    for shift, pick in ((0, max), (9, min)):
        afterwards = [chances(board | BITS[cell] << shift) for cell in free]
        ones, twos = zip(*afterwards, strict=True)
        _, best_one, best_two = pick([(a - b, a, b) for a, b in afterwards])
        one += CHOOSINESS * best_one + (1 - CHOOSINESS) * sum(ones) / len(free)
        two += CHOOSINESS * best_two + (1 - CHOOSINESS) * sum(twos) / len(free)
    return one / 2, two / 2


class Options(dict[int, list[Option]]):
    """One side's moves in each board, worked out when first needed. A board that is won or full has none."""

    def __init__(self, side: int) -> None:
        self._side = side

    def __missing__(self, board: int) -> list[Option]:
        first, second, side = board & FULL, board >> 9, self._side
        options, before = [], chances(board)
        for cell in [] if HAS_LINE[first] or HAS_LINE[second] else CELLS_IN[FULL ^ first ^ second]:
            after = board | BITS[cell] << 9 * side
            own, other = (chances(after)[each] - before[each] for each in (side, 1 - side))
            options.append(Option(cell, after, own, other, HAS_LINE[after >> 9 * side & FULL]))
        self[board] = options
        return options


class BestOptions(dict[int, Option | None]):
    def __init__(self, options: Options) -> None:
        self._options = options

    def __missing__(self, board: int) -> Option | None:
        self[board] = max(self._options[board], key=lambda each: each.own_gain - each.other_gain, default=None)
        return self[board]


OPTIONS = (Options(0), Options(1))
BEST_OPTIONS = (BestOptions(OPTIONS[0]), BestOptions(OPTIONS[1]))
