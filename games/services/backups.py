"""A copy of the whole site in one file, which SQLite and PostgreSQL can both load.

The file is gzipped JSON lines: a header that names the migrations applied; for each table an object that names
its columns, followed by an array for each row; and a closing object that counts the rows.
"""

import gzip
import json
import os
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import IO, Any

from django.apps.registry import Apps
from django.contrib.sessions.backends.db import SessionStore
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.models import Model

FORMAT = "tictactoe-backup-1"
BATCH = 500
# Failed sign-ins only matter for minutes.
LEFT_OUT = ("axes",)
SESSIONS = "sessions.session"
UNREADABLE = (gzip.BadGzipFile, EOFError, ValueError, zlib.error)

Migrations = list[tuple[str, str]]


class BackupError(Exception):
    """A problem that one line can explain to the operator."""


def write_backup(path: Path) -> int:
    """Write a consistent copy without holding up play, and return its number of rows."""
    applied = sorted(MigrationLoader(connection).applied_migrations)
    if not applied:
        raise BackupError("There is nothing to back up: this site has never been started.")
    if path.exists() and not _may_be_replaced(path):
        raise BackupError(f"{path} exists, and is not a tictactoe backup. Choose another name.")
    # Written beside its place, for the owner only, so that a failure never spoils an older backup.
    handle, partial = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    try:
        with os.fdopen(handle, "wb") as raw:
            with gzip.open(raw, "wt", encoding="utf-8", compresslevel=6) as file, _frozen_in_time():
                _write(file, {"format": FORMAT, "migrations": applied})
                rows = sum(_write_table(file, model) for model in _tables(_models_at(applied)))
                _write(file, {"rows": rows})
            raw.flush()
            os.fsync(handle)
        Path(partial).replace(path)
    finally:
        Path(partial).unlink(missing_ok=True)
    return rows


def holds_data() -> bool:
    tables = {"games_user", "games_player"} & set(connection.introspection.table_names())
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def check_backup(path: Path) -> Migrations:
    """Read a backup to its end, and return the migrations that it was made at."""
    try:
        lines = _read(path)
        header = _header(lines)
        rows, last = 0, None
        for last in lines:
            rows += isinstance(last, list)
        if last != {"rows": rows}:
            raise ValueError
    except UNREADABLE:
        raise BackupError(f"{path} is not a whole tictactoe backup. Nothing was changed.") from None
    migrations = [(app, name) for app, name in header["migrations"]]
    if not set(migrations) <= MigrationLoader(None).graph.nodes.keys():
        raise BackupError(f"{path} was made by a newer version. Upgrade, and then restore it.")
    return migrations


def restore_backup(path: Path, migrations: Migrations) -> int:
    """Replace everything with a checked backup, and return its number of rows. The schema must be current."""
    # An older backup is loaded into the tables of its day, and then migrated like any other site.
    newest = {app: (app, name) for app, name in sorted(migrations)}
    MigrationExecutor(connection).migrate(list(newest.values()))
    apps, rows = _models_at(migrations), 0
    with transaction.atomic():
        every_table = connection.introspection.table_names()
        ours = [model._meta.db_table for model in apps.get_models(include_auto_created=True)]
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [t for t in ours if t in every_table]))
        lines = islice(_read(path), 1, None)
        for table in lines:
            if "table" in table:
                rows += _load_table(apps.get_model(table["table"]), table["columns"], islice(lines, table["count"]))
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), _tables(apps)):
                cursor.execute(statement)
    call_command("migrate", interactive=False, verbosity=0)
    return rows


def _header(lines: Iterator[Any]) -> dict[str, Any]:
    header = next(lines, None)
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise ValueError
    return header


def _may_be_replaced(path: Path) -> bool:
    """Only an empty file or an earlier backup, so that a slip of the keyboard cannot destroy the database."""
    try:
        return path.is_file() and bool(path.stat().st_size == 0 or _header(_read(path)))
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


def _models_at(migrations: Migrations) -> Apps:
    return MigrationLoader(None).project_state(migrations).apps


def _tables(apps: Apps) -> list[type[Model]]:
    models = apps.get_models(include_auto_created=True)
    return [model for model in models if not model._meta.proxy and model._meta.app_label not in LEFT_OUT]


def _write_table(file: IO[str], model: type[Model]) -> int:
    label, rows = model._meta.label_lower, model._base_manager.order_by("pk")
    columns, count = [field.attname for field in model._meta.concrete_fields], rows.count()
    _write(file, {"table": label, "columns": columns, "count": count})
    for row in rows.values(*columns).iterator(BATCH):
        if label == SESSIONS:
            # A guest is nothing but a session, so these must outlive a change of SECRET_KEY.
            row["session_data"] = SessionStore().decode(row["session_data"])
        _write(file, list(row.values()))
    return count


def _load_table(model: type[Model], columns: list[str], rows: Iterator[list[Any]]) -> int:
    count = 0
    while batch := [dict(zip(columns, row, strict=True)) for row in islice(rows, BATCH)]:
        if model._meta.label_lower == SESSIONS:
            for row in batch:
                row["session_data"] = SessionStore().encode(row["session_data"])
        count += len(model._base_manager.bulk_create(model(**row) for row in batch))
    return count


def _write(file: IO[str], line: object) -> None:
    # Django's own encoder would drop microseconds.
    file.write(json.dumps(line, default=lambda moment: moment.isoformat()) + "\n")


def _read(path: Path) -> Iterator[Any]:
    with gzip.open(path, "rt", encoding="utf-8") as file:
        yield from map(json.loads, file)
