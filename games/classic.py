"""Two small classes for people who are learning to program.

A cell holds 0 while it is free, 1 for X and 2 for O. Rows and columns count from 0.
"""

import copy
import random
from typing import Self

from games import rules
from games.engine import LEVELS, choose_cell
from games.rules import Mark

_MARKS = {1: Mark.X, 2: Mark.O}
_NUMBERS = {None: 0, Mark.X: 1, Mark.O: 2}


class Board:
    def __init__(self, size: int = 3, win_length: int | None = None) -> None:
        """Make an empty board. `win_length` marks in a row win; by default, a whole row."""
        self._board = rules.Board.empty(size, win_length)
        self.size, self.win_length = self._board.size, self._board.win_length

    def __str__(self) -> str:
        return str(self._board)

    def print(self) -> None:
        """Write the board to standard output."""
        print(self)

    def getval(self, r: int, c: int) -> int:
        """Return 0, 1 or 2, or -1 if the cell is off the board."""
        is_cell = isinstance(r, int) and isinstance(c, int) and self._board.contains(r, c)
        return _NUMBERS[self._board.at(r, c)] if is_cell else -1

    def setval(self, r: int, c: int, newval: int) -> int:
        """Put 1 or 2 in a free cell and return it. Otherwise change nothing and return -1."""
        if newval not in (1, 2) or self.getval(r, c) != 0:
            return -1
        self._board = self._board.place(r, c, _MARKS[newval])
        return newval

    def free_cells(self) -> list[tuple[int, int]]:
        """Return the row and column of each free cell, row by row."""
        return list(self._board.cells(None))

    def copy(self) -> Self:
        """Return a board with the same marks, to try moves on."""
        return copy.copy(self)


class Player:
    def __init__(self, playernum: int, level: str = "best") -> None:
        """Make a computer player: 1 plays X, and 2 plays O. `level` is "easy", "medium", "hard" or "best"."""
        if playernum not in (1, 2):
            raise ValueError(f"The player number must be 1 or 2, not {playernum!r}.")
        if level not in LEVELS:
            raise ValueError(f"The level must be one of {', '.join(LEVELS)}, not {level!r}.")
        self.playernum = playernum
        self.level = level

    def makemove(self, board: Board) -> bool:
        """Take one free cell and return True, or return False if there is none."""
        if board._board.is_full:
            return False
        rng = random.Random(random.random())  # So that `random.seed` makes a game repeat.
        board.setval(*choose_cell(board._board, _MARKS[self.playernum], self.level, rng=rng), self.playernum)
        return True

    def has_won(self, board: Board) -> bool:
        return board._board.has_line(_MARKS[self.playernum])

    def has_lost(self, board: Board) -> bool:
        return board._board.has_line(_MARKS[self.playernum].other)
