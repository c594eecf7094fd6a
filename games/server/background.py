"""The tasks that every worker runs."""

import asyncio
from collections.abc import Awaitable, Callable
from contextvars import Context
from functools import partial

from channels.db import database_sync_to_async

from games.alerts import outbox, subscriptions
from games.alerts.sending import sender
from games.api import waiting
from games.database.threads import for_chores, for_reads
from games.faults import log_failure
from games.live import presence
from games.live.bus import publisher
from games.services import counting
from games.sockets import lobby
from games.sockets.heartbeat import heartbeats
from games.sockets.hub import hub
from games.sockets.sweep import sweep
from games.sockets.topics import topics
from games.tasks import advice, clocks
from games.tasks.thinking import thinker
from games.tasks.upkeep import run_upkeep
from games.tournaments import running

UPKEEP_SECONDS = 3600
ALERTS_SECONDS = 0.5
COUNTING_SECONDS = 15
PRESENCE_SECONDS = 5
SEATS_SECONDS = 1.5
RETRY_SECONDS = 1

Job = Callable[[], Awaitable[object]]

_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    """Start them, unless they are running. Daphne has no lifespan protocol, so the first connection calls this too."""
    if _tasks:
        return
    jobs: dict[str, tuple[Job, float]] = {
        "Publishing": (publisher.run, 0),
        "Listening": (hub.listen, RETRY_SECONDS),
        "Reloading matches": (hub.reload_outdated, 0),
        "The sweep": (sweep, 0),
        "Heartbeats": (heartbeats.send_round, 0),
        "Finding the computer's moves": (thinker.take_up_moves, 0),
        "Reviewing a game": (advice.review_next_game, 0),
        "Keeping the clocks": (_keep_clocks, clocks.TICK_SECONDS),
        "Listing open games": (lobby.lobby.refresh, lobby.REFRESH_SECONDS),
        "Clearing presence": (partial(for_reads, presence.forget_expired), PRESENCE_SECONDS),
        "Keeping programs' seats": (waiting.keep_seats, SEATS_SECONDS),
        "Following topics": (topics.check, 0),
        "Counting": (_count, COUNTING_SECONDS),
        "Finding alerts": (_find_alerts, ALERTS_SECONDS),
        "Sending alerts": (sender.send_due, 0),
        "Expiring subscriptions": (partial(for_chores, subscriptions.expire), UPKEEP_SECONDS),
        "Running tournaments": (_run_tournaments, running.TICK_SECONDS),
        "Clearing tournaments": (partial(for_chores, running.clear_unstarted), UPKEEP_SECONDS),
        "Upkeep": (database_sync_to_async(run_upkeep, thread_sensitive=False), UPKEEP_SECONDS),
    }
    loop = asyncio.get_event_loop()
    publisher.send_from(loop)
    _tasks.extend(
        loop.create_task(_repeat(name, job, pause), context=Context()) for name, (job, pause) in jobs.items()
    )


async def _keep_clocks() -> None:
    while await for_chores(clocks.keep_clocks):
        pass


async def _find_alerts() -> None:
    while games := await for_chores(outbox.queue_due_alerts):
        sender.wake()
        if games < outbox.GAMES_AT_A_TIME:
            break


async def _run_tournaments() -> None:
    for tournament_id in await for_chores(running.find_due):
        # Drawing a large round takes long enough to hold up the clocks, so it has a thread of its own.
        await database_sync_to_async(running.advance_or_log, thread_sensitive=False)(tournament_id)


async def _count() -> None:
    while await for_chores(counting.count_some):
        await asyncio.sleep(0.1)  # SQLite's lock has no queue, so moves need a gap to find it free.


async def _repeat(name: str, job: Job, pause: float) -> None:
    while True:
        try:
            await job()
        except Exception as error:
            log_failure(name, error)
            await asyncio.sleep(RETRY_SECONDS)
        await asyncio.sleep(pause)
