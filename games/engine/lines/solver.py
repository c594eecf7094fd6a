"""Exact answers, for boards with few enough places left to make a line.

A side's *needs* are the stretches still open to it, each as a bit mask of the cells that it lacks.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from games.engine.deadline import Deadline
from games.engine.lines.counted import CountedBoard

Needs = frozenset[int]

MAX_NEEDS = 40
MAX_REMEMBERED = 200_000
NARROW_WIDTH = 8


def needs_of(counted: CountedBoard, side: int) -> Needs:
    masks = (
        sum(1 << cell for cell in cells if counted.is_free[cell])
        for cells, blockers in zip(counted.cells_of, counted.counts[1 - side], strict=True)
        if not blockers
    )
    # A line that is already complete needs nothing, and is no longer played for.
    return frozenset(masks) - {0}


def is_within_reach(counted: CountedBoard) -> bool:
    return all(counts.count(0) <= MAX_NEEDS for counts in counted.counts)


def after(cell: int, mover: Needs, other: Needs) -> tuple[Needs, Needs]:
    """Return both sides' needs once the mover has taken a cell, given as a bit."""
    return _taken(mover, cell), _blocked(other, cell)


class Solver:
    """Every method raises OutOfTime once the deadline has passed. What it has learned by then is kept."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self._wins: dict[tuple[Needs, Needs], bool] = {}
        self._blockable: dict[Needs, bool] = {}

    def can_win(self, mover: Needs, other: Needs) -> bool:
        """Return whether the side to move can force a line."""
        if single_cells(mover):
            return True
        known = self._wins.get((mover, other))
        if known is None:
            self.deadline.check()
            known = any(self.is_lost(*after(cell, mover, other)[::-1]) for cell in self._attacks(mover, other))
            if len(self._wins) >= MAX_REMEMBERED:
                self._wins.clear()
            self._wins[mover, other] = known
        return known

    def is_lost(self, mover: Needs, other: Needs) -> bool:
        """Return whether the other side can force a line, whatever the side to move does."""
        if 0 in other:
            return True
        if single_cells(mover) or not other:
            return False
        return all(self.can_win(*after(cell, mover, other)[::-1]) for cell in sensible_moves(mover, other))

    def _attacks(self, mover: Needs, other: Needs) -> list[int]:
        if self._can_be_blocked(mover):
            return []
        # Wins come sooner from building one's own lines than from blocking the other's.
        moves = sensible_moves(mover, other)
        return sorted(moves, key=lambda cell: -chances_through(cell, mover))

    def _can_be_blocked(self, needs: Needs) -> bool:
        """Return True only if pure blocking stops a side that is to move. That is far cheaper than the real game."""
        known = self._blockable.get(needs)
        if known is None:
            self.deadline.check()
            known = self._try_blocking(needs)
            if len(self._blockable) >= MAX_REMEMBERED:
                self._blockable.clear()
            self._blockable[needs] = known
        return known

    def _try_blocking(self, needs: Needs) -> bool:
        if single_cells(needs):
            return False
        if is_hopeless(needs):
            return True
        if (unpaired := _without_pairs(needs)) != needs:
            return self._can_be_blocked(unpaired)
        for cell in _by_urgency(needs):
            grown = _taken(needs, cell)
            blocks = list(_bits(single_cells(grown))) or _by_urgency(grown)[:2]
            if not any(self._can_be_blocked(_blocked(grown, block)) for block in blocks):
                return False
        return True


class NarrowSolver(Solver):
    """Tries every defence but only the likeliest attacks. A win that it finds is proved; it may miss some."""

    def _attacks(self, mover: Needs, other: Needs) -> list[int]:
        if is_hopeless(mover):
            return []
        return sensible_moves(mover, other) if single_cells(other) else _by_urgency(mover)[:NARROW_WIDTH]


def chances_through(cell: int, needs: Needs) -> float:
    """Return how many of the lines through a cell, given as a bit, random play would be expected to complete."""
    return _chances([need for need in needs if need & cell])


def _chances(needs: Iterable[int]) -> float:
    return sum([0.5 ** need.bit_count() for need in needs])


def is_hopeless(needs: Needs) -> bool:
    """Return whether a greedy blocker wins.

    By Erdős and Selfridge, it does while the chances add up to under a half.
    """
    return _chances(needs) < 0.5


def _taken(needs: Needs, cell: int) -> Needs:
    return frozenset([need & ~cell for need in needs])


def _blocked(needs: Needs, cell: int) -> Needs:
    return frozenset([need for need in needs if not need & cell])


def single_cells(needs: Needs) -> int:
    return sum([need for need in needs if not need & (need - 1)])


def _bits(mask: int) -> Iterator[int]:
    while mask:
        yield (bit := mask & -mask)
        mask ^= bit


def sensible_moves(mover: Needs, other: Needs) -> list[int]:
    if blocks := single_cells(other):
        return [blocks & -blocks]
    return _by_urgency(mover | other)


def _by_urgency(needs: Needs) -> list[int]:
    """Return the cells that matter, most urgent first, less any whose every need also holds a cell already listed."""
    urgency: dict[int, float] = defaultdict(float)
    companions: dict[int, int] = {}
    for need in needs:
        chance = 0.5 ** need.bit_count()
        rest = need
        while rest:
            cell = rest & -rest
            rest ^= cell
            urgency[cell] += chance
            companions[cell] = companions.get(cell, need) & need
    cells = []
    listed = 0
    for cell in sorted(urgency, key=urgency.__getitem__, reverse=True):
        if not companions[cell] & listed:
            cells.append(cell)
            listed |= cell
    return cells


def _without_pairs(needs: Needs) -> Needs:
    """Drop each need that a blocker can hold by pairing: two cells that are only ever needed together."""
    companions: dict[int, int] = {}
    for need in needs:
        rest = need
        while rest:
            cell = rest & -rest
            rest ^= cell
            companions[cell] = companions.get(cell, need) & need
    seen = set()
    paired = 0
    for cell, together in companions.items():
        if together in seen:
            paired |= cell
        seen.add(together)
    return _blocked(needs, paired) if paired else needs
