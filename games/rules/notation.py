"""How moves are written down: two letters each, row then column, so "bbaa" is (1, 1) then (0, 0)."""

from collections.abc import Iterable, Iterator
from string import ascii_lowercase

from games.rules.board import Cell

_INDEX = {letter: index for index, letter in enumerate(ascii_lowercase)}


def encode_moves(cells: Iterable[Cell]) -> str:
    return "".join([ascii_lowercase[row] + ascii_lowercase[column] for row, column in cells])


def decode_moves(moves: str) -> Iterator[Cell]:
    """Raise KeyError at anything but a small letter, and ValueError if one is left over."""
    numbers = map(_INDEX.__getitem__, moves)
    return zip(numbers, numbers, strict=True)
