"""Running an engine that speaks the Gomocup protocol. It writes a cell as "column,row"."""

import re
import time
from collections.abc import Sequence
from pathlib import Path

from games.arena.child import Gone, Restartable
from games.arena.contestant import ArenaFailure, Forfeit, Problem, is_shortage
from games.rules import Board, Cell, Mark

PREFIX = "pbrain-"
WIN_LENGTH = 5
PLAYS_FOR_FIVE = "A Gomocup engine plays for five in a row, as with size 15 and win length 5."
SECONDS_TO_START = 10
# An engine is told its limit and aims to use all of it, so it gets a little more.
GRACE_SECONDS = 1
MEMORY_BYTES = 350 * 2**20
NO_LIMIT = 2**31 - 1
SUGGESTION = "SUGGEST"


class Engine:
    def __init__(self, command: Sequence[str], seconds: float, folder: Path = Path()) -> None:
        self._program, self._seconds = Restartable(command, folder), seconds
        self._mark = Mark.X
        self._known: Board | None = None

    def begin(self, board: Board, mark: Mark, seed: str = "", first: Mark = Mark.X) -> None:
        # A new process, since an engine need not understand RESTART.
        self._program.stop(last_word="END")
        try:
            self._program.start()
        except OSError as error:
            if is_shortage(error):
                raise ArenaFailure(f"An engine could not be started: {error.strerror}.") from None
            raise Forfeit(Problem(f"It could not be started: {error.strerror}.")) from None
        self._mark, self._known = mark, None
        if not (answer := self._ask([f"START {board.size}"], SECONDS_TO_START)).upper().startswith("OK"):
            raise Forfeit(Problem(f"It would not play on a board of size {board.size}, and said {answer[:80]!r}."))

    def move(self, board: Board) -> Cell:
        answer = self._ask(self._describe(board), self._seconds + GRACE_SECONDS)
        if answer.upper().startswith(SUGGESTION) and (cell := _cell_in(answer[len(SUGGESTION) :])):
            # It has not yet moved. It waits to be told to, and then says where it did.
            answer = self._ask([f"PLAY {cell[1]},{cell[0]}"], self._seconds + GRACE_SECONDS)
        cell = _cell_in(answer)
        if not cell or cell not in board.cells(None):
            what = f"It answered {answer[:80]!r}, which is not a free cell."
            raise Forfeit(Problem(what, board=board, mark=self._mark))
        self._known = board.place(*cell, self._mark)
        return cell

    def close(self) -> None:
        self._program.close(last_word="END")

    def _describe(self, board: Board) -> list[str]:
        if self._known:
            changed = list(board.differences(self._known))
            if len(changed) == 1 and self._known.at(*changed[0]) is None:
                return [f"TURN {changed[0][1]},{changed[0][0]}"]
            self.begin(board, self._mark)  # A mark has gone, which TURN cannot say.
        limits = {"timeout_turn": round(1000 * self._seconds), "timeout_match": 0, "time_left": NO_LIMIT}
        told = [f"INFO {key} {value}" for key, value in (limits | {"max_memory": MEMORY_BYTES, "rule": 0}).items()]
        sides = {1: self._mark, 2: self._mark.other}
        marks = [f"{column},{row},{field}" for field, mark in sides.items() for row, column in board.cells(mark)]
        return [*told, "BOARD", *marks, "DONE"] if marks else [*told, "BEGIN"]

    def _ask(self, lines: list[str], seconds: float) -> str:
        child, by = self._program.child, time.monotonic() + seconds
        try:
            if child is None:
                raise Gone
            for line in lines:
                child.send(line)
            while not (answer := child.receive(by)) or answer.upper().startswith(("MESSAGE", "DEBUG")):
                pass
        except (TimeoutError, Gone) as error:
            self._program.stop()
            what = "It stopped without an answer." if isinstance(error, Gone) else f"It took more than {seconds:g} s."
            raise Forfeit(Problem(what)) from None
        return answer


def _cell_in(text: str) -> Cell | None:
    numbers = re.fullmatch(r" *(\d{1,3}) *, *(\d{1,3})", text)
    return (int(numbers[2]), int(numbers[1])) if numbers else None
