"""Other processes to think in, so that a server's own threads never wait for the engine."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

T = TypeVar("T")


class PoolFull(Exception):
    """Too many jobs are already waiting."""


class EnginePool:
    """A fixed number of processes, started when first needed and replaced if one dies."""

    def __init__(self, processes: int) -> None:
        self.processes = processes
        self._executor: ProcessPoolExecutor | None = None
        self._jobs = 0
        self._lock = threading.RLock()

    def submit(self, job: Callable[[], T], *, max_jobs: int | None = None) -> Future[T]:
        """Start a picklable job, or raise PoolFull if `max_jobs` are already under way."""
        with self._lock:
            if max_jobs is not None and self._jobs >= max_jobs:
                raise PoolFull
            try:
                future = self._started().submit(job)
            except BrokenProcessPool:
                self._executor = None
                future = self._started().submit(job)
            self._jobs += 1
        future.add_done_callback(self._finished)
        return future

    def _started(self) -> ProcessPoolExecutor:
        if self._executor is None:
            # A fork would copy the server's sockets and database connections.
            context = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(self.processes, context, initializer=_prepare)
        return self._executor

    def _finished(self, future: Future[T]) -> None:
        with self._lock:
            self._jobs -= 1


def exit_with_parent() -> None:
    """End this process when its parent ends, even by `kill -9`."""

    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def _prepare() -> None:
    exit_with_parent()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle.
    if hasattr(os, "nice"):
        os.nice(19)  # People's moves come first.
