"""What a review of a finished game can say. It is all plain enough to store as JSON.

A *step* is a position of the game, named by how many moves have been played.
"""

from enum import StrEnum, auto
from typing import Any, NamedTuple

from games.rules import Cell, Mark, Position
from games.rules.board import Line


class Flaw(StrEnum):
    LOSING_MOVE = auto()
    """The other side had a forced win after this move, and at every step from then on."""
    MISSED_WIN = auto()
    FORCED_WIN = auto()
    """No flaw: its player could win against any defence from the first move, and never let that go."""
    LOOKS_WEAK = auto()
    """An estimate."""


class Threat(StrEnum):
    """What the first move of a winning line makes."""

    WIN = auto()
    OPEN_FOUR = auto()
    FORK = auto()
    FOUR_AND_THREE = auto()
    DOUBLE_THREE = auto()
    SINGLE = auto()
    BLOCK = auto()
    QUIET = auto()
    OTHER = auto()
    """In a variant, which has no fours and threes."""


class Finding(NamedTuple):
    number: int
    """Which move, counted from 1."""
    mark: Mark
    flaw: Flaw
    better: Cell | None
    is_certain: bool = True
    """A forced win is always proved. This says whether the lack of one is: after `better`, or after a missed win."""
    line: tuple[Cell, ...] = ()
    """One way that the forced win could go, from `step` to the end. Empty if there was no time to find one."""
    threat: Threat = Threat.OTHER
    stretches: tuple[Line, ...] = ()
    """Where the first threat of that win would make its lines."""

    @classmethod
    def at(cls, game: Position, index: int, flaw: Flaw, better: Cell | None, *, is_certain: bool = True) -> "Finding":
        return cls(index + 1, game.history[index][1], flaw, better, is_certain)

    @classmethod
    def from_data(cls, data: list[Any]) -> "Finding":
        number, mark, flaw, better, is_certain, line, threat, stretches = data
        cells = _cells(line), Threat(threat), tuple(map(_cells, stretches))
        return cls(number, Mark(mark), Flaw(flaw), better and tuple(better), is_certain, *cells)

    @property
    def step(self) -> int:
        """Where the forced win begins."""
        return self.number if self.flaw is Flaw.LOSING_MOVE else self.number - 1

    @property
    def shown_at(self) -> int:
        """The step that has its move on the board."""
        return 0 if self.flaw is Flaw.FORCED_WIN else self.number

    @property
    def attacker(self) -> Mark:
        return self.mark.other if self.flaw is Flaw.LOSING_MOVE else self.mark


class Review(NamedTuple):
    findings: tuple[Finding, ...]
    forced: tuple[Mark | None, ...]
    """For each step, who was proved to have a forced win."""
    searched_from: int
    """The first step that there was time to search."""
    solved_from: int
    """From this step on, whoever had a forced win is known for certain."""

    @classmethod
    def from_data(cls, data: list[Any]) -> "Review":
        findings, forced, *reach = data
        return cls(tuple(map(Finding.from_data, findings)), tuple(mark and Mark(mark) for mark in forced), *reach)

    @property
    def is_exact(self) -> bool:
        return not self.solved_from

    @property
    def turning_point(self) -> Finding | None:
        return next((each for each in self.findings if each.flaw in (Flaw.LOSING_MOVE, Flaw.FORCED_WIN)), None)

    @property
    def main_finding(self) -> Finding | None:
        """The turning point, or else the last win that was surely missed."""
        missed = [each for each in self.findings if each.flaw is Flaw.MISSED_WIN and each.is_certain]
        return self.turning_point or (missed[-1] if missed else None)

    def mistake_at(self, step: int) -> Finding | None:
        """Return a finding against the move that led to a step."""
        return next((each for each in self.findings if each.flaw is not Flaw.FORCED_WIN and each.number == step), None)


def _cells(data: list[list[int]]) -> tuple[Cell, ...]:
    return tuple((row, column) for row, column in data)
