"""What a rating is, and what it is made from. `fitting.py` makes it, and only that needs NumPy."""

from math import log
from typing import NamedTuple

AVERAGE_POINTS = 1500
POINTS_PER_STRENGTH = 400 / log(10)
# Games against one opponent never narrow a margin this far. About seven even games against two can.
WIDEST_SURE_MARGIN = 110


class Result(NamedTuple):
    """Any number of games on one board, as they went for the player who moved first in them."""

    first: int
    second: int
    board: str
    wins: int
    ties: int
    losses: int


class Rating(NamedTuple):
    """A player's strength, in whole points."""

    points: int
    margin: int
    """One standard error."""

    @classmethod
    def of(cls, strength: float, error: float) -> "Rating":
        return cls(round(AVERAGE_POINTS + POINTS_PER_STRENGTH * strength), round(POINTS_PER_STRENGTH * error))

    @property
    def at_least(self) -> int:
        """What players are ranked by, so that one lucky game does not lead."""
        return self.points - self.margin

    @property
    def is_provisional(self) -> bool:
        return self.margin > WIDEST_SURE_MARGIN


UNRATED = Rating.of(strength=0, error=1)
