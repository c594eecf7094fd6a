"""Replacing everything with a checked backup. It happens whole, or not at all."""

import sqlite3
from contextlib import closing
from itertools import islice
from pathlib import Path

from django.apps import apps
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone

from games.backups.checking import not_whole
from games.backups.format import BackupError, Migrations, models_at, read_lines, tables_of
from games.backups.loading import BAD_ROWS, load_tables
from games.scratch import scratch_folder


def holds_data() -> bool:
    tables = {"games_user", "games_player"} & set(connection.introspection.table_names())
    with connection.cursor() as cursor:
        for table in tables:
            cursor.execute(f"SELECT 1 FROM {table} LIMIT 1")
            if cursor.fetchone():
                return True
    return False


def damage() -> str:
    """Return what is wrong with the SQLite file, if anything."""
    if connection.vendor != "sqlite" or not _sqlite_file().exists():
        return ""
    try:
        with closing(sqlite3.connect(_sqlite_file())) as database:
            (verdict,) = database.execute("PRAGMA quick_check(1)").fetchone()
    except sqlite3.OperationalError:
        return ""  # Locked or out of reach, which the next step will report.
    except sqlite3.DatabaseError as error:
        return str(error)
    return "" if verdict == "ok" else "database disk image is malformed"


def restore_backup(path: Path, migrations: Migrations) -> tuple[int, Path | None]:
    """Return the number of rows, and where a damaged database was set aside."""
    try:
        if connection.vendor == "sqlite":
            return _restore_sqlite(path, migrations)
        with transaction.atomic(), connection.cursor() as cursor:
            for table in _our_tables():
                cursor.execute(f"DROP TABLE {connection.ops.quote_name(table)} CASCADE")
            return _build(path, migrations), None
    except BAD_ROWS as error:
        raise not_whole(path, error) from None


def _restore_sqlite(path: Path, migrations: Migrations) -> tuple[int, Path | None]:
    """Build the database beside its place and move it in, since SQLite cannot migrate within a transaction."""
    target = _sqlite_file()
    with scratch_folder("restore", within=target.parent) as folder:
        connection.close()
        connection.settings_dict["NAME"] = built = folder / target.name
        try:
            rows = _build(path, migrations)
        finally:
            connection.close()
            connection.settings_dict["NAME"] = target
        if damage():
            set_aside = _set_aside(target)
            built.replace(target)
            return rows, set_aside
        with closing(sqlite3.connect(built)) as source, closing(sqlite3.connect(target)) as destination:
            source.backup(destination, progress=_give_up_if_locked)
    return rows, None


def _give_up_if_locked(status: int, *pages: int) -> None:
    # SQLite has already waited for the lock. Python would go on trying for ever.
    if status in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
        raise sqlite3.OperationalError("database is locked")


def _set_aside(file: Path) -> Path:
    new_name = file.with_name(f"{file.name}.damaged-{timezone.now():%Y%m%d-%H%M%S}")
    for suffix in ("", "-wal", "-shm"):
        if (part := Path(f"{file}{suffix}")).exists():
            part.rename(f"{new_name}{suffix}")
    return new_name


def _build(path: Path, migrations: Migrations) -> int:
    """Fill an empty database. A backup is loaded into the tables of its day, and then migrated like any other site."""
    newest = {app: (app, name) for app, name in sorted(migrations)}
    MigrationExecutor(connection).migrate(list(newest.values()))
    tables = tables_of(models_at(migrations))
    with transaction.atomic():
        # Migrations make a few rows of their own, which the backup holds too.
        connection.check_constraints()
        names = [model._meta.db_table for model in tables.values()]
        connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), names))
        rows = load_tables(islice(read_lines(path), 1, None), tables)
        with connection.cursor() as cursor:
            for statement in connection.ops.sequence_reset_sql(no_style(), list(tables.values())):
                cursor.execute(statement)
    _migrate_to_today()
    return rows


def _migrate_to_today() -> None:
    def settle(action: str, *details: object) -> None:
        # Here PostgreSQL's migrations share a transaction, and it alters no table whose checks are still deferred.
        if action == "apply_success" and connection.in_atomic_block:
            connection.check_constraints()

    executor = MigrationExecutor(connection, settle)
    executor.migrate(executor.loader.graph.leaf_nodes())
    call_command("migrate", interactive=False, verbosity=0)  # It adds the permissions of any new models.


def _our_tables() -> list[str]:
    """Return this site's tables, and those that a newer version has added to its apps."""
    labels = {config.label for config in apps.get_app_configs()}
    applied = MigrationLoader(connection).applied_migrations
    if strangers := sorted({app for app, _ in applied} - labels):
        raise BackupError(
            f"DATABASE_URL names a database with the app {strangers[0]}, of another project or a newer version. "
            "Restore into an empty database."
        )
    known = {*connection.introspection.django_table_names(), "django_migrations"}
    prefixes = tuple(f"{config.label}_" for config in apps.get_app_configs() if config.name.startswith("games"))
    return [table for table in connection.introspection.table_names() if table in known or table.startswith(prefixes)]


def _sqlite_file() -> Path:
    return Path(connection.settings_dict["NAME"])
