"""Hints and reviews. They have processes of their own, which give way to the computer's moves."""

import asyncio
import threading
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from functools import partial

from django.conf import settings

from games import database
from games.database.threads import DatabaseThread
from games.engine import choose_move, review_game
from games.faults import log_failure
from games.models import Level
from games.queries.snapshot import Snapshot
from games.refusals import Reason, Refusal, require
from games.rules import Cell, Position
from games.services import reviews
from games.services.actor import Actor
from games.services.computer import THINKING_SECONDS
from games.tasks.pool import ProcessPool

HINT_WAIT_SECONDS = 8
MOST_HINTS_WAITING = 5 * settings.COMPUTER_PROCESSES
HINTS_KEPT = 256
RENEWAL_SECONDS = 10
MOST_RENEWALS = 60

_pool = ProcessPool(settings.COMPUTER_PROCESSES, niceness=settings.ADVICE_NICENESS)
_hints: dict[tuple[str, Position], Future[Cell]] = {}
"""By match and position, oldest first: those under way, and the last ones given."""
_lock = threading.Lock()


def hint(*, snapshot: Snapshot, actor: Actor) -> Cell:
    """Wait for a hint, which only a request's own thread may do. A job that outlasts the wait goes on."""
    require(snapshot.computer and snapshot.mover in actor.marks_in(snapshot), Reason.NO_HINTS)
    future = _job_for(snapshot.match.code, snapshot.position)
    if not future.done():
        database.release_connection()
    try:
        return future.result(HINT_WAIT_SECONDS)
    except (TimeoutError, BrokenProcessPool):
        raise Refusal(Reason.COMPUTER_BUSY) from None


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


def _job_for(code: str, position: Position) -> Future[Cell]:
    with _lock:
        future = _hints.get((code, position))
        if future is None or (future.done() and future.exception()):
            given = [asked for asked, each in _hints.items() if each.done()]
            require(len(_hints) - len(given) < MOST_HINTS_WAITING, Reason.COMPUTER_BUSY)
            for asked in given[:-HINTS_KEPT]:
                del _hints[asked]
            job = partial(choose_move, position, Level.BEST.value, seconds=THINKING_SECONDS)
            future = _hints[code, position] = _pool.submit(job)
        return future
