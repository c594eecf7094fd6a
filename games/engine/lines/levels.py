"""The four computer players."""

import random
from collections.abc import Callable
from contextlib import suppress

from games.engine.deadline import Deadline, OutOfTime
from games.engine.lines.book import wins_in_book
from games.engine.lines.counted import ME, THEM, CountedBoard
from games.engine.lines.lookahead import Lookahead
from games.engine.lines.proving import easiest_first, quick_win, solve
from games.engine.lines.solver import is_within_reach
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
    """Choose a cell of any board that has a free one, however its marks came to be there."""
    counted = CountedBoard(board, mark)
    if wins := counted.winning_cells(ME):
        cell = rng.choice(sorted(wins))
    elif (blocks := counted.winning_cells(THEM)) and (level != "easy" or rng.random() < EASY_BLOCKS):
        cell = rng.choice(sorted(blocks))
    else:
        cell = _PLAYERS[level](counted, rng, deadline)
    return divmod(cell, board.size)


def _easy(counted: CountedBoard, rng: random.Random, deadline: Deadline) -> int:
    """Play anywhere near the action."""
    return rng.choice(_ranked(counted, rng)[:20])


def _medium(counted: CountedBoard, rng: random.Random, deadline: Deadline) -> int:
    """Pick a good-looking cell, without looking ahead."""
    ranked = _ranked(counted, rng)
    # On a tiny board the best-looking cell is nearly always perfect play, which would leave hard nothing to add.
    if counted.size <= TINY_BOARD:
        return rng.choice(ranked)
    return rng.choice(ranked[:6]) if rng.random() < MEDIUM_WANDERS else ranked[0]


def _hard(counted: CountedBoard, rng: random.Random, deadline: Deadline) -> int:
    """Choose with sight of runs of fours, and of two moves ahead."""
    lookahead = Lookahead(counted, deadline)
    if (cell := lookahead.run_of_fours()) is not None:
        return cell
    ranked = _ranked(counted, rng)
    # Two moves ahead is all there is to see on a tiny board, and hard should be beatable.
    if counted.size <= TINY_BOARD and rng.random() < HARD_WANDERS_ON_TINY_BOARDS:
        return rng.choice(ranked)
    return lookahead.best_move(ranked)


def _best(counted: CountedBoard, rng: random.Random, deadline: Deadline) -> int:
    if wins := wins_in_book(counted.board, counted.mark):
        row, column = rng.choice(wins)
        return row * counted.size + column
    ranked = _ranked(counted, rng)
    scene = Scene.of(counted.board, counted.mark)
    if is_within_reach(counted):
        # The solver would take any win, however slow. This finds the short ones.
        with suppress(OutOfTime):
            if (cell := ThreatSearch(deadline.share(0.1)).win_by_fours(scene)) is not None:
                return cell
        if counted.size <= TINY_BOARD:
            moves = rng.sample(ranked, len(ranked))
        else:
            moves = easiest_first(counted, ranked)
            if (cell := quick_win(counted, moves, deadline.share(0.45))) is not None:
                return cell
        if (cell := solve(counted, moves, deadline.share(0.9))) is not None:
            return cell
    return Search(deadline).best_move(scene, ranked)


def _ranked(counted: CountedBoard, rng: random.Random) -> list[int]:
    """Return every free cell, most promising first, with equals in random order."""
    values = counted.values(ME)
    cells = counted.free_cells()
    rng.shuffle(cells)
    middle = (counted.size - 1) / 2

    def promise(cell: int) -> tuple[int, float]:
        row, column = divmod(cell, counted.size)
        off_centre = max(abs(row - middle), abs(column - middle), 1)
        return values.get(cell, 0) + len(counted.through[cell]), -off_centre

    return sorted(cells, key=promise, reverse=True)


_PLAYERS: dict[str, Callable[[CountedBoard, random.Random, Deadline], int]] = {
    "easy": _easy,
    "medium": _medium,
    "hard": _hard,
    "best": _best,
}
