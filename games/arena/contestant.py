"""What the arena asks of any program that plays, and the ways in which that can go wrong."""

import errno
from textwrap import indent
from typing import NamedTuple, Protocol

from games.rules import Board, Cell, Mark
from games.text import printable

LONGEST_MESSAGE = 400
SHORTAGES = {errno.EMFILE, errno.ENFILE, errno.EAGAIN, errno.ENOMEM, errno.ENOSPC}


def number_of(mark: Mark | None, first: Mark = Mark.X) -> int:
    """Return 1 for whoever moves first, since many a player works out whose turn it is by counting marks."""
    return (None, first, first.other).index(mark)


class Problem(NamedTuple):
    """Something that a player did wrong, for its author to act on."""

    what: str
    where: str = ""
    """As in "line 12 of ana.py"."""
    code: str = ""
    board: Board | None = None
    mark: Mark | None = None
    first: Mark = Mark.X

    def __str__(self) -> str:
        return printable(f"{self.where}: {self.what}" if self.where else self.what)[:LONGEST_MESSAGE]

    def in_full(self) -> str:
        lines = [str(self)]
        if self.code:
            lines.append(f"    {printable(self.code)[:LONGEST_MESSAGE]}")
        if self.board and self.mark:
            lines += [
                f"It was player {number_of(self.mark, self.first)} ({self.mark}), on this board:",
                indent(str(self.board), "    "),
            ]
        return "\n".join(lines)


class Forfeit(Exception):
    """A problem that loses a player the game."""

    def __init__(self, problem: Problem) -> None:
        super().__init__(problem)
        self.problem = problem


class ArenaFailure(Exception):
    """Something went wrong that is no player's doing, and so must cost no player a game."""


def is_shortage(error: Exception) -> bool:
    """Return whether this machine has run out of open files, processes, memory or disk."""
    return isinstance(error, OSError) and error.errno in SHORTAGES


class Contestant(Protocol):
    """Another program, which can be asked for a move."""

    def begin(self, board: Board, mark: Mark, seed: str, first: Mark = Mark.X) -> None:
        """Get ready for a new game on such a board, or raise Forfeit."""

    def move(self, board: Board) -> Cell:
        """Return a free cell, or raise Forfeit. After that, another game can still begin."""

    def close(self) -> None:
        """Leave nothing running, for good. Any thread may call it."""
