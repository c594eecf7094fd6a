"""A finished game as shapes, each of which says between which steps it shows. So stepping needs no rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine import Finding, Flaw
from games.presenting.looks import LOOKS, Shape
from games.presenting.looks.classic import line_path, mark_path, square_path
from games.rules import Cell, Mark, Position


class TimedShape(NamedTuple):
    shape: Shape
    first_step: int
    last_step: int


class Move(NamedTuple):
    number: int
    """As shown: from the start of the game, or of a winning line."""
    mark: Mark
    cell: Cell
    first_step: int
    last_step: int


class Drawing(NamedTuple):
    moves: list[Move]
    """Those that can be stepped through."""
    marks: list[TimedShape]
    overlays: list[TimedShape]


@dataclass(frozen=True)
class Replay:
    """The moves of a game, or those of a winning line that branches off it."""

    position: Position
    finding: Finding | None = None

    @classmethod
    def of(cls, game: Position, finding: Finding | None) -> "Replay":
        if finding is None or not finding.line:
            return cls(game)
        moves = (*game.moves[: finding.step], *finding.line)
        return cls(Position.restore(game.size, game.win_length, game.first, moves, game.variant), finding)

    @property
    def first(self) -> int:
        return self.finding.step if self.finding else 0

    @property
    def last(self) -> int:
        return len(self.position.moves)

    def nearest_step(self, asked: int | None) -> int:
        """A game opens at its end, and a winning line at its start."""
        if asked is None:
            return self.first if self.finding else self.last
        return max(self.first, min(self.last, asked))

    def drawing(self) -> Drawing:
        game = self.position
        drawing = Drawing([], [], [])
        positions = [game.rewound(step) for step in range(self.last + 1)]
        for step, ((row, column), mark) in enumerate(game.history, 1):
            until = next(
                (later for later in range(step, self.last) if not positions[later + 1].board.at(row, column)),
                self.last,
            )
            drawing.marks.append(TimedShape(Shape(f"stroke {mark}", mark_path(row, column, mark)), step, until))
            if step > self.first:
                drawing.moves.append(Move(step - self.first, mark, (row, column), step, until))
        for step, position in enumerate(positions[self.first :], self.first):
            drawing.overlays.extend(TimedShape(shape, step, step) for shape in LOOKS[game.variant].shapes(position))
        strikes = (Shape(f"strike {game.last_mover}", line_path(line)) for line in game.winning_lines)
        drawing.overlays.extend(TimedShape(shape, self.last, self.last) for shape in strikes)
        return drawing

    def captions(self) -> list[str]:
        """For each step, from the first."""
        if self.finding:
            start = _("Where the winning line starts")
            each = _("Step %(number)d of %(total)d: row %(row)d, column %(column)d")
        else:
            start = _("Before the first move")
            each = _("Move %(number)d of %(total)d: row %(row)d, column %(column)d")
        moves = self.position.moves[self.first :]
        values = ({"number": n, "row": row + 1, "column": column + 1} for n, (row, column) in enumerate(moves, 1))
        return [start, *(each % (value | {"total": len(moves)}) for value in values)]

    def advice(self, findings: tuple[Finding, ...]) -> Iterator[TimedShape]:
        """A threat shows at the step where it could be carried out, and a better cell on either side of its move."""
        for finding in (self.finding,) if self.finding else findings:
            step = finding.step
            attacker = finding.attacker
            if band := "".join(map(line_path, finding.stretches)):
                yield TimedShape(Shape(f"threat {attacker}", band), step, step + bool(self.finding))
            if finding.line and self.position.rewound(step).turn is attacker:
                yield TimedShape(Shape(f"stroke next {attacker}", mark_path(*finding.line[0], attacker)), step, step)
            if finding.better and not self.finding:
                first = finding.number if finding.flaw is Flaw.MISSED_WIN else finding.number - 1
                yield TimedShape(Shape("better", square_path(*finding.better, inset=0.06)), first, finding.number)
