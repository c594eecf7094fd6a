"""Levels and reviews, from the distance of every move."""

import random
from collections.abc import Callable
from contextlib import suppress

from games.engine.deadline import Deadline, OutOfTime
from games.engine.findings import Finding, Flaw, Review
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


def review(game: Position, deadline: Deadline) -> Review:
    """The last move that changed the result of perfect play, and every win that was missed before it."""
    findings: list[Finding] = []
    with suppress(OutOfTime):
        for index in reversed(range(len(game.moves))):
            deadline.check()
            distances = DISTANCES[game.variant](game.rewound(index))
            better = max(distances, key=lambda cell: merit(distances[cell]))
            achieved, possible = distances[game.moves[index]], distances[better]
            if achieved < 0 <= possible and not findings:
                findings.insert(0, Finding.at(game, index, Flaw.LOSING_MOVE, better))
            elif achieved <= 0 < possible:
                findings.insert(0, Finding.at(game, index, Flaw.MISSED_WIN, better))
        return Review(tuple(findings), is_exact=True)
    return Review(tuple(findings), is_exact=False)
