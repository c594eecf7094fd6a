"""The two kinds of Problem that lessons are made of."""

import random
from abc import ABC, abstractmethod
from dataclasses import KW_ONLY, dataclass
from functools import cache
from typing import TYPE_CHECKING

from games.engine import appraise
from games.puzzles.problem import AMPLE_SECONDS, SOLVER, Verdict, seeded_move
from games.rules import Cell, Position
from games.rules.notation import decode_moves

if TYPE_CHECKING:
    from django.utils.functional import _StrOrPromise as Words


def x_to_play_after(moves: str, variant: str = "classic") -> Position:
    """Return the game of these moves in which it is now X's turn."""
    cells = list(decode_moves(moves))
    empty = Position(variant=variant)
    first = SOLVER.other if len(cells) % 2 else SOLVER
    return Position.restore(empty.size, empty.win_length, first, cells, variant)


@dataclass(frozen=True)
class Exercise(ABC):
    id: str
    start: Position
    _: KW_ONLY
    task: "Words"
    when_right: "Words"
    when_wrong: "Words"

    @abstractmethod
    def right_moves(self, path: str) -> list[Cell]: ...

    @abstractmethod
    def judge(self, path: str, cell: Cell) -> Verdict: ...


@dataclass(frozen=True)
class OneMove(Exercise):
    """A position with one move to find."""

    answers: str
    """Every right move, as letters."""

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
    """Ask `best` about 3×3, which takes it milliseconds. It must answer a path in the same way on every worker."""
    return seeded_move(position, "best", random.Random(str(position.moves)))


@cache
def _holding_moves(position: Position) -> list[Cell]:
    if position.is_over:
        return []
    return [cell for cell, distance in appraise(position, seconds=AMPLE_SECONDS).distances.items() if distance >= 0]
