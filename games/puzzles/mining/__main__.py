"""Fills a bank up to its quotas. Puzzles that it already has keep their lines, so no id is ever lost."""

import argparse
import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from games.puzzles.mining.finding import play_game, puzzle_in
from games.puzzles.mining.symmetry import essence
from games.puzzles.puzzle import BANK_FILE, Puzzle
from games.rules import Position

# A small board runs out of puzzles before its quota is full.
MOST_GAMES = 40_000


class Quota(NamedTuple):
    board: Position
    wanted: dict[int, int]
    """How many puzzles, by N."""


# The slowest come first, so that the processes finish together.
QUOTAS = [
    Quota(Position(5, 4), {2: 280, 3: 290, 4: 220, 5: 150}),
    Quota(Position(variant="ultimate"), {2: 150, 3: 150, 4: 120, 5: 80}),
    Quota(Position(9, 5), {2: 150, 3: 170, 4: 130, 5: 70}),
    Quota(Position(15, 5), {2: 80, 3: 110, 4: 70}),
    Quota(Position(13, 5), {2: 40, 3: 55, 4: 35}),
    Quota(Position(11, 5), {2: 40, 3: 55, 4: 35}),
    Quota(Position(variant="vanishing"), {2: 260, 3: 250, 4: 130, 5: 30}),
    Quota(Position(variant="misere"), {2: 60, 3: 10}),
    Quota(Position(3, 3), {2: 20, 3: 10}),
]


def mine(quota: Quota, *, seed: int, existing: list[Puzzle]) -> list[Puzzle]:
    """Return the new puzzles of one board."""
    board = quota.board
    rng = random.Random(f"{seed} {board.variant} {board.size}")
    on_board = [each for each in existing if (each.start.variant, each.start.size) == (board.variant, board.size)]
    known = {essence(each.start) for each in on_board}
    lacking = Counter(quota.wanted) - Counter(each.win_in for each in on_board)
    found = []
    for _ in range(MOST_GAMES):
        if not lacking:
            break
        if puzzle := puzzle_in(play_game(board, rng), lacking.keys(), known, rng):
            found.append(puzzle)
            known.add(essence(puzzle.start))
            lacking -= Counter([puzzle.win_in])
    print(f"{board.variant} {board.size}×{board.size}: {len(found)} new", flush=True)
    return found


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m games.puzzles.mining", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bank", type=Path, default=BANK_FILE, help="the file to fill; by default the site's own")
    options = parser.parse_args()
    options.bank.touch()
    existing = [Puzzle.from_line(line) for line in options.bank.read_bytes().splitlines()]
    with ProcessPoolExecutor() as pool:
        by_board = pool.map(partial(mine, seed=options.seed, existing=existing), QUOTAS)
    found = [puzzle for puzzles in by_board for puzzle in puzzles]
    # The days take their puzzles in the file's order, so this mixes their boards.
    random.Random(options.seed).shuffle(found)
    with options.bank.open("a", encoding="ascii", newline="\n") as file:
        file.writelines(f"{puzzle.to_line()}\n" for puzzle in found)


if __name__ == "__main__":
    main()
