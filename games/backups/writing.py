import gzip
import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from django.contrib.sessions.backends.db import SessionStore
from django.core import signing
from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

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


def write_backup(path: Path) -> int:
    """Write a consistent copy without holding up play, and return its number of rows."""
    applied = sorted(MigrationLoader(connection).applied_migrations)
    if not applied:
        raise BackupError("There is nothing to back up: this site has never been started.")
    if path.exists() and not _may_be_replaced(path):
        raise BackupError(f"{path} exists, and is not a tictactoe backup. Choose another name.")
    tables = tables_of(models_at(applied))
    _require_the_sites_key(tables[SESSIONS])
    # Written beside its place, for the owner only, so that a failure never spoils an older backup.
    handle, partial = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as raw:
            with gzip.open(raw, "wt", encoding="utf-8", compresslevel=6) as file, _frozen_in_time():
                write_line(file, {"format": FORMAT, "migrations": applied})
                rows = sum(_write_table(file, model) for model in tables.values())
                write_line(file, {"rows": rows})
            raw.flush()
            os.fsync(handle)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    return rows


def _require_the_sites_key(sessions: type[Model]) -> None:
    # Only the newest: older ones may date from before a change of key, and are already lost to the site itself.
    newest = sessions._base_manager.order_by("-expire_date").values_list("session_data", flat=True).first()
    if newest and _unsigned(newest) is None:
        raise BackupError(
            "SECRET_KEY is not the one that this site's sessions were signed with, so every guest would be left out. "
            "Run this with the site's own settings."
        )


def _unsigned(session_data: str) -> Any:
    try:
        return signing.loads(session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return None


def _may_be_replaced(path: Path) -> bool:
    """Only an empty file or an earlier backup, so that a slip of the keyboard cannot destroy the database."""
    try:
        return path.is_file() and bool(path.stat().st_size == 0 or read_header(read_lines(path)))
    except UNREADABLE:
        return False


@contextmanager
def _frozen_in_time() -> Iterator[None]:
    """A transaction that sees one moment, and locks nobody out."""
    with connection.cursor() as cursor:
        # Not atomic(), which on SQLite would take the write lock.
        cursor.execute("BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")


def _write_table(file: IO[str], model: type[Model]) -> int:
    label = model._meta.label_lower
    rows = model._base_manager.order_by("pk")
    columns = columns_of(model)
    count = rows.count()
    write_line(file, {"table": label, "columns": columns, "count": count})
    for row in rows.values(*columns).iterator(BATCH):
        if label == SESSIONS:
            row["session_data"] = _unsigned(row["session_data"]) or {}
        write_line(file, list(row.values()))
    return count
