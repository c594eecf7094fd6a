import gzip
import io
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from django.core import signing
from django.db import DatabaseError, connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

from games.backups.checking import check_backup
from games.backups.format import (
    BATCH,
    FORMAT,
    SESSIONS,
    UNREADABLE,
    BackupError,
    columns_of,
    models_at,
    read_header,
    read_lines,
    tables_of,
    write_line,
)
from games.database import cause_of
from games.scratch import scratch_folder


class SessionReader(signing.TimestampSigner):
    """Reads a stored session under any key, so that a backup made with a wrong one still holds every guest."""

    def unsign(self, value: str, max_age: object = None) -> str:
        return value.rsplit(self.sep, 2)[0]


def write_backup(path: Path, *, leave_free: int = 0) -> int:
    """Write a consistent copy without holding up play, check that it can be read, and return its number of rows.

    It gives up before its disk has fewer than `leave_free` bytes left.
    """
    try:
        if path.exists() and not _may_be_replaced(path):
            raise BackupError(f"{path} exists, and is not a tictactoe backup. Choose another name.")
        # Written beside its place, so that a failure never spoils an older backup.
        with scratch_folder("backup", within=path.parent) as folder:
            partial = folder / "partial"
            rows = _write_file(partial, leave_free)
            check_backup(partial)
            partial.replace(path)
    except DatabaseError as error:
        raise BackupError(f"Cannot read the database: {cause_of(error)}.") from None
    except OSError as error:
        raise BackupError(f"Cannot write {path}: {error.strerror or error}.") from None
    return rows


def _write_file(path: Path, leave_free: int) -> int:
    applied = sorted(MigrationLoader(connection).applied_migrations)
    if not applied:
        raise BackupError("There is nothing to back up: this site has never been started.")
    tables = tables_of(models_at(applied))
    path.touch(mode=0o600)
    with path.open("wb") as raw:
        # Without a name or a time, so that the same data makes the same file.
        packed = gzip.GzipFile("", "wb", compresslevel=6, fileobj=raw, mtime=0)
        with io.TextIOWrapper(packed, encoding="utf-8") as file, _frozen_in_time():
            write_line(file, {"format": FORMAT, "migrations": applied})
            rows = 0
            for number, line in enumerate(chain.from_iterable(map(_lines_of, tables.values()))):
                if number % BATCH == 0:
                    _require_room(path, leave_free)
                write_line(file, line)
                rows += isinstance(line, list)
            write_line(file, {"rows": rows})
        raw.flush()
        os.fsync(raw)
    return rows


def _require_room(path: Path, leave_free: int) -> None:
    if shutil.disk_usage(path.parent).free < leave_free:
        raise BackupError(f"There is no room for a backup: it would leave the disk under {leave_free / 2**20:.3g} MB.")


def _contents(session_data: str) -> Any:
    try:
        return SessionReader().unsign_object(session_data)
    except UNREADABLE:
        return {}  # As Django takes a session that is damaged.


def _may_be_replaced(path: Path) -> bool:
    """Return whether it is empty or an earlier backup, so that a slip of the keyboard cannot destroy a database."""
    try:
        return path.is_file() and bool(path.stat().st_size == 0 or read_header(read_lines(path)))
    except UNREADABLE:
        return False


@contextmanager
def _frozen_in_time() -> Iterator[None]:
    """Run a transaction that sees one moment, and locks nobody out."""
    with connection.cursor() as cursor:
        # Not atomic(), which on SQLite would take the write lock.
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _lines_of(model: type[Model]) -> Iterator[object]:
    """Yield a table's heading, and then its rows."""
    label = model._meta.label_lower
    rows = model._base_manager.order_by("pk")
    columns = columns_of(model)
    yield {"table": label, "columns": columns, "count": rows.count()}
    for row in rows.values(*columns).iterator(BATCH):
        if label == SESSIONS:
            row["session_data"] = _contents(row["session_data"])
        yield list(row.values())
