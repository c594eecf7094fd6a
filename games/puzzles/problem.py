"""What a puzzle and a lesson's exercise have in common: a position for X to play, and a verdict on every move.

A *path* is X's own moves so far, as letters. O's replies follow from it, so it names a position.
"""

import random
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple, Protocol

from games.engine import choose_move
from games.rules import Cell, Mark, Position
from games.rules.notation import decode_moves, encode_moves

SOLVER = Mark.X
LONGEST_HINTED_SIDE = 3
MOST_HINTED_CELLS = 6
# No level but `best` comes near this, and nor does that on 3×3, which is all that it is asked about.
AMPLE_SECONDS = 60


class Verdict(NamedTuple):
    is_right: bool
    reply: Cell | None
    """O's answer, if there is one to show."""


class Problem(Protocol):
    @property
    def id(self) -> str: ...

    @property
    def start(self) -> Position: ...

    def right_moves(self, path: str) -> list[Cell]:
        """Return the moves that are right after a path that is. There are none once the problem is solved."""

    def judge(self, path: str, cell: Cell) -> Verdict:
        """Judge a legal move that leaves the game on, or a right one."""


@dataclass(frozen=True)
class Line:
    """A problem, as it stands after some moves. Only the last of them can be wrong."""

    problem: Problem
    position: Position
    path: str = ""
    is_right: bool = True

    @classmethod
    def along(cls, problem: Problem, path: str) -> "Line":
        """Follow a path for as far as it can be. A later version may answer its moves in another way."""
        line = cls(problem, problem.start)
        for cell in decode_moves(path):
            if not line.right_moves or cell not in line.position.legal_moves:
                break
            line = line.after(cell)
        return line

    def after(self, cell: Cell) -> "Line":
        """Return the line with one more move of X's, and O's reply."""
        position = self.position.play(*cell)
        path = self.path + encode_moves([cell])
        if position.is_over:
            return Line(self.problem, position, path, is_right=cell in self.right_moves)
        verdict = self.problem.judge(self.path, cell)
        if verdict.reply:
            position = position.play(*verdict.reply)
        return Line(self.problem, position, path, verdict.is_right)

    @property
    def right_moves(self) -> list[Cell]:
        return self.problem.right_moves(self.path) if self.is_right else []

    @property
    def is_solved(self) -> bool:
        return self.is_right and not self.right_moves

    @property
    def moves_made(self) -> int:
        return len(self.path) // 2

    @property
    def last_move(self) -> Cell | None:
        return next(decode_moves(self.path[-2:]), None)

    @property
    def last_reply(self) -> Cell | None:
        has_reply = self.path and self.position.last_mover is not SOLVER
        return self.position.moves[-1] if has_reply else None

    def area(self) -> list[Cell]:
        """Return the playable cells of a small patch that has a right move, which may lie anywhere in it."""
        row, column = self.right_moves[0]
        playable = set(self.position.legal_moves)
        patches = [
            [cell for cell in product(rows, columns) if cell in playable]
            for rows in _spans_with(row)
            for columns in _spans_with(column)
        ]
        wanted = max(2, min(MOST_HINTED_CELLS, len(playable) // 2))
        narrower = [patch for patch in patches if len(patch) < len(playable)] or patches
        random.Random(self.problem.id + self.path).shuffle(narrower)
        return min(narrower, key=lambda patch: (len(patch) == 1, abs(len(patch) - wanted)))


def seeded_move(position: Position, level: str, rng: random.Random) -> Cell:
    """Ask the computer for a move that depends on `rng` alone, and not on how fast the machine is."""
    return choose_move(position, level, rng=rng, seconds=AMPLE_SECONDS)


def _spans_with(number: int) -> list[range]:
    """Return every short run of rows, or of columns, that has this one."""
    lengths = range(1, LONGEST_HINTED_SIDE + 1)
    return [range(first, first + length) for length in lengths for first in range(number - length + 1, number + 1)]
