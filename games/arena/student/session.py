"""The steps that the referee can ask for."""

import random
import reprlib
from pathlib import Path
from typing import Any

from games import classic
from games.arena.student import loading
from games.arena.student.board_contract import check_board_class
from games.arena.student.mistakes import Mistake, Place
from games.arena.student.own_game import BOARD_NAMES, PLAYER_NAMES, Sorting
from games.arena.student.watched import WatchedBoard
from games.engine import choose_cell
from games.rules import Mark

# The computer never thinks for longer than on the site, and leaves a margin.
COMPUTER_SECONDS = 1
COMPUTER_SHARE = 0.6
MOST_NOTES = 20
CHECK_THE_METHOD = "Check its spelling, and its indentation."


class Session:
    path = Path(classic.__file__)
    seconds = 0.0
    missed_line: int | None = None
    _level = ""
    _names: dict[str, Any]
    _player: object
    _number: int

    def load(self, path: str = "", level: str = "") -> None:
        self._level = level
        if path:
            self.path = Path(path)
            sorting = Sorting(loading.read(self.path))
            self.missed_line = sorting.missed_line
            self._names = vars(loading.run(sorting.kept, self.path))
            if not self._own_class(PLAYER_NAMES):
                raise Mistake(f"{self.path.name} has no class of its own called Player or player.", Place())

    def begin(self, number: int) -> None:
        self._number = number
        if made := not self._level and self._own_class(PLAYER_NAMES):
            if getattr(made, "makemove", None) is classic.Player.makemove:  # Or it would be marked for our play.
                raise Mistake(f"The player has no makemove of its own. {CHECK_THE_METHOD}", Place())
            try:
                self._player = made(number)
            except TypeError as error:
                if error.__traceback__ and error.__traceback__.tb_next:
                    raise  # From within their own __init__.
                what = f"{made.__name__}({number}) has to work, so it needs: def __init__(self, playernum)"
                raise Mistake(what, Place.of(vars(made).get("__init__"))) from None

    def call(self, method: str, rows: list[list[int]], win_length: int) -> dict[str, object]:
        board = WatchedBoard(rows, win_length, self.path)
        function = self._computer_move if self._level else getattr(self._player, method, None)
        if not callable(function):
            raise Mistake(f"The player has no method called {method}. {CHECK_THE_METHOD}", Place())
        returned, place, cell = function(board), Place.of(function), None
        if method == "makemove":
            cell = board.move_made(self._number, place)
        else:
            board.require_unchanged(method, place)
        # 1 and 0 do as well as True and False.
        plain = bool(returned) if isinstance(returned, int) and returned in (0, 1) else returned
        return {"returned": reprlib.repr(plain), "cell": cell, **place._asdict()}

    def memory(self) -> dict[str, list[str]]:
        """What the player has noted in itself. A large dict is taken for a table of positions, good in any game."""
        noted = getattr(self._player, "__dict__", {}).items()
        notes = (each for each in noted if not (isinstance(each[1], dict) and len(each[1]) > MOST_NOTES))
        return {"memory": [str(hash(repr(each))) for each in notes]}

    def check_board(self) -> dict[str, bool]:
        if made := self._own_class(BOARD_NAMES):
            check_board_class(made)
        return {"has_board": bool(made)}

    def _own_class(self, names: tuple[str, ...]) -> type | None:
        found = (self._names.get(name) for name in names)
        return next((each for each in found if isinstance(each, type) and each.__module__ != classic.__name__), None)

    def _computer_move(self, board: WatchedBoard) -> None:
        mark, seconds = list(Mark)[self._number - 1], min(COMPUTER_SECONDS, COMPUTER_SHARE * self.seconds)
        cell = choose_cell(board.given, mark, self._level, rng=random.Random(random.random()), seconds=seconds)
        board.setval(*cell, self._number)
