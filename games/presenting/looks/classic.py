from collections.abc import Mapping, Sequence
from typing import NamedTuple

from games.models import BoardKind
from games.presenting.translation import gettext as _
from games.rules import Cell, Mark, Position
from games.rules.board import Line

OVERSHOOT = 0.2
# Larger boards are drawn on squared paper.
LARGEST_OPEN_GRID = 5


class Shape(NamedTuple):
    """An SVG path over the board, one unit to a cell."""

    classes: str
    path: str
    is_about_next_move: bool = False


class Lead(NamedTuple):
    """Somewhere that a move can send the opponent."""

    letter: str
    path: str
    sentence: str


class ClassicLook:
    """A variant overrides what it adds."""

    def caption(self, board: BoardKind) -> str:
        """Return a few words, under its picture."""
        in_words = {3: _("three in a row"), 4: _("four in a row"), 5: _("five in a row")}
        return in_words.get(board.win_length, "")

    def sample(self) -> Sequence[Cell]:
        """Return the moves in its picture."""
        return ()

    def rules(self) -> str:
        """Return a sentence or two, for someone who has never heard of it."""
        return ""

    def more_rules(self) -> Sequence[str]:
        return ()

    def shapes(self, position: Position) -> Sequence[Shape]:
        return ()

    def large_marks(self, position: Position) -> Mapping[Cell, Mark]:
        """Return the marks that fill a board within the board, by its row and column."""
        return {}

    def note(self, position: Position) -> str:
        """Return what the shapes say of the next move, in words."""
        return ""

    def summary(self, position: Position) -> str:
        """Return what the shapes say of the game so far, for screen readers."""
        return ""

    def ages(self, position: Position) -> Mapping[Cell, int]:
        """Return each mark's place among its side's, oldest first, where a reader who missed the moves needs that."""
        return {}

    def explain_win(self, loser: str) -> str:
        """Say how the game was won. `loser` is HTML."""
        return ""

    def review_method(self) -> str:
        """Return what a review looks for, where it cannot solve a position."""
        return _("The review looked for wins by an unbroken run of threats.")

    def leads(self) -> Sequence[Lead]:
        return ()

    def lead_letters(self, position: Position) -> str:
        """Return the letter of each cell's Lead, row by row, or a full stop where it cannot be played."""
        return ""


def mark_path(row: float, column: float, mark: Mark | str, *, cells: int = 1) -> str:
    """Return the path of a mark, in the square of `cells` cells a side that has this corner."""
    if mark == Mark.X:
        side = 0.46 * cells
        return f"M{column + 0.27 * cells:g} {row + 0.27 * cells:g}l{side:g} {side:g}m0-{side:g}l-{side:g} {side:g}"
    radius = 0.26 * cells
    return f"M{column + 0.5 * cells:g} {row + 0.24 * cells:g}a{radius:g} {radius:g} 0 1 0 .001 0"


def square_path(row: int, column: int, *, cells: int = 1, inset: float = 0.1) -> str:
    side = cells - 2 * inset
    return f"M{column + inset:g} {row + inset:g}h{side:g}v{side:g}h-{side:g}z"


def line_path(line: Line) -> str:
    top, left = line[0]
    bottom, right = line[-1]
    down, across = (OVERSHOOT * (b - a) for a, b in zip(line[0], line[1], strict=True))
    return f"M{left + 0.5 - across:g} {top + 0.5 - down:g}L{right + 0.5 + across:g} {bottom + 0.5 + down:g}"
