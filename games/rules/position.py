from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle

from games.rules.board import Board, Cell, Line
from games.rules.errors import GameOver
from games.rules.mark import Mark


@dataclass(frozen=True, slots=True, init=False)
class Position:
    """A game at one moment: the board, the moves that led to it, and whose turn it is.

    >>> position = Position().play(1, 1).play(0, 0)
    >>> position.turn, position.moves
    (<Mark.X: 'X'>, ((1, 1), (0, 0)))
    """

    board: Board
    first: Mark
    moves: tuple[Cell, ...]
    winning_lines: tuple[Line, ...]

    def __init__(self, size: int = 3, win_length: int | None = None, first: Mark = Mark.X) -> None:
        self._set(Board.empty(size, win_length), Mark(first), ())

    @classmethod
    def restore(cls, size: int, win_length: int, first: Mark, moves: Iterable[Cell]) -> "Position":
        """Rebuild a game from moves that were judged when they were played, without judging each again."""
        moves = tuple(moves)
        board = Board.empty(size, win_length).filled(zip(moves, cycle((first, first.other))))
        return cls.__new__(cls)._set(board, first, moves)

    def play(self, row: int, column: int) -> "Position":
        """Return the next position, or raise GameOver, OffBoard or CellTaken."""
        if self.is_over:
            raise GameOver("The game is over.")
        board = self.board.place(row, column, self.turn)
        return Position.__new__(Position)._set(board, self.first, (*self.moves, (row, column)))

    @property
    def size(self) -> int:
        return self.board.size

    @property
    def win_length(self) -> int:
        return self.board.win_length

    @property
    def turn(self) -> Mark:
        """The mark that moves next, or would if the game were not over."""
        return self.first.other if len(self.moves) % 2 else self.first

    @property
    def winner(self) -> Mark | None:
        return self.turn.other if self.winning_lines else None

    @property
    def is_over(self) -> bool:
        return bool(self.winning_lines) or len(self.moves) == self.size**2

    @property
    def winning_cells(self) -> tuple[Cell, ...]:
        """The cells of every line that the last move completed, sorted. Empty unless someone has won."""
        return tuple(sorted({cell for line in self.winning_lines for cell in line}))

    def _set(self, board: Board, first: Mark, moves: tuple[Cell, ...]) -> "Position":
        object.__setattr__(self, "board", board)
        object.__setattr__(self, "first", first)
        object.__setattr__(self, "moves", moves)
        # Play stops at the first line, so only the last move can have made one.
        object.__setattr__(self, "winning_lines", board.lines_through(*moves[-1]) if moves else ())
        return self
