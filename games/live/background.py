"""The tasks that every worker runs. Daphne has no lifespan protocol, so `start` is called for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial

from channels.db import database_sync_to_async

from games.live import lobby
from games.live.computers import computers
from games.live.database import OUTAGE, for_chores
from games.live.hub import hub
from games.realtime import presence
from games.realtime.publishing import publisher
from games.services import clocks
from games.services.upkeep import run_upkeep

logger = logging.getLogger(__name__)

UPKEEP_SECONDS = 3600
RETRY_SECONDS = 1

_tasks: list[asyncio.Task[None]] = []


def start() -> None:
    if _tasks:
        return
    jobs: dict[str, tuple[Callable[[], Awaitable[object]], float]] = {
        "publishing": (publisher.run, 0),
        "listening": (hub.listen, 0),
        "sweep": (hub.sweep, 0),
        "computer": (computers.take_up_moves, 0),
        "clocks": (partial(for_chores, clocks.keep_clocks), clocks.TICK_SECONDS),
        "open games": (lobby.lobby.refresh, lobby.REFRESH_SECONDS),
        "presence": (partial(for_chores, presence.forget_expired), 60),
        "upkeep": (database_sync_to_async(run_upkeep, thread_sensitive=False), UPKEEP_SECONDS),
    }
    loop = asyncio.get_event_loop()
    _tasks.extend(loop.create_task(_repeat(name, job, pause)) for name, (job, pause) in jobs.items())


async def _repeat(name: str, job: Callable[[], Awaitable[object]], pause: float) -> None:
    """Run a job for ever. A failure is logged once, however long it lasts."""
    is_failing = False
    while True:
        try:
            await job()
        except Exception as error:
            if not is_failing:
                logger.error("The %s task failed: %r", name, error, exc_info=not isinstance(error, OUTAGE))
            is_failing = True
            await asyncio.sleep(max(pause, RETRY_SECONDS))
        else:
            is_failing = False
            await asyncio.sleep(pause)
