"""Actions that arrive while others are being saved share the next transaction, and so its commit.

Nothing waits for a batch to fill: on a quiet site each action is a batch of one.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from django.db import transaction

from games.live.database import for_moves, reconnecting
from games.queries.snapshot import Snapshot
from games.services.refusals import Refusal

# Bounds how long SQLite's one write lock is held.
LARGEST_BATCH = 50

Call = Callable[[], Snapshot]


class Job(NamedTuple):
    match_id: int
    call: Call
    outcome: asyncio.Future[Snapshot | Exception]


class Batcher:
    def __init__(self) -> None:
        self._waiting: list[Job] = []
        self._draining: asyncio.Task[None] | None = None

    async def commit(self, match_id: int, call: Call) -> Snapshot:
        """Return what the call returns, or raise what it raises, once its transaction has been committed."""
        job = Job(match_id, call, asyncio.get_running_loop().create_future())
        self._waiting.append(job)
        self._draining = self._draining or asyncio.create_task(self._drain())
        outcome = await job.outcome
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def _drain(self) -> None:
        try:
            while self._waiting:
                # Rows are always locked in the order of their matches, so that workers cannot deadlock.
                batch = sorted(self._waiting[:LARGEST_BATCH], key=lambda job: job.match_id)
                del self._waiting[:LARGEST_BATCH]
                outcomes = await for_moves(run_batch, [job.call for job in batch])
                for job, outcome in zip(batch, outcomes, strict=True):
                    if not job.outcome.cancelled():
                        job.outcome.set_result(outcome)
        finally:
            self._draining = None


def run_batch(calls: list[Call]) -> list[Snapshot | Exception]:
    if len(calls) > 1:
        # A fault undoes the whole batch. Each call then has another go, alone, and answers for itself.
        with suppress(Exception), transaction.atomic():
            return [_in_company(call) for call in calls]
    return [_alone(call) for call in calls]


def _in_company(call: Call) -> Snapshot | Exception:
    try:
        return call()
    except Refusal as refusal:
        return refusal


def _alone(call: Call) -> Snapshot | Exception:
    try:
        return reconnecting(call)
    except Exception as error:
        return error


batcher = Batcher()
