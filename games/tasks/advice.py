"""Hints and reviews. They have processes of their own, which give way to the computer's moves."""

import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, TypeVar

from django.conf import settings

from games import database
from games.engine import Review, choose_move, review_game
from games.models import Level
from games.queries.snapshot import Snapshot
from games.rules import Cell, Position
from games.services.actor import Actor
from games.services.computer import THINKING_SECONDS
from games.services.refusals import Reason, Refusal, require
from games.tasks.pool import EnginePool

T = TypeVar("T")

REVIEW_SECONDS = 2
PATIENCE_SECONDS = 8
# A review is turned away sooner than a hint, which someone needs for a running game.
MOST_JOBS_FOR_A_REVIEW = 3 * settings.COMPUTER_PROCESSES
MOST_JOBS_FOR_A_HINT = 5 * settings.COMPUTER_PROCESSES
ANSWERS_KEPT = 256

_pool = EnginePool(settings.COMPUTER_PROCESSES, niceness=19)
_jobs: dict[Hashable, Future[Any]] = {}
"""By question, oldest first: those under way, and the last ones answered."""
_lock = threading.Lock()


def hint(*, snapshot: Snapshot, actor: Actor) -> Cell:
    require(snapshot.computer and snapshot.mover in actor.marks_in(snapshot), Reason.NO_HINTS)
    job = partial(choose_move, snapshot.position, Level.BEST.value, seconds=THINKING_SECONDS)
    return _ask((snapshot.match.code, snapshot.position), job, MOST_JOBS_FOR_A_HINT)


def review(position: Position) -> Review:
    return _ask(position, partial(review_game, position, seconds=REVIEW_SECONDS), MOST_JOBS_FOR_A_REVIEW)


def _ask(question: Hashable, job: Callable[[], T], most_jobs: int) -> T:
    """Wait for an answer, which only a request's own thread may do. A job that outlasts the wait goes on."""
    with _lock:
        future: Future[T] | None = _jobs.get(question)
        if future is None or (future.done() and future.exception()):
            answered = [asked for asked, each in _jobs.items() if each.done()]
            require(len(_jobs) - len(answered) < most_jobs, Reason.COMPUTER_BUSY)
            for asked in answered[:-ANSWERS_KEPT]:
                del _jobs[asked]
            future = _jobs[question] = _pool.submit(job)
    if not future.done():
        database.release_connection()
    try:
        return future.result(PATIENCE_SECONDS)
    except (TimeoutError, BrokenProcessPool):
        raise Refusal(Reason.COMPUTER_BUSY) from None
