from collections.abc import Sequence
from typing import Any, NamedTuple

from games.rules import Mark

# A ruling's outcome is the winner's mark, or one of these.
LEVEL = "level"
NEITHER = "neither"
QUICKER = "quicker"
"""Nothing is ruled yet, but if the games end level, whoever used less time wins."""


class TimeUsed(NamedTuple):
    """How long each player has taken over their turns, in milliseconds."""

    x: int = 0
    o: int = 0

    @classmethod
    def of(cls, *, lead: int, total: int) -> "TimeUsed":
        """Work it out from a game's columns. One from before totals were kept has only its lead."""
        least = max(0, total - abs(lead)) // 2
        return cls(least + max(0, lead), least + max(0, -lead))

    @property
    def quicker(self) -> Mark:
        return Mark.O if self.o < self.x else Mark.X

    @property
    def is_only_a_lead(self) -> bool:
        """Whether it says by how much one was slower, and no more: as for an old game, or against the computer."""
        return min(self) == 0 < max(self)

    def plus(self, other: "TimeUsed") -> "TimeUsed":
        both = TimeUsed(self.x + other.x, self.o + other.o)
        return TimeUsed.of(lead=both.x - both.o, total=0) if self.is_only_a_lead or other.is_only_a_lead else both


class Ruling(NamedTuple):
    """A result that a match's source gives it, which its games alone do not. The games stay as they were played."""

    outcome: str
    grounds: str = ""
    """A key of the source's `Wording.grounds`. Without one, time decided."""
    time_used: TimeUsed = TimeUsed()

    @classmethod
    def from_data(cls, data: Sequence[Any] | None) -> "Ruling | None":
        """Return one that was stored or sent as plain sequences."""
        return cls(data[0], data[1], TimeUsed._make(data[2])) if data else None

    @property
    def winner(self) -> Mark | None:
        return Mark(self.outcome) if self.outcome in (Mark.X, Mark.O) else None

    def result_for(self, mark: Mark) -> str:
        """Return "won", "tied" or "lost"."""
        return {mark.value: "won", LEVEL: "tied"}.get(self.outcome, "lost")
