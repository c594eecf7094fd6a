"""The two kinds of Problem that lessons are made of."""

import random
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

from games.engine import appraise, choose_move
from games.puzzles.problem import SOLVER, Verdict
from games.rules import Cell, Position
from games.rules.notation import decode_moves

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Words

# The engine is asked only about the classic 3×3, which takes it milliseconds. It must never settle for an estimate.
AMPLE_SECONDS = 60


def position_after(moves: str, variant: str = "classic") -> Position:
    """Return the game of these moves in which it is now X's turn."""
    cells = list(decode_moves(moves))
    empty = Position(variant=variant)
    first = SOLVER.other if len(cells) % 2 else SOLVER
    return Position.restore(empty.size, empty.win_length, first, cells, variant)


@dataclass(frozen=True)
class Exercise:
    """A position with one move to find."""

    id: str
    start: Position
    answers: str
    """Every right move, as letters."""
    task: "Words"
    when_right: "Words"
    when_wrong: "Words"

    def right_moves(self, path: str) -> list[Cell]:
        return [] if path else list(decode_moves(self.answers))

    def judge(self, path: str, cell: Cell) -> Verdict:
        if cell in self.right_moves(path):
            return Verdict(True, None)
        played = self.start.play(*cell)
        if played.variant == "classic":
            return Verdict(False, _best_reply(played))
        wins = (reply for reply in played.legal_moves if played.play(*reply).winner is SOLVER.other)
        return Verdict(False, next(wins, None))


@dataclass(frozen=True)
class WholeGame(Exercise):
    """A game against `best`, in which every move that keeps the tie is right."""

    def right_moves(self, path: str) -> list[Cell]:
        return _holding_moves(self._position_at(path))

    def judge(self, path: str, cell: Cell) -> Verdict:
        position = self._position_at(path)
        return Verdict(cell in _holding_moves(position), _best_reply(position.play(*cell)))

    def _position_at(self, path: str) -> Position:
        position = self.start
        for cell in decode_moves(path):
            position = position.play(*cell)
            if not position.is_over:
                position = position.play(*_best_reply(position))
        return position


@cache
def _best_reply(position: Position) -> Cell:
    """Ask `best`, which must answer a path in the same way on every worker."""
    return choose_move(position, "best", rng=random.Random(str(position.moves)), seconds=AMPLE_SECONDS)


@cache
def _holding_moves(position: Position) -> list[Cell]:
    if position.is_over:
        return []
    return [cell for cell, distance in appraise(position, seconds=AMPLE_SECONDS).distances.items() if distance >= 0]
