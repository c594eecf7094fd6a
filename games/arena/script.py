"""A player written in Python, run by `games.arena.student` in a process of its own."""

import json
import os
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from games.arena.child import Gone, Restartable
from games.arena.contestant import ArenaFailure, Forfeit, Problem, number_of
from games.rules import Board, Cell, Mark

SECONDS_TO_LOAD = 10
# For all the tries that it takes to find which statements have to be skipped, as a multiple of the above.
TIMES_TO_SETTLE = 6
# A file that has loaded once gets this much longer, so that a busy machine never makes it another player.
TIMES_TO_LOAD_AGAIN = 3
# The process times itself, and can then name the line. This is for one that is stuck even so.
GRACE_SECONDS = 2
SECONDS_TO_START = 20
GUARDED = "What is under this line was skipped, as it is whenever a file is imported."
SOURCE_FOLDERS = ("src", "source", "lib", "app")
PROJECT = Path(__file__).resolve().parents[2]
# Sets are ordered by their hashes, and numerical libraries reserve memory for each thread.
ENVIRONMENT = {"PYTHONPATH": str(PROJECT), "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}


class Answer(NamedTuple):
    returned: str
    """As Python writes it."""
    cell: Cell | None
    where: str
    code: str


@dataclass
class PlayerFile:
    """A student's file, with what its first loading found out, so that every process has the same player."""

    path: Path
    home: Path
    """The highest folder that its imports may start from."""
    classmates: list[Path] = field(default_factory=list)
    """Other students' files beside it, whose lines it must never be shown."""
    is_settled: bool = False
    """Whether it has loaded once."""
    skipped: set[int] = field(default_factory=set)
    """The statements that would never finish, by their place in the file."""
    unfinished: dict[int, Problem] = field(default_factory=dict)
    """Why each statement that was skipped or cut short was, by its line."""
    guards: dict[int, Problem] = field(default_factory=dict)
    """Each `if __name__ == "__main__":`, by its line."""

    @property
    def notes(self) -> list[Problem]:
        return [note for _, note in sorted((self.guards | self.unfinished).items())]


def project_of(folder: Path) -> Path:
    """Return the folder itself, or for `src` or a package the one that it is part of."""
    while folder.name and (folder.name in SOURCE_FOLDERS or (folder / "__init__.py").exists()):
        folder = folder.parent
    return folder


class Script:
    def __init__(self, source: PlayerFile | str, seconds: float) -> None:
        """Prepare to run a file, or one of the computer's levels."""
        folder = source.path.parent if isinstance(source, PlayerFile) else PROJECT
        # -P keeps a classmate's random.py from standing in for Python's own.
        command = [sys.executable, "-P", "-X", "utf8", "-m", "games.arena.student"]
        self._program = Restartable(command, folder, os.environ | ENVIRONMENT)
        self._source = source
        self._seconds = seconds
        self._seconds_to_load = max(SECONDS_TO_LOAD, seconds)
        self._mark = self._first = Mark.X
        self._seed = ""

    def load(self) -> None:
        """Have a process with the player in it. A statement that takes the process with it is left out of the next."""
        by = time.monotonic() + TIMES_TO_SETTLE * self._seconds_to_load
        try:
            while self._program.child is None:
                self._start()
                if isinstance(self._source, PlayerFile):
                    self._run_file(self._source, by)
                else:
                    self._ask("be_computer", self._seconds_to_load, level=self._source)
        except Forfeit:
            self._program.stop()
            raise

    def begin(self, board: Board, mark: Mark, seed: str, first: Mark = Mark.X) -> None:
        self.load()
        self._mark, self._first, self._seed = mark, first, seed
        self._ask("begin", self._seconds_to_load, number=number_of(mark, first))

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
        """Return a fingerprint of each thing that the player has noted."""
        return set(self._ask("memory", SECONDS_TO_LOAD)["memory"])

    def check_board_class(self) -> bool:
        """Return whether the file has one. Raise Forfeit if that is wrong."""
        self.load()
        return bool(self._ask("check_board", SECONDS_TO_LOAD)["has_board"])

    def close(self) -> None:
        self._program.close()

    def _start(self) -> None:
        """Start Python. None of the student's code has run yet, so nothing here can be their fault."""
        try:
            self._program.start()
            self._seed = ""  # So that a file that draws lots as it loads draws the same in every process.
            self._ask("greet", SECONDS_TO_START)
        except OSError as error:
            raise ArenaFailure(f"Python could not be started: {error.strerror}.") from None
        except Forfeit:
            raise ArenaFailure("Python was started, and did not answer.") from None

    def _run_file(self, file: PlayerFile, by: float) -> None:
        """Run it down to its player's class, and then each further statement that can finish."""
        seconds = self._seconds_to_load * (TIMES_TO_LOAD_AGAIN if file.is_settled else 1)
        classmates = [each.name for each in file.classmates]
        reply = self._ask("load", seconds, path=str(file.path), home=str(file.home), classmates=classmates)
        file.guards = {line: Problem(GUARDED, where, code) for line, where, code in reply["guards"]}
        for index, line, where, code in reply["rest"]:
            if index in file.skipped:
                continue
            try:
                self._ask("run", seconds, index=index)
            except Forfeit as forfeit:
                has_ended = self._program.child is None
                if has_ended and (file.is_settled or time.monotonic() > by):
                    raise
                file.unfinished.setdefault(line, Problem(_why_skipped(forfeit.problem, where), where, code))
                if has_ended:
                    file.skipped.add(index)
                    return
        self._ask("find_player", seconds)
        file.is_settled = True

    def _ask(self, step: str, seconds: float, **arguments: object) -> Any:
        try:
            if (child := self._program.child) is None:
                raise Gone
            child.send(json.dumps({"step": step, "seconds": seconds, "seed": self._seed, "arguments": arguments}))
            reply = json.loads(child.receive(time.monotonic() + seconds + GRACE_SECONDS))
        except TimeoutError:
            reply = {"problem": [f"It took more than {seconds:g} s, in a single step."], "is_spoiled": True}
        except (Gone, ValueError):
            reply = {"problem": ["It made Python itself stop, without an answer."], "is_spoiled": True}
        if reply.get("is_spoiled"):
            self._program.stop()
        if "problem" in reply:
            raise Forfeit(Problem(*reply["problem"]))
        return reply


def _why_skipped(problem: Problem, where: str) -> str:
    inside = f" at {problem.where}" if problem.where not in ("", where) else ""
    return f"This line was skipped, since it stopped{inside}: {problem.what}"
