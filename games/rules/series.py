from typing import NamedTuple

from games.rules.mark import Mark

MAX_GAMES = 99


class Score(NamedTuple):
    """The running score of a series of games."""

    x: int = 0
    o: int = 0
    ties: int = 0

    def after(self, winner: Mark | None) -> "Score":
        """The score with one more game: won by `winner`, or tied."""
        return self.plus(Score(winner is Mark.X, winner is Mark.O, winner is None))

    def plus(self, other: "Score") -> "Score":
        return Score(self.x + other.x, self.o + other.o, self.ties + other.ties)

    @property
    def games(self) -> int:
        return self.x + self.o + self.ties

    @property
    def leader(self) -> Mark | None:
        if self.x == self.o:
            return None
        return Mark.X if self.x > self.o else Mark.O
