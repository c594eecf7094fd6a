"""What a review of a finished game can say."""

from enum import Enum, auto
from typing import NamedTuple

from games.rules import Cell, Mark, Position


class Flaw(Enum):
    LOSING_MOVE = auto()
    """The game could be held before this move, and never again after it."""
    MISSED_WIN = auto()
    MISSED_BLOCK = auto()
    FORCED_WIN = auto()
    """No flaw: from this move on, its player could win against any defence."""
    LOOKS_WEAK = auto()
    """An estimate. Each of the others is proved."""


class Finding(NamedTuple):
    number: int
    """Which move, counted from 1."""
    mark: Mark
    flaw: Flaw
    played: Cell
    better: Cell

    @classmethod
    def at(cls, game: Position, index: int, flaw: Flaw, better: Cell) -> "Finding":
        played, mark = game.history[index]
        return cls(index + 1, mark, flaw, played, better)


class Review(NamedTuple):
    findings: tuple[Finding, ...]
    is_exact: bool
    """Whether every position that mattered was settled."""
