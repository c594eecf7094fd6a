"""The four computer players."""

import random
from collections.abc import Callable
from contextlib import suppress

from games.engine.deadline import Deadline, OutOfTime
from games.engine.lines.book import wins_in_book
from games.engine.lines.glance import Glance
from games.engine.lines.proving import easiest_first, quick_win, solve
from games.engine.lines.solver import is_within_reach
from games.engine.lines.tally import ME, THEM, Tally
from games.engine.patterns.scene import Scene
from games.engine.patterns.search import Search
from games.engine.patterns.threats import ThreatSearch
from games.rules import Board, Cell, Mark, Position

# On a board this small, a stronger-looking cell is no better than any other that keeps the result.
TINY_BOARD = 4

EASY_BLOCKS = 0.4
MEDIUM_WANDERS = 0.4
HARD_WANDERS_ON_TINY_BOARDS = 0.45


def choose(position: Position, level: str, rng: random.Random, deadline: Deadline) -> Cell:
    return choose_on(position.board, position.turn, level, rng, deadline)


def choose_on(board: Board, mark: Mark, level: str, rng: random.Random, deadline: Deadline) -> Cell:
    """For any board with a free cell, however its marks came to be there."""
    tally = Tally(board, mark)
    if wins := tally.winning_cells(ME):
        cell = rng.choice(sorted(wins))
    elif (blocks := tally.winning_cells(THEM)) and (level != "easy" or rng.random() < EASY_BLOCKS):
        cell = rng.choice(sorted(blocks))
    else:
        cell = _PLAYERS[level](tally, rng, deadline)
    return divmod(cell, board.size)


def _easy(tally: Tally, rng: random.Random, deadline: Deadline) -> int:
    """Plays anywhere near the action."""
    return rng.choice(_ranked(tally, rng)[:20])


def _medium(tally: Tally, rng: random.Random, deadline: Deadline) -> int:
    """Picks a good-looking cell, without looking ahead."""
    ranked = _ranked(tally, rng)
    # On a tiny board the best-looking cell is nearly always perfect play, which would leave hard nothing to add.
    if tally.size <= TINY_BOARD:
        return rng.choice(ranked)
    return rng.choice(ranked[:6]) if rng.random() < MEDIUM_WANDERS else ranked[0]


def _hard(tally: Tally, rng: random.Random, deadline: Deadline) -> int:
    """Sees runs of fours, and two moves ahead."""
    glance = Glance(tally, deadline)
    if (cell := glance.run_of_fours()) is not None:
        return cell
    ranked = _ranked(tally, rng)
    # Two moves ahead is all there is to see on a tiny board, and hard should be beatable.
    if tally.size <= TINY_BOARD and rng.random() < HARD_WANDERS_ON_TINY_BOARDS:
        return rng.choice(ranked)
    return glance.best_move(ranked)


def _best(tally: Tally, rng: random.Random, deadline: Deadline) -> int:
    if wins := wins_in_book(tally.board, tally.mark):
        row, column = rng.choice(wins)
        return row * tally.size + column
    ranked, scene = _ranked(tally, rng), Scene.of(tally.board, tally.mark)
    if is_within_reach(tally):
        # The solver would take any win, however slow. This finds the short ones.
        with suppress(OutOfTime):
            if (cell := ThreatSearch(deadline.share(0.1)).win_by_fours(scene)) is not None:
                return cell
        if tally.size <= TINY_BOARD:
            moves = rng.sample(ranked, len(ranked))
        else:
            moves = easiest_first(tally, ranked)
            if (cell := quick_win(tally, moves, deadline.share(0.45))) is not None:
                return cell
        if (cell := solve(tally, moves, deadline.share(0.9))) is not None:
            return cell
    return Search(deadline).best_move(scene, ranked)


def _ranked(tally: Tally, rng: random.Random) -> list[int]:
    """Every free cell, most promising first, with equals in random order."""
    values, cells = tally.values(ME), tally.free_cells()
    rng.shuffle(cells)
    middle = (tally.size - 1) / 2

    def promise(cell: int) -> tuple[int, float]:
        row, column = divmod(cell, tally.size)
        off_centre = max(abs(row - middle), abs(column - middle), 1)
        return values.get(cell, 0) + len(tally.through[cell]), -off_centre

    return sorted(cells, key=promise, reverse=True)


_PLAYERS: dict[str, Callable[[Tally, random.Random, Deadline], int]] = {
    "easy": _easy,
    "medium": _medium,
    "hard": _hard,
    "best": _best,
}
