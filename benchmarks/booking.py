"""Writes the book of `games.engine.lines.book`, with the solver and no time limit. It takes a few minutes."""

import json
from itertools import permutations

from games.engine.deadline import Deadline
from games.engine.lines import book
from games.engine.lines.counted import ME, THEM, CountedBoard
from games.engine.lines.proving import easiest_first, replies_to
from games.engine.lines.solver import Solver, needs_of
from games.rules import Position


def main() -> None:
    empty = Position(book.SIZE, book.LENGTH)
    solver = Solver(Deadline(float("inf")))
    entries = []
    for mine, theirs in sorted({min(book.images(*pair)) for pair in permutations(empty.legal_moves, 2)}):
        position = empty.play(*mine).play(*theirs)
        counted = CountedBoard(position.board, position.turn)
        if solver.can_win(needs_of(counted, ME), needs_of(counted, THEM)):
            replies = replies_to(counted, easiest_first(counted, counted.free_cells()))
            win = next(cell for cell, needs in replies.items() if solver.is_lost(*needs))
            entries.append([mine, theirs, divmod(win, book.SIZE)])
    book.FILE.write_text(json.dumps(entries) + "\n")


if __name__ == "__main__":
    main()
