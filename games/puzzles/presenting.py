"""A line, as the match's own board draws it."""

from dataclasses import dataclass
from enum import StrEnum, auto
from functools import cached_property

from games.presenting import fragments
from games.presenting.board import RenderedBoard, draw
from games.presenting.looks import LOOKS, Shape
from games.presenting.looks.classic import line_path
from games.puzzles.models import Attempt, Hint, Outcome
from games.puzzles.problem import Line
from games.rules import Cell, Position
from games.rules.board import stretches


class Phase(StrEnum):
    PLAYING = auto()
    MISSED = auto()
    SHOWING = auto()
    SOLVED = auto()


@dataclass(frozen=True)
class Scene:
    """An attempt, with the line that it has reached."""

    attempt: Attempt
    line: Line

    @cached_property
    def phase(self) -> Phase:
        if self.attempt.shows_solution:
            return Phase.SHOWING
        if self.line.is_solved:
            return Phase.SOLVED
        return Phase.PLAYING if self.line.is_right else Phase.MISSED

    @property
    def is_a_solve(self) -> bool:
        """Whether the board is solved, by someone who had not seen the solution."""
        return self.phase == Phase.SOLVED and self.attempt.outcome == Outcome.SOLVED

    @cached_property
    def hinted(self) -> list[Cell]:
        if self.phase != Phase.PLAYING or self.attempt.hint == Hint.NONE:
            return []
        return self.line.area() if self.attempt.hint == Hint.AREA else self.line.right_moves[:1]

    @property
    def leads(self) -> str:
        position = self.line.position
        return LOOKS[position.variant].lead_letters(position) if self.phase == Phase.PLAYING else ""

    def drawn(self, *, with_threats: bool) -> RenderedBoard:
        line = self.line
        position = line.position
        board = draw(position, has_signs=not position.is_over)
        emphasis = dict.fromkeys(self.hinted, "hint")
        if line.last_move:
            emphasis[line.last_move] = "final" if line.is_right else "final missed"
        if line.last_reply:
            emphasis[line.last_reply] = "last reply"
        board = board._replace(emphasis=board.emphasis | emphasis)
        if with_threats and self.phase != Phase.PLAYING and not position.is_over:
            return board._replace(overlay=fragments.overlay(position.size, _threats(position)))
        return board


def _threats(position: Position) -> list[Shape]:
    """Return a band along each line that lacks one mark."""
    bands = []
    for stretch in stretches(position.size, position.win_length):
        marks = [mark for cell in stretch if (mark := position.board.at(*cell))]
        if len(marks) == len(stretch) - 1 and len(set(marks)) == 1:
            bands.append(Shape(f"threat {marks[0]}", line_path(stretch)))
    return bands
