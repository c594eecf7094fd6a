"""A player written in Python, run by `games.arena.student` in a process of its own."""

import json
import os
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

from games.arena.child import Gone, Restartable
from games.arena.contestant import Forfeit, Problem, number_of
from games.rules import Board, Cell, Mark

SECONDS_TO_LOAD = 5
# The process times itself, and can then name the line. This is for one that is stuck even so.
GRACE_SECONDS = 2
SECONDS_TO_START = 20
PROJECT = Path(__file__).resolve().parents[2]
# Sets are ordered by their hashes, and numerical libraries reserve memory for each thread.
ENVIRONMENT = {"PYTHONPATH": str(PROJECT), "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}


class Answer(NamedTuple):
    returned: str
    """As Python writes it."""
    cell: Cell | None
    where: str
    code: str


class Script:
    def __init__(self, source: Path | str, seconds: float) -> None:
        """`source` is a file, or one of the computer's levels."""
        folder = source.parent if isinstance(source, Path) else PROJECT
        # -P keeps a classmate's random.py from standing in for Python's own.
        command = [sys.executable, "-P", "-X", "utf8", "-m", "games.arena.student"]
        self._program = Restartable(command, folder, os.environ | ENVIRONMENT)
        self._source = {"path": str(source.absolute())} if isinstance(source, Path) else {"level": source}
        self._seconds, self._mark, self._first, self._seed = seconds, Mark.X, Mark.X, ""

    def load(self) -> None:
        if self._program.child is None:
            try:
                self._program.start()
            except OSError as error:
                raise Forfeit(Problem(f"Python could not be started: {error.strerror}.")) from None
            try:
                self._ask("load", max(SECONDS_TO_LOAD, self._seconds), SECONDS_TO_START, **self._source)
            except Forfeit:
                self._program.stop()
                raise

    def begin(self, board: Board, mark: Mark, seed: str, first: Mark = Mark.X) -> None:
        self.load()
        self._mark, self._first, self._seed = mark, first, seed
        self._ask("begin", max(SECONDS_TO_LOAD, self._seconds), number=number_of(mark, first))

    def move(self, board: Board) -> Cell:
        cell = self.call("makemove", board).cell
        assert cell, "With a free cell, taking none is a forfeit."
        return cell

    def call(self, method: str, board: Board) -> Answer:
        """Call one of the player's methods. Only `makemove` may change the board, and only by one mark."""
        rows = [[number_of(mark, self._first) for mark in row] for row in board.grid]
        try:
            reply = self._ask("call", self._seconds, method=method, rows=rows, win_length=board.win_length)
        except Forfeit as forfeit:
            raise Forfeit(forfeit.problem._replace(board=board, mark=self._mark, first=self._first)) from None
        return Answer(reply["returned"], reply["cell"] and tuple(reply["cell"]), reply["where"], reply["code"])

    def memory(self) -> set[str]:
        """A fingerprint of each thing that the player has noted."""
        return set(self._ask("memory", SECONDS_TO_LOAD)["memory"])

    def check_board_class(self) -> bool:
        """Return whether the file has one. Raise Forfeit if that is wrong."""
        self.load()
        return bool(self._ask("check_board", SECONDS_TO_LOAD)["has_board"])

    def close(self) -> None:
        self._program.close()

    def _ask(self, step: str, seconds: float, grace: float = GRACE_SECONDS, **arguments: object) -> Any:
        try:
            if (child := self._program.child) is None:
                raise Gone
            child.send(json.dumps({"step": step, "seconds": seconds, "seed": self._seed, "arguments": arguments}))
            reply = json.loads(child.receive(time.monotonic() + seconds + grace))
        except TimeoutError:
            reply = {"problem": [f"It took more than {seconds:g} s, in a single step."], "is_spoiled": True}
        except (Gone, ValueError):
            reply = {"problem": ["It made Python itself stop, without an answer."], "is_spoiled": True}
        if reply.get("is_spoiled"):
            self._program.stop()
        if "problem" in reply:
            raise Forfeit(Problem(*reply["problem"]))
        return reply
