from functools import lru_cache
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.models import Terms
from games.models.moves import read_position
from games.presenting import fragments
from games.presenting.looks import LOOKS
from games.rules import Board, Cell, Position


class RenderedBoard(NamedTuple):
    """A position as it is drawn. It holds no words, so every viewer shares it; cells get their labels on demand."""

    board: Board
    emphasis: dict[Cell, str]
    """A class for the last move, and for the cells of a winning line."""
    strike: SafeString
    overlay: SafeString

    def with_hint(self, cell: Cell | None) -> "RenderedBoard":
        return self._replace(emphasis=self.emphasis | {cell: "hint"}) if cell else self

    def rows(self) -> list[list[SafeString]]:
        size = self.board.size
        return [[self._cell((row, column)) for column in range(size)] for row in range(size)]

    def table_rows(self, leads: str = "") -> SafeString:
        return fragments.rows(self.rows(), leads)

    def cells_changed_since(self, shown: "RenderedBoard") -> list[SafeString]:
        changed = {cell for cell, _ in self.emphasis.items() ^ shown.emphasis.items()}
        return [self._cell(cell) for cell in changed.union(self.board.differences(shown.board))]

    def _cell(self, cell: Cell) -> SafeString:
        return fragments.cell(cell, self.board.grid[cell[0]][cell[1]], self.emphasis.get(cell, ""))


@lru_cache(maxsize=512)
def render_board(terms: Terms, first: str, moves: str, has_ended: bool) -> RenderedBoard:
    """Draw a game, as it is stored."""
    return draw(read_position(terms, first, moves), has_signs=not has_ended)


def draw(position: Position, *, has_signs: bool = True) -> RenderedBoard:
    """Draw a position, with or without the signs of its last move and its next."""
    emphasis = dict.fromkeys(position.moves[-1:], "last" if has_signs else "final")
    emphasis |= dict.fromkeys(position.winning_cells, "won")
    shapes = [shape for shape in LOOKS[position.variant].shapes(position) if has_signs or not shape.is_about_next_move]
    strike = fragments.strike(position.size, position.winning_lines, position.winner and position.last_mover)
    overlay = fragments.overlay(position.size, shapes)
    return RenderedBoard(position.board, emphasis, strike, overlay)
