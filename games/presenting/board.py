from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.presenting import fragments
from games.rules import Board, Cell, Position


@dataclass(frozen=True, slots=True)
class RenderedBoard:
    board: Board
    emphasis: dict[Cell, str]
    """A class for the last move, and for the cells of a winning line."""

    def with_hint(self, cell: Cell | None) -> "RenderedBoard":
        return RenderedBoard(self.board, self.emphasis | {cell: "hint"}) if cell else self

    def rows(self) -> list[list[SafeString]]:
        size = self.board.size
        return [[self._cell((row, column)) for column in range(size)] for row in range(size)]

    def cells_changed_since(self, shown: "RenderedBoard") -> list[SafeString]:
        changed = {cell for cell, _ in self.emphasis.items() ^ shown.emphasis.items()}
        return [self._cell(cell) for cell in changed.union(self.board.differences(shown.board))]

    def _cell(self, cell: Cell) -> SafeString:
        return fragments.cell(cell, self.board.grid[cell[0]][cell[1]], self.emphasis.get(cell, ""))


def render_board(position: Position) -> RenderedBoard:
    emphasis = dict.fromkeys(position.moves[-1:], "last") | dict.fromkeys(position.winning_cells, "won")
    return RenderedBoard(position.board, emphasis)
