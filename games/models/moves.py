"""How a game's moves are stored: two letters each, row then column, so "bbaa" is (1, 1) then (0, 0)."""

from collections.abc import Iterable
from functools import lru_cache
from string import ascii_lowercase

from games.models.terms import Terms
from games.rules import Cell, Mark, Position

_INDEX = {letter: index for index, letter in enumerate(ascii_lowercase)}


def encode_moves(cells: Iterable[Cell]) -> str:
    return "".join([ascii_lowercase[row] + ascii_lowercase[column] for row, column in cells])


@lru_cache(maxsize=512)
def read_position(terms: Terms, first: str, moves: str) -> Position:
    numbers = map(_INDEX.__getitem__, moves)
    return Position.restore(
        terms.size, terms.win_length, Mark(first), zip(numbers, numbers, strict=True), terms.variant
    )
