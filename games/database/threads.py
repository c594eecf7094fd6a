"""The event loop's way to the database.

Channels' database_sync_to_async shares one thread between everything, and reconnects on every call. These threads
keep their connections.
"""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import connection, connections

from games import database

P = ParamSpec("P")
T = TypeVar("T")

# A connection that has died fails sooner than this. A slower failure is not worth waiting for twice.
AT_ONCE_SECONDS = 0.5


class DatabaseThread:
    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name, database.answer_seconds.set, (database.ANSWER_SECONDS,))

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        call = partial(function, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._executor, _reconnecting, call)

    async def close(self) -> None:
        await self.run(connections.close_all)
        self._executor.shutdown()


class DatabaseThreads:
    """A worker's three, so that nothing holds up a move, and no write holds up a read."""

    def __init__(self) -> None:
        self.actions = DatabaseThread("actions")
        self.reads = DatabaseThread("reads")
        self.chores = DatabaseThread("chores")

    async def close(self) -> None:
        for thread in (self.actions, self.reads, self.chores):
            await thread.close()


def _reconnecting(call: Callable[[], T]) -> T:
    """Make a call, and make it again on a new connection if this one had died."""
    began = time.monotonic()
    try:
        return _closing_on_outage(call)
    except database.OUTAGE_ERRORS:
        if time.monotonic() - began > AT_ONCE_SECONDS:
            raise
    # After a restart every pooled connection is dead, and the pool would pause over each in turn.
    if pool := getattr(connection, "pool", None):
        pool.check()
    return _closing_on_outage(call)


def _closing_on_outage(call: Callable[[], T]) -> T:
    try:
        return call()
    except database.OUTAGE_ERRORS:
        connection.close()
        raise
