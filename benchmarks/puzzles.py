"""What a puzzle's page and a move in it cost, for `make bench-pages`."""

import statistics
import time
from itertools import islice
from typing import Any

from games.puzzles.puzzle import BANK_FILE, Puzzle
from harness.client import Visitor

PUZZLES = 15


def puzzle_times(visitor: Visitor) -> dict[str, float]:
    """Return medians in ms. Each request is about a position that the server has not drawn before."""
    times = {}
    for name, variant, size in (("5×5", "classic", 5), ("15×15", "classic", 15), ("Ultimate", "ultimate", 9)):
        puzzles = map(Puzzle.from_line, BANK_FILE.read_bytes().splitlines())
        on_board = (each for each in puzzles if (each.start.variant, each.start.size) == (variant, size))
        pages = []
        moves = []
        for puzzle in islice(on_board, PUZZLES):
            path = f"/puzzles/{puzzle.id}/"
            row, column = puzzle.right_moves("")[0]
            pages.append(_milliseconds(visitor, path))
            moves.append(_milliseconds(visitor, path, {"cell": f"{row},{column}", "turn": 0}))
        times[f"Puzzle, {name}"] = statistics.median(pages)
        times[f"A move in it, {name}"] = statistics.median(moves)
    return times


def _milliseconds(visitor: Visitor, path: str, fields: dict[str, Any] | None = None) -> float:
    """Time a page, or a press as the page's script sends it."""
    began = time.perf_counter()
    response = visitor.request(path, fields, Accept="application/json" if fields else "text/html")
    if response.status != 200:
        raise RuntimeError(f"{path} answered {response.status}.")
    return 1000 * (time.perf_counter() - began)
