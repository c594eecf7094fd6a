"""Actions that arrive while others are being saved are saved together.

On a quiet site each action goes alone, at once.
"""

import asyncio
import logging
from functools import partial

from games.live.database import for_moves, reconnecting
from games.queries.snapshot import Snapshot
from games.realtime.publishing import publisher
from games.services.play import Request, act, act_together

logger = logging.getLogger(__name__)

# Fewer are quicker one by one.
SMALLEST_BATCH = 4
# Bounds how long SQLite's one write lock is held.
LARGEST_BATCH = 50
# A slow Redis must not hold moves up for longer.
LONGEST_PAUSE_MS = 25

Outcome = Snapshot | Exception


class Batcher:
    def __init__(self) -> None:
        self._waiting: list[tuple[Request, asyncio.Future[Outcome]]] = []
        self._draining: asyncio.Task[None] | None = None

    async def commit(self, request: Request) -> Snapshot:
        """Return or raise what `act` would."""
        future: asyncio.Future[Outcome] = asyncio.get_running_loop().create_future()
        self._waiting.append((request, future))
        self._draining = self._draining or asyncio.create_task(self._drain())
        outcome = await future
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _drain(self) -> None:
        try:
            while batch := self._waiting[:LARGEST_BATCH]:
                del self._waiting[:LARGEST_BATCH]
                outcomes = await for_moves(run_batch, [request for request, _ in batch])
                for (_, future), outcome in zip(batch, outcomes, strict=True):
                    if not future.cancelled():
                        future.set_result(outcome)
                if len(batch) > 1 or self._waiting:
                    await _let_the_news_out()
        finally:
            self._draining = None


async def _let_the_news_out() -> None:
    """Saving faster than players can be told only makes for small batches, which cost more for each move."""
    for _ in range(LONGEST_PAUSE_MS):
        await asyncio.sleep(0.001)
        if not publisher.is_behind:
            return


def run_batch(requests: list[Request]) -> list[Outcome]:
    done: list[Snapshot | None] = [None] * len(requests)
    if len(requests) >= SMALLEST_BATCH:
        try:
            done = act_together(requests)
        except Exception as error:
            # That undid the whole batch. Each request has another go, and answers for itself.
            logger.warning("Cannot save a batch, so its actions go one by one: %s", type(error).__name__)
    return [after or _alone(request) for request, after in zip(requests, done, strict=True)]


def _alone(request: Request) -> Outcome:
    known, actor, action = request
    try:
        return reconnecting(partial(act, match_id=known.match.id, actor=actor, action=action, known=known))
    except Exception as error:
        return error


batcher = Batcher()
