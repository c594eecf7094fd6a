import time
from collections.abc import Callable


class OutOfTime(Exception):
    """Unwinds a search whose deadline has passed."""


class Deadline:
    def __init__(self, seconds: float, clock: Callable[[], float] = time.perf_counter) -> None:
        self._clock = clock
        self._end = clock() + seconds

    def check(self) -> None:
        if self._clock() > self._end:
            raise OutOfTime

    def share(self, fraction: float) -> "Deadline":
        """Return a deadline after this much of the time that is left."""
        return Deadline((self._end - self._clock()) * fraction, self._clock)
