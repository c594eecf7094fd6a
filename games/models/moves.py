"""How a game's moves are stored: two letters each, row then column, so "bbaa" is (1, 1) then (0, 0)."""

from functools import lru_cache
from string import ascii_lowercase

from games.rules import Cell, Mark, Position

_INDEX = {letter: index for index, letter in enumerate(ascii_lowercase)}


def encode_move(cell: Cell) -> str:
    return ascii_lowercase[cell[0]] + ascii_lowercase[cell[1]]


@lru_cache(maxsize=512)
def read_position(size: int, win_length: int, first: str, moves: str) -> Position:
    numbers = map(_INDEX.__getitem__, moves)
    return Position.restore(size, win_length, Mark(first), zip(numbers, numbers, strict=True))
