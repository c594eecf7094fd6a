"""Several workers on one listening socket, each replaced if it dies."""

import logging
import multiprocessing
import os
import signal
import socket
import tempfile
import threading
from collections.abc import Callable
from multiprocessing.process import BaseProcess
from multiprocessing.synchronize import Event

import django
from prometheus_client.multiprocess import mark_process_dead

from games.engine.pool import exit_with_parent

logger = logging.getLogger(__name__)

# Also the pause before a replacement, so that a worker that cannot start does not spin.
WATCH_SECONDS = 0.2
STOP_SECONDS = 10


def supervise(listener: socket.socket, count: int, on_ready: Callable[[], None]) -> None:
    """Run until SIGINT or SIGTERM."""
    context = multiprocessing.get_context("spawn")
    stopping = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopping.set())
    ready = [context.Event() for _ in range(count)]

    def spawn(slot: int) -> BaseProcess:
        worker = context.Process(target=_work, args=(listener, ready[slot]))
        worker.start()
        return worker

    with tempfile.TemporaryDirectory(prefix="tictactoe-metrics-") as metrics_folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = metrics_folder
        workers, is_announced = [spawn(slot) for slot in range(count)], False
        while not stopping.wait(WATCH_SECONDS):
            if not is_announced and all(event.is_set() for event in ready):
                is_announced = True
                on_ready()
            for slot, worker in enumerate(workers):
                if not worker.is_alive():
                    logger.warning("Worker %s ended with code %s, and is being replaced.", worker.pid, worker.exitcode)
                    mark_process_dead(worker.pid)  # type: ignore[no-untyped-call]
                    workers[slot] = spawn(slot)
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(STOP_SECONDS)
            worker.kill()


def _work(listener: socket.socket, ready: Event) -> None:
    exit_with_parent()
    django.setup()
    from games.server.worker import run_worker

    run_worker(listener, ready.set)
