from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from games.rules.board import Board, Cell, Line
from games.rules.mark import Mark

if TYPE_CHECKING:
    from games.rules.position import Position


class Outcome(NamedTuple):
    """How a game ended."""

    reason: str
    """One of "line", "full", "repetition" and "limit"."""
    winner: Mark | None = None
    lines: tuple[Line, ...] = ()
    """Those that ended it, which the last move made."""


class Classic:
    """Take any free cell, and the first line wins. A variant overrides what it does otherwise."""

    name = "classic"
    in_words = "The first to make a line wins."
    only_board: tuple[int, int] | None = None
    """The size and win length, if there is no choice."""
    block = 1
    """How many cells make up the side of a board within the board."""

    def empty_board(self, size: int | None, win_length: int | None) -> Board:
        if self.only_board is None:
            return Board.empty(3 if size is None else size, win_length)
        own_size, own_length = self.only_board
        if size not in (None, own_size) or win_length not in (None, own_length):
            raise ValueError(f"The {self.name} game has one board only: size {own_size}, with {own_length} in a row.")
        return Board.empty(own_size, own_length)

    def legal_moves(self, position: "Position") -> Iterable[Cell]:
        """Return the cells that may be played. It is asked only while the game is on, as the next two are."""
        return position.board.cells(None)

    def board_after(self, position: "Position", cell: Cell) -> Board:
        """Raise an IllegalMove if the cell cannot be taken."""
        return position.board.place(*cell, position.turn)

    def next_to_vanish(self, position: "Position") -> Cell | None:
        """Return the mark that the next move will take off the board."""
        return None

    def still_on_board(self, history: tuple[tuple[Cell, Mark], ...]) -> tuple[tuple[Cell, Mark], ...]:
        return history

    def outcome(self, position: "Position") -> Outcome | None:
        """Return None while the game is on. It is asked after every move, so only the last move can have ended it."""
        if lines := position.board.lines_through(*position.moves[-1]):
            return Outcome("line", position.last_mover, lines)
        return Outcome("full") if len(position.moves) == position.size**2 else None

    def could_still_win(self, position: "Position", mark: Mark) -> bool:
        """Return False only if no way of playing on could give `mark` the game."""
        return position.board.has_room_for_line(mark)
