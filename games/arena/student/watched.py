"""The board that a player is handed, which knows what was done to it and from where."""

import sys
import traceback
from typing import Any, NamedTuple

from games import rules
from games.arena.student.mistakes import Mistake, Place, Work
from games.classic import Board
from games.rules import Cell, Mark

MARKS = (None, Mark.X, Mark.O)
MOST_CALLS_KEPT = 1000


class Setting(NamedTuple):
    row: Any
    column: Any
    number: Any
    has_worked: bool
    place: Place


class WatchedBoard(Board):
    def __init__(self, rows: list[list[int]], win_length: int, work: Work) -> None:
        super().__init__(len(rows), win_length)
        self.given = self._board = rules.Board(tuple(tuple(MARKS[each] for each in row) for row in rows), win_length)
        self._work = work
        self._expected = self.given
        self._settings: list[Setting] = []

    def __copy__(self) -> Board:
        plain = Board(self.size, self.win_length)
        plain._board = self._board
        return plain

    def __deepcopy__(self, memo: object) -> Board:
        return self.__copy__()

    def setval(self, r: int, c: int, newval: int) -> int:
        is_intact, answer = self._board is self._expected, super().setval(r, c, newval)
        if is_intact:
            self._expected = self._board
        if answer != -1 or len(self._settings) < MOST_CALLS_KEPT:
            place = Place.among(traceback.walk_stack(sys._getframe()), self._work)
            self._settings.append(Setting(r, c, newval, answer != -1, place))
        return answer

    def move_made(self, number: int, method: Place) -> Cell | None:
        """Return the one cell that was taken, or None if there was none to take."""
        made = self._marks_made(method)
        if len(made) > 1:
            advice = "Return as soon as one is taken. setval cannot undo, so try moves on board.copy()."
            raise Mistake(f"makemove took {len(made)} cells, not one. {advice}", made[1].place)
        if made and made[0].number != number:
            raise Mistake(f"It put a {made[0].number} in a cell, but its own number is {number}.", made[0].place)
        if made:
            return int(made[0].row), int(made[0].column)
        if self.given.is_full:
            return None
        if self._settings:
            raise Mistake(f"makemove took no cell: {self._why_not(self._settings[-1])}.", self._settings[-1].place)
        raise Mistake("makemove took no cell. It has to call board.setval(row, column, number) once.", method)

    def require_unchanged(self, name: str, method: Place) -> None:
        if made := self._marks_made(method):
            raise Mistake(f"{name} changed the board, and may only look at it.", made[0].place)

    def _marks_made(self, method: Place) -> list[Setting]:
        now = [getattr(self, name, None) for name in ("_board", "size", "win_length")]
        if now != [self._expected, self._expected.size, self._expected.win_length]:
            raise Mistake("It tampered with the board. Only board.setval may change it.", method, spoils=True)
        return [each for each in self._settings if each.has_worked]

    def _why_not(self, setting: Setting) -> str:
        row, column, number, _, _ = setting
        call = f"setval({row!r}, {column!r}, {number!r}) did nothing, because"
        if number not in (1, 2):
            return f"{call} only 1 or 2 can go in a cell"
        if self.getval(row, column) == -1:
            return f"{call} that is off the board. Rows and columns are whole numbers from 0 to {self.size - 1}"
        return f"{call} that cell is already taken"
