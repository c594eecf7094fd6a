"""The event loop's way to the database.

Channels' database_sync_to_async shares one thread between everything, and reconnects on every call. These
threads keep their connections, and there are two so that nothing else can hold up a move.
"""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import ParamSpec, TypeVar

from django.db import InterfaceError, OperationalError, connection

P = ParamSpec("P")
T = TypeVar("T")

OUTAGE = (InterfaceError, OperationalError)


class DatabaseThread:
    def __init__(self, name: str) -> None:
        self._executor = ThreadPoolExecutor(1, name)

    async def __call__(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        call = partial(function, *args, **kwargs)
        return await asyncio.get_running_loop().run_in_executor(self._executor, reconnecting, call)


def reconnecting(call: Callable[[], T]) -> T:
    """Try again on a new connection. Tokens and versions make it safe to repeat a write that did land."""
    try:
        return call()
    except OUTAGE:
        connection.close()
        # After a restart every pooled connection is dead, and the pool would pause over each in turn.
        if pool := getattr(connection, "pool", None):
            pool.check()
    try:
        return call()
    except OUTAGE:
        connection.close()
        raise


for_moves = DatabaseThread("moves")
for_chores = DatabaseThread("chores")
