from collections.abc import Iterable
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from games.rules.board import Board, Cell, stretches
from games.rules.errors import WrongBoard
from games.rules.mark import Mark
from games.rules.variants.classic import Classic, Outcome

if TYPE_CHECKING:
    from games.rules.position import Position

Place = tuple[int, int]
"""A small board's row and column among the nine."""

PLACES: tuple[Place, ...] = tuple(divmod(index, 3) for index in range(9))


class SmallBoard(NamedTuple):
    winner: Mark | None
    is_open: bool


class Ultimate(Classic):
    name = "ultimate"
    in_words = "Win three small boards in a line. The cell that you take picks the board that your opponent plays in."
    only_board = (9, 3)
    block = 3

    def legal_moves(self, position: "Position") -> Iterable[Cell]:
        grid, places = position.board.grid, playable_boards(position)
        cells = [(3 * top + down, 3 * left + across) for top, left in places for down, across in PLACES]
        return sorted(cell for cell in cells if not grid[cell[0]][cell[1]])

    def board_after(self, position: "Position", cell: Cell) -> Board:
        board = super().board_after(position, cell)
        if place_of(cell) not in playable_boards(position):
            raise WrongBoard(f"{cell} is in a small board that cannot be played in now.")
        return board

    def outcome(self, position: "Position") -> Outcome | None:
        if small_board(position.board, place_of(position.moves[-1])).is_open:
            return None
        boards, mark = small_boards(position.board), position.last_mover
        if won := [line for line in stretches(3, 3) if all(boards[place].winner is mark for place in line)]:
            # A line of boards runs through their middle cells.
            lines = tuple(tuple((3 * row + 1, 3 * column + 1) for row, column in line) for line in won)
            return Outcome("line", mark, lines)
        return None if any(board.is_open for board in boards.values()) else Outcome("full")

    def could_still_win(self, position: "Position", mark: Mark) -> bool:
        boards = small_boards(position.board)
        return any(all(boards[at].is_open or boards[at].winner is mark for at in line) for line in stretches(3, 3))


def place_of(cell: Cell) -> Place:
    return cell[0] // 3, cell[1] // 3


def playable_boards(position: "Position") -> tuple[Place, ...]:
    if position.moves and (place := sends_to(position.board, position.moves[-1])):
        return (place,)
    return tuple(place for place, board in small_boards(position.board).items() if board.is_open)


def sends_to(board: Board, cell: Cell) -> Place | None:
    """Return where the move just made at `cell` sends the opponent. None leaves them a free choice."""
    place = cell[0] % 3, cell[1] % 3
    return place if small_board(board, place).is_open else None


def small_boards(board: Board) -> dict[Place, SmallBoard]:
    return {place: small_board(board, place) for place in PLACES}


def small_board(board: Board, place: Place) -> SmallBoard:
    (one, two, three), left = board.grid[3 * place[0] : 3 * place[0] + 3], 3 * place[1]
    return _judge((one[left : left + 3], two[left : left + 3], three[left : left + 3]))


@lru_cache(maxsize=3**9)
def _judge(grid: tuple[tuple[Mark | None, ...], ...]) -> SmallBoard:
    for (a, b), (c, d), (e, f) in stretches(3, 3):
        if (mark := grid[a][b]) and mark is grid[c][d] is grid[e][f]:
            return SmallBoard(mark, is_open=False)
    return SmallBoard(None, is_open=any(None in row for row in grid))
