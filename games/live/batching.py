"""Actions that arrive while others are being saved share one transaction. On a quiet site each goes alone, at once."""

import asyncio
import time
from typing import NamedTuple

from games.database.threads import DatabaseThread
from games.faults import log_failure
from games.identity.credentials import revoked_among
from games.live.room import Room, Viewer
from games.live.timings import Timings
from games.queries.snapshot import Snapshot
from games.refusals import BaseReason, Reason, Refusal
from games.services.actions import Action
from games.services.batches import Press, SnapshotOrReason, save_batch

# Bounds how long SQLite's one write lock is held.
LARGEST_BATCH = 50


class Waiting(NamedTuple):
    room: Room
    player: Viewer
    action: Action
    since: float
    refusal: asyncio.Future[BaseReason | None]

    def answer(self, result: SnapshotOrReason) -> None:
        if isinstance(result, Snapshot):
            self.room.update(result)
        if not self.refusal.done():
            self.refusal.set_result(None if isinstance(result, Snapshot) else result)


class Batcher:
    """The queue of one worker's actions. Each socket waits for one at a time, so the limits on sockets bound it."""

    def __init__(self, thread: DatabaseThread, timings: Timings) -> None:
        self._thread = thread
        self._timings = timings
        self._queue: list[Waiting] = []
        self._draining: asyncio.Task[None] | None = None

    async def commit(self, room: Room, player: Viewer, action: Action) -> None:
        """Save an action and give the room its result, or raise a Refusal."""
        waiting = Waiting(room, player, action, time.monotonic(), asyncio.get_running_loop().create_future())
        self._queue.append(waiting)
        self._draining = self._draining or asyncio.create_task(self._drain())
        if reason := await waiting.refusal:
            raise Refusal(reason)

    async def _drain(self) -> None:
        try:
            while batch := self._take(LARGEST_BATCH):
                await self._save(batch)
                if len(batch) > 1 or self._queue:
                    # Saving faster than players can be told only makes for small batches, which cost more.
                    await asyncio.sleep(0.001)
        finally:
            self._draining = None

    async def _save(self, batch: list[Waiting]) -> None:
        try:
            batch = await self._still_wanted(batch)
            presses = [Press(each.room.snapshot, each.player.actor, each.action) for each in batch]
            results = await self._thread.run(save_batch, presses) if presses else []
        except Exception as error:
            log_failure("Saving an action", error)
            # Those still in the queue have waited for one failed attempt, and should not wait for another.
            batch += self._take(len(self._queue))
            results = [Reason.UNAVAILABLE] * len(batch)
        for waiting, result in zip(batch, results, strict=True):
            waiting.answer(result)

    def _take(self, most: int) -> list[Waiting]:
        taken = self._queue[:most]
        del self._queue[:most]
        # Locks are always taken in this order, so that workers cannot deadlock.
        return sorted(taken, key=lambda waiting: waiting.room.match_id)

    async def _still_wanted(self, batch: list[Waiting]) -> list[Waiting]:
        """Refuse the actions that have waited too long or whose sessions have ended, and return the others."""
        now = time.monotonic()
        unconfirmed = [each.player for each in batch if now - each.player.confirmed_at > self._timings.trust_to_act]
        credentials = [player.credentials for player in unconfirmed]
        revoked = await self._thread.run(revoked_among, credentials) if credentials else set()
        for player in unconfirmed:
            player.confirmed_at = now
        for waiting in batch:
            if waiting.player.credentials in revoked:
                await waiting.player.reconnect()
                waiting.answer(Reason.WATCHING)
            elif now - waiting.since > self._timings.action_queue:
                waiting.answer(Reason.BUSY)
        return [waiting for waiting in batch if not waiting.refusal.done()]
