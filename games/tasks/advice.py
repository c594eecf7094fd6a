"""Hints, best moves and reviews. They have processes of their own, which give way to the computer's moves."""

import asyncio
import threading
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, TypeVar

from django.conf import settings

from games import database
from games.database.threads import DatabaseThread
from games.engine import Appraisal, appraise, choose_move, review_game
from games.faults import log_failure
from games.models import Level
from games.queries.snapshot import Snapshot
from games.refusals import Reason, Refusal, require
from games.rules import Cell, Position
from games.services import reviews
from games.services.actor import Actor
from games.services.computer import THINKING_SECONDS, note_hint
from games.tasks.pool import ProcessPool

T = TypeVar("T")

HINT_WAIT_SECONDS = 8
MOST_HINTS_WAITING = 5 * settings.COMPUTER_PROCESSES
HINTS_KEPT = 256
RENEWAL_SECONDS = 10
MOST_RENEWALS = 60

_pool = ProcessPool(settings.COMPUTER_PROCESSES, niceness=settings.ADVICE_NICENESS)
_jobs: dict[Hashable, Future[Any]] = {}
"""By what was asked, oldest first: those under way, and the last ones answered."""
_lock = threading.Lock()


def hint(*, snapshot: Snapshot, actor: Actor) -> Cell:
    """Wait for a hint, and note that the game had one."""
    require(snapshot.computer and snapshot.mover in actor.marks_in(snapshot), Reason.NO_HINTS)
    job = partial(choose_move, snapshot.position, Level.BEST.value, seconds=THINKING_SECONDS)
    cell = _answer((snapshot.match.code, snapshot.position), job)
    note_hint(snapshot)
    return cell


def best_moves(position: Position) -> Appraisal:
    """Wait for what the engine makes of each move in a position. It shares the hints' queue."""
    return _answer(position, partial(appraise, position, seconds=THINKING_SECONDS))


async def review_waiting_games(thread: DatabaseThread) -> None:
    """Review the games that wait, one at a time, which leaves the other processes free for hints."""
    while claimed := await thread.run(reviews.claim_next):
        await _review(thread, *claimed)


async def _review(thread: DatabaseThread, game_id: int, position: Position) -> None:
    job = asyncio.create_task(_pool.run(partial(review_game, position)))
    # A busy machine spares these processes very little time.
    for _ in range(MOST_RENEWALS):
        if (await asyncio.wait([job], timeout=RENEWAL_SECONDS))[0]:
            break
        await thread.run(reviews.renew_claim, game_id)
    try:
        review = job.result()
    except BrokenProcessPool:
        raise  # No fault of this game's, so its lease brings it back.
    except Exception as error:
        log_failure(f"The review of game {game_id}", error)
        review = None
    await thread.run(reviews.keep, game_id, review)


def _answer(question: Hashable, job: Callable[[], T]) -> T:
    """Wait for a job, which only a request's own thread may do. One that outlasts the wait goes on."""
    future = _future_for(question, job)
    if not future.done():
        database.release_connection()
    try:
        return future.result(HINT_WAIT_SECONDS)
    except (TimeoutError, BrokenProcessPool):
        raise Refusal(Reason.COMPUTER_BUSY) from None


def _future_for(question: Hashable, job: Callable[[], T]) -> Future[T]:
    with _lock:
        future = _jobs.get(question)
        if future is None or (future.done() and future.exception()):
            answered = [asked for asked, each in _jobs.items() if each.done()]
            require(len(_jobs) - len(answered) < MOST_HINTS_WAITING, Reason.COMPUTER_BUSY)
            for asked in answered[:-HINTS_KEPT]:
                del _jobs[asked]
            future = _jobs[question] = _pool.submit(job)
        return future
