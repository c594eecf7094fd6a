"""Choosing a move with the solvers, cheapest proof first."""

from contextlib import suppress

from games.engine.deadline import Deadline, OutOfTime
from games.engine.lines.counted import ME, THEM, CountedBoard
from games.engine.lines.solver import NarrowSolver, Needs, Solver, after, chances_through, needs_of


def easiest_first(counted: CountedBoard, moves: list[int]) -> list[int]:
    """Return the order in which a move that wins or holds tends to turn up soonest."""
    mine = needs_of(counted, ME)
    theirs = needs_of(counted, THEM)
    return sorted(moves, key=lambda cell: -chances_through(1 << cell, mine) - chances_through(1 << cell, theirs))


def quick_win(counted: CountedBoard, moves: list[int], deadline: Deadline) -> int | None:
    """Return a move that wins, if one is easy to find. Showing that a move does not win costs far more."""
    replies = replies_to(counted, moves)
    solver = NarrowSolver(deadline)
    with suppress(OutOfTime):
        return next((cell for cell in moves if solver.is_lost(*replies[cell])), None)
    return None


def solve(counted: CountedBoard, moves: list[int], deadline: Deadline) -> int | None:
    """Return the first of `moves` that wins, else the first that holds.

    Out of time, the first that seems to; or None.
    """
    replies = replies_to(counted, moves)
    solver = Solver(deadline)
    narrow = NarrowSolver(deadline)
    choice = None
    with suppress(OutOfTime):
        for cell in moves:
            if narrow.can_win(*replies[cell]):
                continue
            choice = cell
            if not solver.can_win(*replies[cell]):
                if solver.can_win(needs_of(counted, ME), needs_of(counted, THEM)):
                    return next(cell for cell in moves if solver.is_lost(*replies[cell]))
                break
            choice = None
    return choice


def replies_to(counted: CountedBoard, moves: list[int]) -> dict[int, tuple[Needs, Needs]]:
    """Return what the other side, to move, and this side would need after each move."""
    mine = needs_of(counted, ME)
    theirs = needs_of(counted, THEM)
    return {cell: after(1 << cell, mine, theirs)[::-1] for cell in moves}
