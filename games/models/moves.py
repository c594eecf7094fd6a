"""How a game's moves are stored: two letters each, row then column, so "bbaa" is (1, 1) then (0, 0)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from string import ascii_lowercase

from games.models.terms import Terms
from games.rules import Cell, Mark, Position

_INDEX = {letter: index for index, letter in enumerate(ascii_lowercase)}


def encode_moves(cells: Iterable[Cell]) -> str:
    return "".join([ascii_lowercase[row] + ascii_lowercase[column] for row, column in cells])


def decode_moves(moves: str) -> Iterator[Cell]:
    """Raise KeyError at anything but a small letter, and ValueError if one is left over."""
    numbers = map(_INDEX.__getitem__, moves)
    return zip(numbers, numbers, strict=True)


@lru_cache(maxsize=512)
def read_position(terms: Terms, first: str, moves: str) -> Position:
    return Position.restore(terms.size, terms.win_length, Mark(first), decode_moves(moves), terms.variant)
