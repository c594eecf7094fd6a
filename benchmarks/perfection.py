"""How often "best", in its one second, errs on 5×5 with four in a row. The judge is the solver, given all it needs."""

import random
from collections import Counter
from collections.abc import Iterator

from games.engine import choose_move
from games.engine.deadline import Deadline
from games.engine.lines.counted import ME, THEM, CountedBoard
from games.engine.lines.solver import Solver, needs_of
from games.rules import Position


def outcome(solver: Solver, position: Position) -> int:
    """Return 1, 0 or -1 for the side to move, with perfect play."""
    if position.is_over:
        return -1 if position.winner else 0
    counted = CountedBoard(position.board, position.turn)
    needs = needs_of(counted, ME), needs_of(counted, THEM)
    return 1 if solver.can_win(*needs) else -solver.is_lost(*needs)


def count_errors(count: int) -> Iterator[str]:
    rng = random.Random(1)
    solver = Solver(Deadline(float("inf")))
    for marks in range(7):
        thrown_away: Counter[int] = Counter()
        for _ in range(count):
            position = Position(5, 4)
            for cell in rng.sample(list(position.board.cells(None)), marks):
                position = position.play(*cell)
            played = position.play(*choose_move(position, "best", rng=rng))
            possible = outcome(solver, position)
            thrown_away[possible] += -outcome(solver, played) < possible
        yield f"5×5 with {marks} marks: of {count} moves, {thrown_away[1]} lost a win and {thrown_away[0]} a tie"
