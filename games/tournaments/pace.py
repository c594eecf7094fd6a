from dataclasses import dataclass
from datetime import timedelta


@dataclass(frozen=True)
class Pace:
    """How long a tournament waits for people."""

    first_countdown: timedelta = timedelta(seconds=3)
    countdown: timedelta = timedelta(seconds=8)
    """Between the rounds of a live event."""
    to_arrive: timedelta = timedelta(seconds=20)
    """The least that a live event waits for its players to have a game in view, and for a move after a pause."""
    after_a_game: timedelta = timedelta(seconds=3)
    """For the players to see how it ended."""
    to_return: timedelta = timedelta(seconds=60)
    """When absences prevent a draw, or nearly everyone is absent at once, which is likely to be their network."""
    to_return_to_a_league: timedelta = timedelta(days=1)
