"""Hands each variant to the package that plays its kind of game."""

import random
import time
from collections.abc import Callable
from typing import NamedTuple

from games.engine.deadline import Deadline, OutOfTime
from games.engine.findings import Review
from games.engine.lines import distances as lines_distances
from games.engine.lines import levels as lines
from games.engine.lines import review as lines_review
from games.engine.solved import play as solved
from games.engine.ultimate import levels as ultimate
from games.engine.ultimate import review as ultimate_review
from games.rules import Board, Cell, GameOver, Mark, Position

LEVELS = ("easy", "medium", "hard", "best")
# Leaves time to unwind a search and answer.
USABLE_TIME = 0.93
REVIEW_SECONDS = 2
SOLVING_SHARE = 0.6
# No line of this length can be forced, however large the board.
UNFORCEABLE_LENGTH = 8


class Family(NamedTuple):
    choose: Callable[[Position, str, random.Random, Deadline], Cell]
    review: Callable[[Position, Deadline], Review]
    distances: Callable[[Position, Deadline], dict[Cell, int]]
    """Solves every legal move, or raises OutOfTime."""


class Appraisal(NamedTuple):
    """What the engine makes of the moves in one position. It has one of the two."""

    distances: dict[Cell, int]
    """For every legal move, if the position could be solved. `games.engine.solved` says what they mean."""
    estimate: Cell | None = None
    """Otherwise, the move that `best` would play."""


FAMILIES = {
    "classic": Family(lines.choose, lines_review.review, lines_distances.distances),
    "ultimate": Family(ultimate.choose, ultimate_review.review, ultimate_review.distances),
    "vanishing": Family(solved.choose, solved.review, solved.distances),
    "misere": Family(solved.choose, solved.review, solved.distances),
}


def choose_move(position: Position, level: str, *, rng: random.Random | None = None, seconds: float = 1.0) -> Cell:
    """Return the (row, column) that the side to move should play, within `seconds`.

    `level` is "easy", "medium", "hard" or "best"; anything else is a ValueError. A finished game raises GameOver.
    """
    if position.is_over:
        raise GameOver("The game is over.")
    choose = FAMILIES[position.variant].choose
    return choose(position, _checked(level), rng or random.Random(), Deadline(seconds * USABLE_TIME))


def choose_cell(
    board: Board, mark: Mark, level: str, *, rng: random.Random | None = None, seconds: float = 1.0
) -> Cell:
    """Choose as `choose_move` does, on any classic board with a free cell, however its marks came to be there."""
    if board.is_full:
        raise GameOver("The board is full.")
    return lines.choose_on(board, mark, _checked(level), rng or random.Random(), Deadline(seconds * USABLE_TIME))


def review_game(position: Position, *, seconds: float = REVIEW_SECONDS) -> Review:
    """Review the moves of a game, however it ended. `seconds` are of processor time, so load cannot cut it short."""
    return FAMILIES[position.variant].review(position, Deadline(seconds, time.thread_time))


def appraise(position: Position, *, seconds: float = 1.0) -> Appraisal:
    """Solve every move of an unfinished game within `seconds`, or else estimate the best one."""
    family = FAMILIES[position.variant]
    deadline = Deadline(seconds * USABLE_TIME)
    try:
        return Appraisal(family.distances(position, deadline.share(SOLVING_SHARE)))
    except OutOfTime:
        return Appraisal({}, family.choose(position, "best", random.Random(), deadline))


def is_always_held(variant: str, size: int, win_length: int) -> bool:
    """Return whether a board is known to be a tie with perfect play, and simple enough for `best` to hold it."""
    if variant != "classic":
        return variant == "misere"
    is_nearly_a_row = size >= 5 and win_length == size - 1
    return win_length == size or is_nearly_a_row or win_length >= UNFORCEABLE_LENGTH


def _checked(level: str) -> str:
    if level not in LEVELS:
        raise ValueError(f"The level must be one of {', '.join(LEVELS)}, not {level!r}.")
    return level
