"""How long the database may keep anyone waiting, and what to say when it fails."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import datetime
from typing import Any
from zlib import crc32

from django.conf import settings
from django.db import InterfaceError, OperationalError, connection

OUTAGE_ERRORS = (InterfaceError, OperationalError)
# Short enough that a refusal reaches the page within five seconds.
ANSWER_SECONDS = 3
ROW_LOCK_SECONDS = 0.5
IDLE_LOCK_SECONDS = 10
NEARLY_NO_BYTES = 2**20

answer_seconds: ContextVar[float | None] = ContextVar("answer_seconds", default=None)
"""How long PostgreSQL may stay silent. The server sets it; commands such as `migrate` wait as long as it takes."""


@contextmanager
def waiting_up_to(seconds: float) -> Iterator[None]:
    """Let PostgreSQL take this long over each answer."""
    token = answer_seconds.set(seconds)
    try:
        yield
    finally:
        answer_seconds.reset(token)


@contextmanager
def without_waiting_for_the_lock(beyond_seconds: float = 0.05) -> Iterator[None]:
    """Fail soon if SQLite's one write lock is taken. This is for a write that can be left for later."""
    _set_busy_timeout(beyond_seconds)
    try:
        yield
    finally:
        _set_busy_timeout(ANSWER_SECONDS)


def limit_locks() -> None:
    """Have this transaction give up soon on a row that another holds, and let go of its own if its worker freezes."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute(
                f"SET LOCAL lock_timeout = '{ROW_LOCK_SECONDS}s'; "
                f"SET LOCAL idle_in_transaction_session_timeout = '{IDLE_LOCK_SECONDS}s'"
            )


def lock_by_name(name: str) -> None:
    """Hold a lock of this name until the transaction ends. SQLite needs none: it has one writer at a time."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [crc32(name.encode())])


def is_outage(error: BaseException) -> bool:
    """Return whether an error is trouble for every match. A locked row or a deadlock is trouble for one."""
    return isinstance(error, OUTAGE_ERRORS) and getattr(error.__cause__, "sqlstate", "") not in ("55P03", "40P01")


def cause_of(error: BaseException) -> str:
    """Say in one line, for the operator, why the database failed."""
    # SQLite may only say that it met an I/O error, or could not open its file.
    if connection.vendor == "sqlite" and shutil.disk_usage(settings.DATA_DIR).free < NEARLY_NO_BYTES:
        return "the disk is full"
    if type(error.__cause__).__name__ == "PoolTimeout":
        return "PostgreSQL gave no connection in time"
    return str(error).strip().partition("\n")[0]


def release_connection() -> None:
    """Hand this thread's connection back before waiting for anything else. The next query takes another."""
    if not connection.in_atomic_block:
        connection.close()


def disconnect() -> None:
    """Close this process's connections, those of PostgreSQL's pool too. The next query opens another."""
    connection.close()
    if connection.vendor == "postgresql":
        connection.close_pool()  # type: ignore[attr-defined]


def adapted(db: Any, values: Iterable[Any]) -> list[Any]:
    """Return values as a connection takes them in raw SQL. Text, numbers and flags suit every database as they are."""
    return [db.ops.adapt_datetimefield_value(value) if isinstance(value, datetime) else value for value in values]


def _set_busy_timeout(seconds: float) -> None:
    if connection.vendor == "sqlite":
        connection.ensure_connection()
        connection.connection.execute(f"PRAGMA busy_timeout = {1000 * seconds:.0f}")
