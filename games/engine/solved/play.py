"""Levels and reviews, from the distance of every move."""

import random
from collections.abc import Callable, Iterator

from games.engine.deadline import Deadline
from games.engine.findings import Review
from games.engine.reviewing import review_with
from games.engine.solved import misere, vanishing
from games.engine.solved.distances import LONGER_THAN_ANY_GAME, merit
from games.rules import Cell, Position

DISTANCES: dict[str, Callable[[Position], dict[Cell, int]]] = {
    "misere": misere.distances,
    "vanishing": vanishing.distances,
}
# How many moves ahead each level sees an ending.
HORIZONS = {"easy": 2, "medium": 2, "hard": 6, "best": LONGER_THAN_ANY_GAME}
EASY_PAYS_ATTENTION = 0.4


def choose(position: Position, level: str, rng: random.Random, deadline: Deadline) -> Cell:
    distances, horizon = DISTANCES[position.variant](position), HORIZONS[level]
    if level == "easy" and 1 not in distances.values() and rng.random() > EASY_PAYS_ATTENTION:
        horizon = 0
    seen = {cell: merit(distance) if abs(distance) <= horizon else 0 for cell, distance in distances.items()}
    return rng.choice([cell for cell in seen if seen[cell] == max(seen.values())])


def distances(position: Position, deadline: Deadline) -> dict[Cell, int]:
    return DISTANCES[position.variant](position)


def review(game: Position, deadline: Deadline) -> Review:
    return review_with(game, (), TableJudge(), deadline)


class TableJudge:
    is_exact = True

    def winning_move(self, position: Position, deadline: Deadline) -> Cell | None:
        cell, distance = _best_first(position)[0]
        return cell if distance > 0 else None

    def holding_moves(self, position: Position, deadline: Deadline) -> Iterator[Cell]:
        return (cell for cell, distance in _best_first(position) if distance >= 0)

    def natural_move(self, position: Position, deadline: Deadline) -> Cell:
        return _best_first(position)[0][0]


def _best_first(position: Position) -> list[tuple[Cell, int]]:
    return sorted(DISTANCES[position.variant](position).items(), key=lambda move: -merit(move[1]))
