"""Whether a student's own Board does what the manual says of ours."""

import io
from contextlib import redirect_stdout
from itertools import product
from typing import Any

from games.arena.student.mistakes import Mistake, Place

CELLS = list(product(range(3), range(3)))
OFF_THE_BOARD = [(3, 0), (0, 3), (-1, 0), (0, -1), (3, 3)]


def check_board_class(made: type) -> None:
    """Raise a Mistake at the first thing that is wrong."""
    for name in ("getval", "setval", "print"):
        if not callable(getattr(made, name, None)):
            raise Mistake(f"Its {made.__name__} class has no method called {name}.", Place())
    for (row, column), number in product(CELLS, (1, 2)):
        board = made()
        _expect_marks(board, {}, "on a new board")
        _expect(board, "setval", (row, column, number), number, "for a free cell")
        marks = {(row, column): number}
        _expect_marks(board, marks, f"after setval({row}, {column}, {number})")
        for again in (1, 2):
            _expect(board, "setval", (row, column, again), -1, "for a cell that is taken")
        _expect_marks(board, marks, "after a setval on a cell that was taken")
    for cell in OFF_THE_BOARD:
        _expect(board, "getval", cell, -1, "off the board")
        _expect(board, "setval", (*cell, 1), -1, "off the board")
    for number in (0, 3, -1):
        _expect(board, "setval", (0, 0, number), -1, "for a number other than 1 or 2")
    _expect_marks(board, marks, "after a setval that was refused")
    _check_extras(board, marks)
    with redirect_stdout(io.StringIO()) as printed:
        board.print()
    if not printed.getvalue().strip():
        raise Mistake("Its board's print() printed nothing.", Place.of(board.print))


def _check_extras(board: Any, marks: dict[tuple[int, int], int]) -> None:
    """Check `free_cells` and `copy`, which a board need not have."""
    if hasattr(board, "free_cells") and sorted(map(tuple, board.free_cells())) != [c for c in CELLS if c not in marks]:
        raise Mistake(
            "Its board's free_cells() is not the (row, column) of each free cell.", Place.of(board.free_cells)
        )
    if hasattr(board, "copy"):
        _expect_marks(board.copy(), marks, "on a copy")
        board.copy().setval(0, 0, 1)
        _expect_marks(board, marks, "after a move on a copy")


def _expect_marks(board: Any, marks: dict[tuple[int, int], int], when: str) -> None:
    for cell in CELLS:
        _expect(board, "getval", cell, marks.get(cell, 0), when)


def _expect(board: Any, name: str, arguments: tuple[int, ...], wanted: int, when: str) -> None:
    method = getattr(board, name)
    if (got := method(*arguments)) != wanted:
        raise Mistake(
            f"Its board's {name}{arguments} returned {got!r} {when}, and should return {wanted}.", Place.of(method)
        )
