"""How often a review names the turning point of a 15×15 game that a lower level lost to "best", and how soon."""

import multiprocessing
import random
import statistics
import time

from games.engine import Finding, Flaw, choose_move, review_game
from games.rules import Mark, Position


def lost_game(seed: int) -> Position:
    """Return a game that O loses. O is "medium" or "hard" by turns, and starts half its games."""
    rng, levels = random.Random(seed), {Mark.X: "best", Mark.O: ("medium", "hard")[seed % 2]}
    while True:
        position = Position(15, 5, list(Mark)[seed // 2 % 2])
        while not position.is_over:
            position = position.play(*choose_move(position, levels[position.turn], rng=rng))
        if position.winner is Mark.X:
            return position


def measure(seed: int) -> tuple[Finding | None, int, float]:
    """Return the losing move, how many moves followed it, and how long the review took."""
    game, began = lost_game(seed), time.perf_counter()
    found = review_game(game).turning_point
    took = time.perf_counter() - began
    return (
        (found, len(game.moves) - found.number, took) if found and found.flaw is Flaw.LOSING_MOVE else (None, 0, took)
    )


def review_losses(games: int) -> str:
    with multiprocessing.Pool() as pool:
        results = pool.map(measure, range(games), 1)
    named = [(found, moves_left) for found, moves_left, _ in results if found]
    return (
        f"Reviews of {games} games lost on 15×15: {len(named)} name a turning point, "
        f"{sum(bool(found.better) for found, _ in named)} with a cell that would have held, "
        f"{sum(bool(found.line) for found, _ in named)} with the winning line, "
        f"a median of {statistics.median([moves_left for _, moves_left in named] or [0]):g} moves before the end; "
        f"slowest review {max(took for _, _, took in results):.2f} s"
    )
