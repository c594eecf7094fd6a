"""The players' processes, kept between games, since starting one takes longer than most games do."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from games.arena.contestant import Contestant
from games.arena.entrants import Entrant

MOST_IDLE_PROCESSES = 100
# Open files: for Python itself, for the two pipes of each process, and for a game whose processes are starting.
FILES_TO_SPARE = 16
FILES_A_PROCESS = 2
FILES_A_GAME = 12


class Stable:
    """Lends out processes, and keeps no more than this machine lets it have files open for."""

    def __init__(self, seconds: float) -> None:
        files = _most_open_files() - FILES_TO_SPARE
        self.games_at_once = max(1, min(_cores(), files // (2 * FILES_A_GAME)))
        self.most_idle = max(
            0, min(MOST_IDLE_PROCESSES, (files - self.games_at_once * FILES_A_GAME) // FILES_A_PROCESS)
        )
        self._seconds = seconds
        self._lock = threading.Lock()
        self._is_closed = False
        self._idle: list[tuple[Entrant, Contestant]] = []
        self._all: set[Contestant] = set()

    @contextmanager
    def borrow(self, entrant: Entrant) -> Iterator[Contestant]:
        contestant = self._take(entrant)
        yield contestant
        self._put_back(entrant, contestant)

    def close(self) -> None:
        with self._lock:
            self._is_closed = True
            for contestant in self._all:
                contestant.close()

    def _take(self, entrant: Entrant) -> Contestant:
        with self._lock:
            if self._is_closed:
                raise InterruptedError
            # The one that was used last, so that a second process of the same player falls out of use.
            for whose, contestant in reversed(self._idle):
                if whose is entrant:
                    self._idle.remove((whose, contestant))
                    return contestant
            contestant = entrant.contestant(self._seconds)
            self._all.add(contestant)
            return contestant

    def _put_back(self, entrant: Entrant, contestant: Contestant) -> None:
        with self._lock:
            self._idle.append((entrant, contestant))
            if len(self._idle) > self.most_idle:
                _, oldest = self._idle.pop(0)
                self._all.remove(oldest)
                oldest.close()


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _most_open_files() -> int:
    if sys.platform == "win32":
        return 8192
    import resource

    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    return sys.maxsize if limit == resource.RLIM_INFINITY else limit
