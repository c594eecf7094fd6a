"""A finished game as marks and shapes, each of which says between which steps it shows. So stepping needs no rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine import Finding
from games.presenting.cells import row_and_column
from games.presenting.looks import LOOKS, Shape
from games.presenting.looks.classic import line_path, mark_path, square_path
from games.rules import Cell, Mark, Position
from games.rules.notation import encode_moves


class TimedShape(NamedTuple):
    shape: Shape
    first_step: int
    last_step: int


class Move(NamedTuple):
    number: int
    """As shown: from the start of the game, or of a line. Those before a line have none above zero."""
    mark: Mark
    cell: Cell
    first_step: int
    last_step: int


class Drawing(NamedTuple):
    moves: list[Move]
    overlays: list[TimedShape]

    @property
    def numbered(self) -> list[Move]:
        return [move for move in self.moves if move.number > 0]


@dataclass(frozen=True)
class Replay:
    """The moves of a game, or those of a line that branches off it: a finding's winning line, or the reader's own."""

    position: Position
    start: int = 0
    """The step at which a line leaves the game."""
    finding: Finding | None = None
    is_explored: bool = False
    """Whether the line is the reader's own. It is shown at its end only."""

    @classmethod
    def of(cls, game: Position, finding: Finding | None) -> "Replay":
        if finding is None or not finding.line:
            return cls(game)
        moves = (*game.moves[: finding.step], *finding.line)
        return cls(
            Position.restore(game.size, game.win_length, game.first, moves, game.variant), finding.step, finding
        )

    @classmethod
    def explored(cls, position: Position, start: int) -> "Replay":
        return cls(position, start, is_explored=True)

    @property
    def is_a_line(self) -> bool:
        return self.is_explored or self.finding is not None

    @property
    def line(self) -> str:
        """Its moves from where it leaves the game, as an address has them."""
        return encode_moves(self.position.moves[self.start :])

    @property
    def first(self) -> int:
        return self.last if self.is_explored else self.start

    @property
    def last(self) -> int:
        return len(self.position.moves)

    @property
    def steps(self) -> range:
        return range(self.first, self.last + 1)

    def nearest_step(self, asked: int) -> int:
        return max(self.first, min(self.last, asked))

    def drawing(self) -> Drawing:
        game = self.position
        drawing = Drawing([], [])
        positions = [game.rewound(step) for step in range(self.last + 1)]
        for step, (cell, mark) in enumerate(game.history, 1):
            gone_after = (later for later in range(step, self.last) if not positions[later + 1].board.at(*cell))
            drawing.moves.append(Move(step - self.start, mark, cell, step, next(gone_after, self.last)))
        for step in self.steps:
            shapes = LOOKS[game.variant].shapes(positions[step])
            drawing.overlays.extend(TimedShape(shape, step, step) for shape in shapes)
        strikes = (Shape(f"strike {game.last_mover}", line_path(line)) for line in game.winning_lines)
        drawing.overlays.extend(TimedShape(shape, self.last, self.last) for shape in strikes)
        return drawing

    def captions(self) -> list[str]:
        """Return a caption for each step, from the first."""
        if self.is_explored:
            return [_explored_caption(self.position)]
        if self.finding:
            start = _("Where the winning line starts")
            each = _("Step %(number)d of %(total)d: row %(row)d, column %(column)d")
        else:
            start = _("Before the first move")
            each = _("Move %(number)d of %(total)d: row %(row)d, column %(column)d")
        moves = self.position.moves[self.first :]
        values = ({"number": n, "total": len(moves), **row_and_column(cell)} for n, cell in enumerate(moves, 1))
        return [start, *(each % value for value in values)]

    def invitations(self, findings: tuple[Finding, ...]) -> list[tuple[str, set[int]]]:
        """Say what pressing a cell would do, each with the steps at which that is so."""
        with_a_better_cell = set() if self.is_a_line else {each.number for each in findings if each.better}
        ended = {self.last} - with_a_better_cell if self.position.is_over else set()
        has_room = not self.position.board.is_full
        return [
            (_("The green cell was better. Press it to see."), with_a_better_cell),
            (_("Press a cell to try another last move."), ended if has_room else set()),
            (_("Press a cell to try a move."), set(self.steps) - with_a_better_cell - ended),
        ]

    def advice(self, findings: tuple[Finding, ...]) -> Iterator[TimedShape]:
        """Draw each threat at the step where it could be carried out, and each better cell beside its move."""
        if self.finding:
            yield from _threat(self.finding, last_step=self.start + 1)
            if (turn := self.position.rewound(self.start).turn) is self.finding.attacker:
                dotted = Shape(f"stroke next {turn}", mark_path(*self.finding.line[0], turn))
                yield TimedShape(dotted, self.start, self.start)
        for finding in () if self.is_a_line else findings:
            yield from _threat(finding, last_step=finding.step)
            if finding.better:
                square = Shape("better", square_path(*finding.better, inset=0.08))
                dotted = Shape(f"stroke next {finding.mark}", mark_path(*finding.better, finding.mark))
                yield from (TimedShape(shape, finding.number, finding.number) for shape in (square, dotted))


def _threat(finding: Finding, *, last_step: int) -> Iterator[TimedShape]:
    if band := "".join(map(line_path, finding.stretches)):
        yield TimedShape(Shape(f"threat {finding.attacker}", band), finding.step, last_step)


def _explored_caption(position: Position) -> str:
    if position.winner:
        return _("In this line, %(mark)s wins.") % {"mark": position.winner}
    if position.is_over:
        return _("This line ends in a tie.")
    return _("Trying a line: %(mark)s is to play.") % {"mark": position.turn}
