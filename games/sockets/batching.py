"""Actions that arrive while others are being saved share one transaction. On a quiet site each goes alone, at once."""

import asyncio
from typing import NamedTuple

from games import database
from games.faults import log_failure
from games.models import Game
from games.queries.snapshot import Snapshot
from games.services.actions import Action
from games.services.actor import Actor
from games.services.commit import saving
from games.services.play import act
from games.services.refusals import Reason, Refusal
from games.sockets.room import Room
from games.tasks.threads import for_actions

# Bounds how long SQLite's one write lock is held.
LARGEST_BATCH = 50

Outcome = Snapshot | Reason
"""The match after an action, or why the action was refused."""


class Press(NamedTuple):
    cached: Snapshot
    actor: Actor
    action: Action


class Waiting(NamedTuple):
    room: Room
    actor: Actor
    action: Action
    refusal: asyncio.Future[Reason | None]


class Batcher:
    """Each socket waits for one action at a time, so the limits on sockets bound the queue."""

    def __init__(self) -> None:
        self._queue: list[Waiting] = []
        self._draining: asyncio.Task[None] | None = None

    async def commit(self, room: Room, actor: Actor, action: Action) -> None:
        """Save an action and give the room its result, or raise a Refusal."""
        waiting = Waiting(room, actor, action, asyncio.get_running_loop().create_future())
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
        presses = [Press(each.room.snapshot, each.actor, each.action) for each in batch]
        try:
            outcomes = await for_actions(save_batch, presses)
        except Exception as error:
            log_failure("Saving an action", error)
            outcomes = [Reason.UNAVAILABLE] * len(batch)
            self._refuse_the_queue()
        if Reason.UNCONFIRMED in outcomes:
            self._refuse_the_queue()
        for waiting, outcome in zip(batch, outcomes, strict=True):
            _answer(waiting, outcome)

    def _refuse_the_queue(self) -> None:
        """They have already waited for one attempt that the database failed, and should not wait for another."""
        for waiting in self._take(len(self._queue)):
            _answer(waiting, Reason.UNAVAILABLE)

    def _take(self, most: int) -> list[Waiting]:
        taken, self._queue = self._queue[:most], self._queue[most:]
        # Locks are always taken in this order, so that workers cannot deadlock.
        return sorted(taken, key=lambda waiting: waiting.room.match_id)


def _answer(waiting: Waiting, outcome: Outcome) -> None:
    if isinstance(outcome, Snapshot):
        waiting.room.update(outcome)
    if not waiting.refusal.cancelled():
        waiting.refusal.set_result(outcome if isinstance(outcome, Reason) else None)


def save_batch(presses: list[Press]) -> list[Outcome]:
    """Raises only in an outage, having saved nothing."""
    try:
        return _save_together(presses)
    except Exception as error:
        if database.is_outage(error):
            raise
    # One match's fault has undone them all. Each has another go, and answers for itself.
    return [_save_alone(press) for press in presses]


def _save_alone(press: Press) -> Outcome:
    try:
        return _save_together([press])[0]
    except Exception as error:
        log_failure(f"An action in match {press.cached.match.id}", error)
        return Reason.UNAVAILABLE


def _save_together(presses: list[Press]) -> list[Outcome]:
    newest: dict[int, Snapshot] = {}

    def outcome_of(cached: Snapshot, actor: Actor, action: Action) -> Outcome:
        match_id = cached.match.id
        try:
            newest[match_id] = act(match_id=match_id, actor=actor, action=action, cached=newest.get(match_id, cached))
        except Refusal as refusal:
            return refusal.reason
        except Game.DoesNotExist:
            return Reason.MATCH_OVER  # Upkeep has cleared an old invitation.
        return newest[match_id]

    try:
        with saving():
            return [outcome_of(*press) for press in presses]
    except Refusal as of_the_commit:
        return [of_the_commit.reason] * len(presses)


batcher = Batcher()
