"""What a puzzle's page and a move in it cost, for `make bench-pages`."""

import statistics
import time
from collections import defaultdict
from typing import Any

from games.puzzles.puzzle import BANK_FILE, Puzzle
from harness.client import Visitor

PUZZLES = 25
BOARDS = {"5×5": ("classic", 5), "15×15": ("classic", 15), "Ultimate": ("ultimate", 9)}


def puzzle_times(visitor: Visitor, match_path: str) -> dict[str, float]:
    """Return medians in ms. Every puzzle is new to the server, and the match's page is timed in turn with them."""
    times: defaultdict[str, list[float]] = defaultdict(list)
    bank = list(map(Puzzle.from_line, BANK_FILE.read_bytes().splitlines()))
    on_boards = [
        [each for each in bank if (each.start.variant, each.start.size) == board] for board in BOARDS.values()
    ]
    for number in range(PUZZLES):
        times["Match, in turn with the puzzles"].append(_milliseconds(visitor, match_path))
        times["Today's puzzle"].append(_milliseconds(visitor, "/puzzles/daily/"))
        for name, puzzles in zip(BOARDS, on_boards, strict=True):
            path = f"/puzzles/{puzzles[number].id}/"
            row, column = puzzles[number].right_moves("")[0]
            times[f"Puzzle, {name}"].append(_milliseconds(visitor, path))
            times[f"A move in it, {name}"].append(_milliseconds(visitor, path, {"cell": f"{row},{column}", "turn": 0}))
    return {name: statistics.median(each) for name, each in times.items()}


def _milliseconds(visitor: Visitor, path: str, fields: dict[str, Any] | None = None) -> float:
    """Time a page, or a press as the page's script sends it."""
    began = time.perf_counter()
    response = visitor.request(path, fields, Accept="application/json" if fields else "text/html")
    if response.status != 200:
        raise RuntimeError(f"{path} answered {response.status}.")
    return 1000 * (time.perf_counter() - began)
