from collections.abc import Iterable, Iterator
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
        board = Board.empty(size, win_length).filled(_take_turns(moves, first))
        return cls.__new__(cls)._set(board, first, moves)

    def play(self, row: int, column: int) -> "Position":
        """Return the next position, or raise GameOver, OffBoard or CellTaken."""
        if self.is_over:
            raise GameOver("The game is over.")
        board = self.board.place(row, column, self.turn)
        return Position.__new__(Position)._set(board, self.first, (*self.moves, (row, column)))

    def rewound(self, count: int) -> "Position":
        """The game as it stood after its first `count` moves."""
        return Position.restore(self.size, self.win_length, self.first, self.moves[:count])

    def taken_back(self, mark: Mark) -> "Position":
        """The game before `mark`'s last move, and so before any reply to it."""
        return self.rewound(len(self.moves) - (2 if self.turn is mark else 1))

    def has_moved(self, mark: Mark) -> bool:
        return len(self.moves) > (0 if mark is self.first else 1)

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
    def last_mover(self) -> Mark | None:
        return self.turn.other if self.moves else None

    @property
    def history(self) -> tuple[tuple[Cell, Mark], ...]:
        """Each move in order, with the mark that played it."""
        return tuple(_take_turns(self.moves, self.first))

    @property
    def winner(self) -> Mark | None:
        return self.last_mover if self.winning_lines else None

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


def _take_turns(moves: Iterable[Cell], first: Mark) -> Iterator[tuple[Cell, Mark]]:
    return zip(moves, cycle((first, first.other)))
