"""The steps that the referee can ask for."""

import ast
import random
import reprlib
from pathlib import Path

from games import classic
from games.arena.student.board_contract import check_board_class
from games.arena.student.loading import BOARD_NAMES, PLAYER_NAMES, StudentModule
from games.arena.student.mistakes import Mistake, Place, Work
from games.arena.student.watched import WatchedBoard
from games.engine import choose_cell
from games.rules import Mark

# The computer never thinks for longer than on the site, and leaves a margin.
COMPUTER_SECONDS = 1
COMPUTER_SHARE = 0.6
MOST_NOTES = 20
CHECK_THE_METHOD = "Check its spelling, and its indentation."


class Session:
    work = Work(Path(classic.__file__), Path(classic.__file__))
    seconds = 0.0
    _level = ""
    _module: StudentModule
    _player: object
    _number: int

    def greet(self) -> None:
        """Do nothing, which shows that this process works."""

    def be_computer(self, level: str) -> None:
        self._level = level

    def load(self, path: str, home: str, classmates: list[str]) -> dict[str, object]:
        """Run the file down to its player's class, and return where its other statements are."""
        self.work = Work(Path(path), Path(home), frozenset(map(Path(path).with_name, classmates)))
        module = self._module = StudentModule(self.work.file, self.work.home)
        module.run(module.statements[: module.needed])
        rest = [[index, *self._place_of(each)] for index, each in enumerate(module.statements)][module.needed :]
        return {"rest": rest, "guards": list(map(self._place_of, module.guards))}

    def run(self, index: int) -> None:
        self._module.run([self._module.statements[index]])

    def find_player(self) -> None:
        self._module.restore_classes()
        if self._module.own_class(PLAYER_NAMES):
            return
        what = f"{self.work.file.name} has no class of its own called Player or player."
        if others := self._module.would_be_players():
            place = Place.at(str(self.work.file), others[0].lineno)
            raise Mistake(f"{what} Should {others[0].name} be called Player?", place)
        raise Mistake(what, Place())

    def begin(self, number: int) -> None:
        self._number = number
        if made := not self._level and self._module.own_class(PLAYER_NAMES):
            if getattr(made, "makemove", None) in (None, classic.Player.makemove):  # Ours would be marked as theirs.
                raise Mistake(f"The player has no makemove of its own. {CHECK_THE_METHOD}", Place())
            try:
                self._player = made(number)
            except TypeError as error:
                if error.__traceback__ and error.__traceback__.tb_next:
                    raise  # From within their own __init__.
                what = f"{made.__name__}({number}) has to work, so it needs: def __init__(self, playernum)"
                raise Mistake(what, Place.of(vars(made).get("__init__"))) from None

    def call(self, method: str, rows: list[list[int]], win_length: int) -> dict[str, object]:
        board = WatchedBoard(rows, win_length, self.work)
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
        """Return what the player has noted in itself. A large dict is taken for a table that is good in any game."""
        noted = getattr(self._player, "__dict__", {}).items()
        notes = (each for each in noted if not (isinstance(each[1], dict) and len(each[1]) > MOST_NOTES))
        return {"memory": [str(hash(repr(each))) for each in notes]}

    def check_board(self) -> dict[str, bool]:
        if made := self._module.own_class(BOARD_NAMES):
            check_board_class(made)
        return {"has_board": bool(made)}

    def _place_of(self, statement: ast.stmt) -> list[object]:
        return [statement.lineno, *Place.at(str(self.work.file), statement.lineno)]

    def _computer_move(self, board: WatchedBoard) -> None:
        mark, seconds = list(Mark)[self._number - 1], min(COMPUTER_SECONDS, COMPUTER_SHARE * self.seconds)
        cell = choose_cell(board.given, mark, self._level, rng=random.Random(random.random()), seconds=seconds)
        board.setval(*cell, self._number)
