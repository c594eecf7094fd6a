from dataclasses import dataclass
from itertools import cycle

from django.utils.safestring import SafeString

from games.rules import Cell, Mark, Position
from games.web.presenting import fragments


@dataclass(frozen=True, slots=True)
class BoardView:
    size: int
    marks: dict[Cell, Mark]
    emphasis: dict[Cell, str]
    """A class for the last move, and for the cells of a winning line."""

    def rows(self) -> list[list[SafeString]]:
        return [[self._cell((row, column)) for column in range(self.size)] for row in range(self.size)]

    def cells_changed_since(self, shown: "BoardView") -> list[SafeString]:
        differences = (self.marks.items() ^ shown.marks.items()) | (self.emphasis.items() ^ shown.emphasis.items())
        return [self._cell(cell) for cell in {cell for cell, _ in differences}]

    def _cell(self, cell: Cell) -> SafeString:
        return fragments.cell(cell, self.marks.get(cell), self.emphasis.get(cell, ""))


def board_view(position: Position) -> BoardView:
    marks = dict(zip(position.moves, cycle((position.first, position.first.other))))
    emphasis = dict.fromkeys(position.moves[-1:], "last") | dict.fromkeys(position.winning_cells, "won")
    return BoardView(position.size, marks, emphasis)
