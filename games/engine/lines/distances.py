"""How soon each move of the classic game wins or loses. The solver says whether it does."""

from itertools import count

from games.engine.deadline import Deadline, OutOfTime
from games.engine.lines.counted import CountedBoard
from games.engine.lines.proving import replies_to
from games.engine.lines.solver import Needs, Solver, after, is_hopeless, is_within_reach, sensible_moves, single_cells
from games.rules import Cell, Position


def distances(position: Position, deadline: Deadline) -> dict[Cell, int]:
    counted = CountedBoard(position.board, position.turn)
    if not is_within_reach(counted):
        raise OutOfTime
    race = Race(deadline)
    replies = replies_to(counted, counted.free_cells())
    return {divmod(cell, position.size): race.distance(*needs) for cell, needs in replies.items()}


class Race:
    """Finds the quickest forced win. Every method counts the winner's own moves, and may raise OutOfTime."""

    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        self._solver = Solver(deadline)
        self._known: dict[tuple[Needs, Needs, int], bool] = {}

    def distance(self, mover: Needs, other: Needs) -> int:
        """Return the distance of the move by which `other` left these needs."""
        if self._solver.is_lost(mover, other):
            return 1 + 2 * next(moves for moves in count() if self.is_lost_within(mover, other, moves))
        if self._solver.can_win(mover, other):
            return -2 * next(moves for moves in count(1) if self.wins_within(mover, other, moves))
        return 0

    def wins_within(self, mover: Needs, other: Needs, moves: int) -> bool:
        mover = _within(mover, moves)
        if single_cells(mover):
            return True
        if is_hopeless(mover):
            return False
        other = _within(other, moves - 1)
        if moves == 2:
            return _can_fork(mover, other)
        if (mover, other, moves) not in self._known:
            self._deadline.check()
            replies = (after(cell, mover, other)[::-1] for cell in sensible_moves(mover, other))
            self._known[mover, other, moves] = any(self.is_lost_within(*needs, moves - 1) for needs in replies)
        return self._known[mover, other, moves]

    def is_lost_within(self, mover: Needs, other: Needs, moves: int) -> bool:
        if 0 in other:
            return True
        other = _within(other, moves)
        if single_cells(mover):
            return False
        # A mark never harms its owner. So what would not win against a pass wins against no move.
        if not self.wins_within(other, mover, moves):
            return False
        replies = (after(cell, mover, other)[::-1] for cell in sensible_moves(mover, other))
        return all(self.wins_within(*needs, moves) for needs in replies)


def _can_fork(pairs: Needs, other: Needs) -> bool:
    """Return whether one cell is in two of the mover's needs, and leaves the other side no win at once."""
    seen = forks = 0
    for pair in pairs:
        forks |= seen & pair
        seen |= pair
    threats = single_cells(other)
    if threats:
        return threats.bit_count() == 1 and bool(forks & threats)
    return bool(forks)


def _within(needs: Needs, moves: int) -> Needs:
    """Drop the lines that cannot be completed in this many moves."""
    return frozenset([need for need in needs if need.bit_count() <= moves])
