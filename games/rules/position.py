from collections.abc import Iterable
from dataclasses import dataclass
from itertools import cycle

from games.rules.board import Board, Cell, Line
from games.rules.errors import GameOver
from games.rules.mark import Mark
from games.rules.variants import VARIANTS, Classic, Outcome


@dataclass(frozen=True, slots=True, init=False)
class Position:
    """A game at one moment: the board, the moves that led to it, and whose turn it is.

    >>> position = Position().play(1, 1).play(0, 0)
    >>> position.turn, position.moves
    (<Mark.X: 'X'>, ((1, 1), (0, 0)))
    """

    variant: str
    board: Board
    first: Mark
    moves: tuple[Cell, ...]
    outcome: Outcome | None

    def __init__(
        self, size: int | None = None, win_length: int | None = None, first: Mark = Mark.X, *, variant: str = "classic"
    ) -> None:
        """Make an empty board: by default 3×3, or the variant's own. Raise ValueError for one that does not exist."""
        if variant not in VARIANTS:
            raise ValueError(f"The variant must be one of {', '.join(VARIANTS)}, not {variant!r}.")
        self._set(variant, VARIANTS[variant].empty_board(size, win_length), Mark(first), ())

    @classmethod
    def restore(
        cls, size: int, win_length: int, first: Mark, moves: Iterable[Cell], variant: str = "classic"
    ) -> "Position":
        """Rebuild a game from moves that were judged when they were played, without judging each again."""
        moves = tuple(moves)
        rules = VARIANTS[variant]
        board = rules.empty_board(size, win_length).filled(rules.still_on_board(_with_marks(moves, first)))
        return cls.__new__(cls)._set(variant, board, first, moves)

    def play(self, row: int, column: int) -> "Position":
        """Return the next position, or raise GameOver, OffBoard, CellTaken or WrongBoard."""
        if self.is_over:
            raise GameOver("The game is over.")
        board = self.rules.board_after(self, (row, column))
        return Position.__new__(Position)._set(self.variant, board, self.first, (*self.moves, (row, column)))

    def rewound(self, count: int) -> "Position":
        """Return the game as it stood after its first `count` moves."""
        return Position.restore(self.size, self.win_length, self.first, self.moves[:count], self.variant)

    def taken_back(self, mark: Mark) -> "Position":
        """Return the game before `mark`'s last move, and so before any reply to it."""
        return self.rewound(len(self.moves) - (2 if self.turn is mark else 1))

    def has_moved(self, mark: Mark, *, since: int = 0) -> bool:
        """Return whether `mark` has moved. `since` leaves out that many of the first moves."""
        return len(self.moves) - since > (1 if mark is self.turn else 0)

    def could_still_win(self, mark: Mark) -> bool:
        return self.rules.could_still_win(self, mark)

    @property
    def rules(self) -> Classic:
        return VARIANTS[self.variant]

    @property
    def legal_moves(self) -> tuple[Cell, ...]:
        """Row by row. There are none once the game is over."""
        return () if self.is_over else tuple(self.rules.legal_moves(self))

    @property
    def next_to_vanish(self) -> Cell | None:
        return None if self.is_over else self.rules.next_to_vanish(self)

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
        return _with_marks(self.moves, self.first)

    @property
    def winner(self) -> Mark | None:
        return self.outcome.winner if self.outcome else None

    @property
    def is_over(self) -> bool:
        return self.outcome is not None

    @property
    def winning_lines(self) -> tuple[Line, ...]:
        return self.outcome.lines if self.outcome else ()

    @property
    def winning_cells(self) -> tuple[Cell, ...]:
        """The cells of every line that the last move completed, sorted. Empty unless someone has won."""
        return tuple(sorted({cell for line in self.winning_lines for cell in line}))

    def _set(self, variant: str, board: Board, first: Mark, moves: tuple[Cell, ...]) -> "Position":
        object.__setattr__(self, "variant", variant)
        object.__setattr__(self, "board", board)
        object.__setattr__(self, "first", first)
        object.__setattr__(self, "moves", moves)
        object.__setattr__(self, "outcome", self.rules.outcome(self) if moves else None)
        return self


def _with_marks(moves: Iterable[Cell], first: Mark) -> tuple[tuple[Cell, Mark], ...]:
    return tuple(zip(moves, cycle((first, first.other))))
