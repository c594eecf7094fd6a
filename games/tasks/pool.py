"""Other processes to think in, so that a server's own threads never wait for the engine or the ratings."""

import asyncio
import multiprocessing
import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar
from weakref import WeakSet

from games.tasks.processes import SPAWN, deaf_to_ctrl_c, follow_parent

T = TypeVar("T")

_pools: "WeakSet[ProcessPool]" = WeakSet()


class ProcessPool:
    """Up to a number of processes, started when needed and replaced if one dies. Nicer ones give way to others."""

    def __init__(self, processes: int, *, niceness: int, set_up: Callable[[], None] | None = None) -> None:
        """Make a pool. `set_up` is called in each process before it imports any job."""
        self.processes = processes
        self._set_up = set_up
        self._niceness = niceness
        self._executor: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()
        _pools.add(self)

    def submit(self, job: Callable[[], T]) -> Future[T]:
        """Start a picklable job. The caller bounds how many there are."""
        with self._lock:
            try:
                return self._submit(job)
            except BrokenProcessPool:
                self._executor = None
                return self._submit(job)

    async def run(self, job: Callable[[], T]) -> T:
        # From a thread, because the first job starts a process.
        return await asyncio.wrap_future(await asyncio.to_thread(self.submit, job))

    def wind_up(self) -> None:
        """Wait until its processes and its own thread have ended."""
        with self._lock:
            if self._executor:
                self._executor.shutdown()
            self._executor = None

    def _submit(self, job: Callable[[], T]) -> Future[T]:
        if self._executor is None:
            self._executor = ProcessPoolExecutor(self.processes, SPAWN, _prepare, (self._niceness, self._set_up))
        with deaf_to_ctrl_c():
            return self._executor.submit(job)


def kill_all_pools() -> None:
    """End every pool's processes, whatever they are thinking about."""
    for child in multiprocessing.active_children():
        child.kill()
    # Python prints a traceback if it exits just as a pool's thread is clearing up after them.
    for pool in list(_pools):
        pool.wind_up()


def _prepare(niceness: int, set_up: Callable[[], None] | None) -> None:
    follow_parent()
    if hasattr(os, "nice"):
        os.nice(niceness)
    if set_up:
        set_up()
