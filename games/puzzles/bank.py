"""The puzzles that come with the site. The file is read when one is first asked for, and its lines stay as text."""

import json
from functools import cache, lru_cache
from typing import NamedTuple

from games.models import BoardKind
from games.puzzles.puzzle import BANK_FILE, Puzzle

# On a larger board, a phone's cells are too small to find at a glance.
LARGEST_FOR_A_PHONE = 9


class Listing(NamedTuple):
    """What it takes to choose a puzzle, and its line for when it is chosen."""

    id: str
    board: BoardKind
    grade: int
    line: bytes


@cache
def listings() -> dict[str, Listing]:
    """Return every puzzle's listing by its id, in the file's order."""
    found = {}
    for line in BANK_FILE.read_bytes().splitlines():
        data = json.loads(line)
        board = BoardKind(data["variant"], data["size"], data["win_length"])
        found[data["id"]] = Listing(data["id"], board, data["grade"], line)
    return found


@cache
def boards() -> tuple[BoardKind, ...]:
    """Return the boards that have puzzles: the classic ones by size, and then the variants."""
    return tuple(sorted({listing.board for listing in listings().values()}))


def fits_a_phone(board: BoardKind) -> bool:
    return board.size <= LARGEST_FOR_A_PHONE


@lru_cache(maxsize=256)
def puzzle(puzzle_id: str) -> Puzzle:
    """Return a puzzle, or raise KeyError."""
    return Puzzle.from_line(listings()[puzzle_id].line)
