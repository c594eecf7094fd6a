from collections.abc import Mapping, Sequence

from games.models import BoardKind
from games.presenting.cells import row_and_column
from games.presenting.looks.classic import ClassicLook, Shape, square_path
from games.presenting.translation import gettext as _
from games.rules import Cell, Position


class VanishingLook(ClassicLook):
    def caption(self, board: BoardKind) -> str:
        return _("old marks go")

    def sample(self) -> Sequence[Cell]:
        return (1, 1), (0, 0), (0, 2), (2, 0), (1, 0), (1, 2)

    def rules(self) -> str:
        return _("Make three in a row, but you keep only three marks: when you play a fourth, your oldest vanishes.")

    def more_rules(self) -> Sequence[str]:
        return (
            _("The mark that goes next is half rubbed out. It goes before lines are judged, so it cannot be in one."),
            _("You cannot play in its cell until it has gone."),
            _("The same position for the third time is a tie, and so is the 200th move."),
        )

    def shapes(self, position: Position) -> Sequence[Shape]:
        if not (cell := position.next_to_vanish):
            return ()
        row, column = cell
        rubbing = "".join(f"M{column}.14 {row}.{down}h.72" for down in range(20, 85, 10))
        paths = {"rubbed": rubbing, "going": square_path(row, column)}
        return [Shape(name, path, is_about_next_move=True) for name, path in paths.items()]

    def ages(self, position: Position) -> Mapping[Cell, int]:
        standing = position.rules.still_on_board(position.history)
        return {cell: index // 2 + 1 for index, (cell, _mark) in enumerate(standing)}

    def note(self, position: Position) -> str:
        if not (cell := position.next_to_vanish):
            return ""
        return _("Row %(row)d, column %(column)d vanishes next.") % row_and_column(cell)
