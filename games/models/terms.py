from typing import NamedTuple


class Terms(NamedTuple):
    """What two players agree to play. The fields are Match's columns."""

    size: int = 3
    win_length: int = 3
    games_planned: int | None = None
    turn_seconds: int | None = None
