"""What must hold before the site starts. Each failure is a CommandError of one line."""

import errno
import socket
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from games.database import cause_of
from games.live import presence
from games.redis import redis_client

BACKLOG = 2048
MIGRATION_LOCK = 0x7474_7401


def listen(host: str, port: int) -> socket.socket:
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        is_for_both = host == "::" and socket.has_dualstack_ipv6()
        return socket.create_server((host, port), family=family, backlog=BACKLOG, dualstack_ipv6=is_for_both)
    except (OSError, OverflowError, UnicodeError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise CommandError(f"Port {port} is already in use. Choose another with --port.") from None
        reason = str(error).rstrip(".")
        raise CommandError(f"Cannot listen on {host}, port {port}: {reason}. Check --host and --port.") from None


@contextmanager
def sole_server() -> Iterator[None]:
    """Refuse to be a second server on one SQLite file, which without Redis would never hear of the first's moves."""
    if connection.vendor != "sqlite" or settings.REDIS_URL:
        yield
        return
    try:
        lock = FileLock(settings.DATA_DIR / "serve.lock").acquire(timeout=1)
    except Timeout:
        raise CommandError(
            f"A server is already running on {settings.DATA_DIR}. Stop it first: without REDIS_URL, "
            "it would not hear of changes from a second process."
        ) from None
    with lock:
        yield


def check_redis() -> None:
    if settings.REDIS_URL:
        from redis import RedisError, ResponseError

        try:
            redis_client().zmscore(presence.seated.redis_key, ["nobody"])  # The newest command that the site uses.
        except ResponseError as error:
            raise CommandError(f"Redis at REDIS_URL must be 6.2 or newer. It says: {_first_line(error)}") from None
        except (RedisError, ValueError, TypeError) as error:
            raise CommandError(f"Cannot reach Redis at REDIS_URL: {_first_line(error)}") from None


def check_database() -> None:
    if connection.vendor == "sqlite":
        try:
            connection.ensure_connection()
        except DatabaseError as error:
            raise CommandError(f"Cannot open the database in {settings.DATA_DIR}: {cause_of(error)}.") from None
        return
    import psycopg

    # Without the pool, which would only say that it timed out.
    try:
        psycopg.connect(**connection.get_connection_params()).close()
    except psycopg.Error as error:
        raise CommandError(f"Cannot reach PostgreSQL at DATABASE_URL: {_first_line(error)}") from None


def migrate() -> None:
    """Bring the database up to date. Of several hosts that start together, one does it and the rest wait."""
    check_database()
    try:
        with _migration_lock():
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise CommandError(f"Cannot bring the database up to date: {cause_of(error)}") from None


@contextmanager
def _migration_lock() -> Iterator[None]:
    if connection.vendor == "sqlite":
        with FileLock(settings.DATA_DIR / "migrate.lock"):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [MIGRATION_LOCK])
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def _first_line(error: Exception) -> str:
    return str(error).strip().partition("\n")[0]
