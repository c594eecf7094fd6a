from typing import NamedTuple

from games.rules.mark import Mark

MAX_GAMES = 99


class Score(NamedTuple):
    """The running score of a series of games."""

    x: int = 0
    o: int = 0
    ties: int = 0

    def after(self, winner: Mark | None, *, times: int = 1) -> "Score":
        """Return the score with one more game, or several: won by `winner`, or tied."""
        return self.plus(Score(times * (winner is Mark.X), times * (winner is Mark.O), times * (winner is None)))

    def plus(self, other: "Score") -> "Score":
        return Score(self.x + other.x, self.o + other.o, self.ties + other.ties)

    def swapped(self) -> "Score":
        """Return the score as it reads when the two players change marks."""
        return Score(self.o, self.x, self.ties)

    @property
    def games(self) -> int:
        return self.x + self.o + self.ties

    def winner(self, games_left: int = 0) -> Mark | None:
        """Return the leader, unless the other side could still have caught up."""
        return self.leader if abs(self.x - self.o) > games_left else None

    @property
    def leader(self) -> Mark | None:
        if self.x == self.o:
            return None
        return Mark.X if self.x > self.o else Mark.O
