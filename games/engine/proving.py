"""Choosing a move with the solvers, cheapest proof first."""

from contextlib import suppress

from games.engine.deadline import Deadline, OutOfTime
from games.engine.solver import NarrowSolver, Needs, Solver, after, needs_of
from games.engine.tally import ME, THEM, Tally

WIDTHS = (2, 4, 7)


def quick_win(tally: Tally, moves: list[int], deadline: Deadline) -> int | None:
    """A move that wins, if one is easy to find. Showing that a move does not win costs far more."""
    replies = _replies(tally, moves)
    with suppress(OutOfTime):
        for width in WIDTHS:
            solver = NarrowSolver(deadline, width)
            for cell in moves:
                if solver.is_lost(*replies[cell]):
                    return cell
    return None


def solve(tally: Tally, moves: list[int], deadline: Deadline) -> int | None:
    """The first of `moves` that wins, else the first that holds. Out of time, the first that seems to; or None."""
    replies, solver, narrow = _replies(tally, moves), Solver(deadline), NarrowSolver(deadline, WIDTHS[1])
    choice = None
    with suppress(OutOfTime):
        for cell in moves:
            if narrow.can_win(*replies[cell]):
                continue
            choice = cell
            if not solver.can_win(*replies[cell]):
                if solver.can_win(needs_of(tally, ME), needs_of(tally, THEM)):
                    return next(cell for cell in moves if solver.is_lost(*replies[cell]))
                break
            choice = None
    return choice


def _replies(tally: Tally, moves: list[int]) -> dict[int, tuple[Needs, Needs]]:
    """What the other side, to move, and this side would need after each move."""
    mine, theirs = needs_of(tally, ME), needs_of(tally, THEM)
    return {cell: after(1 << cell, mine, theirs)[::-1] for cell in moves}
