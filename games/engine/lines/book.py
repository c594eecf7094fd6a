"""Every win on 5×5, with four in a row, after one move each. Some take longer to prove than a move may.

`benchmarks/booking.py` writes them, as the cells of the mover's mark, of the other's, and of a move that wins.
"""

import json
from pathlib import Path

from games.rules import Board, Cell, Mark

FILE = Path(__file__).with_name("book.json")
SIZE, LENGTH = 5, 4


def images(*cells: Cell) -> list[tuple[Cell, ...]]:
    """Return the cells, under each way of turning or flipping the board."""
    turned = [cells]
    for _ in range(3):
        turned.append(tuple((column, SIZE - 1 - row) for row, column in turned[-1]))
    return turned + [tuple((column, row) for row, column in each) for each in turned]


def wins_in_book(board: Board, mark: Mark) -> list[Cell]:
    if (board.size, board.win_length) != (SIZE, LENGTH):
        return []
    marks = list(board.cells(mark)), list(board.cells(mark.other))
    return [win for mine, theirs, win in _WINS if marks == ([mine], [theirs])]


_WINS = [image for entry in json.loads(FILE.read_text()) for image in images(*map(tuple, entry))]
