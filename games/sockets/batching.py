"""Actions that arrive while others are being saved share one transaction. On a quiet site each goes alone, at once."""

import asyncio
import time
from typing import NamedTuple

from games import database
from games.database.threads import for_actions
from games.faults import log_failure
from games.models import Game
from games.queries.snapshot import Snapshot
from games.refusals import Reason, Refusal
from games.services.actions import Action
from games.services.actor import Actor
from games.services.commit import saving
from games.services.play import act
from games.sockets.handshake import revoked_among
from games.sockets.room import Room, Viewer

# Bounds how long SQLite's one write lock is held.
LARGEST_BATCH = 50
# With the database's own deadline, this keeps an answer within five seconds.
LONGEST_WAIT_SECONDS = 2
# How long a socket may go on acting for a session or a password that has ended, if no message said so.
TRUST_SECONDS = 2

Outcome = Snapshot | Reason
"""The match after an action, or why the action was refused."""


class Press(NamedTuple):
    cached: Snapshot
    actor: Actor
    action: Action


class Waiting(NamedTuple):
    room: Room
    player: Viewer
    action: Action
    since: float
    refusal: asyncio.Future[Reason | None]


class Batcher:
    """Each socket waits for one action at a time, so the limits on sockets bound the queue."""

    def __init__(self) -> None:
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
            batch = await _still_wanted(batch)
            presses = [Press(each.room.snapshot, each.player.actor, each.action) for each in batch]
            outcomes = await for_actions(save_batch, presses) if presses else []
        except Exception as error:
            log_failure("Saving an action", error)
            outcomes = [Reason.UNAVAILABLE] * len(batch)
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


async def _still_wanted(batch: list[Waiting]) -> list[Waiting]:
    """Refuse the actions that have waited too long, or whose players are no longer who they were."""
    now = time.monotonic()
    doubted = [each.player for each in batch if now - each.player.confirmed_at > TRUST_SECONDS]
    revoked = await for_actions(revoked_among, [player.credentials for player in doubted]) if doubted else set()
    for player in doubted:
        player.confirmed_at = now
    for waiting in batch:
        if waiting.player.credentials in revoked:
            await waiting.player.reconnect()
            _answer(waiting, Reason.WATCHING)
        elif now - waiting.since > LONGEST_WAIT_SECONDS:
            _answer(waiting, Reason.BUSY)
    return [waiting for waiting in batch if not waiting.refusal.done()]


def _answer(waiting: Waiting, outcome: Outcome) -> None:
    if isinstance(outcome, Snapshot):
        waiting.room.update(outcome)
    if not waiting.refusal.done():
        waiting.refusal.set_result(outcome if isinstance(outcome, Reason) else None)


def save_batch(presses: list[Press]) -> list[Outcome]:
    """Raises only in an outage, having saved nothing."""
    try:
        return _save_together(presses)
    except Exception as error:
        if database.is_outage(error):
            raise
    # One match's fault has undone them all. Each has another go, and answers for itself.
    outcomes: list[Outcome] = []
    for press in presses:
        try:
            outcomes += _save_together([press])
        except Exception as error:
            log_failure(f"An action in match {press.cached.match.id}", error)
            if database.is_outage(error):
                break
            outcomes.append(Reason.UNAVAILABLE)
    return outcomes + [Reason.UNAVAILABLE] * (len(presses) - len(outcomes))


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
