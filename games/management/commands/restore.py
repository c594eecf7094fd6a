import sqlite3
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError
from django.db import DatabaseError

from games.backups import restoring
from games.backups.checking import check_backup
from games.backups.format import BackupError
from games.database import cause_of
from games.server import startup


class Command(BaseCommand):
    help = "Load a file made by `tictactoe backup`. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--overwrite", action="store_true", help="Replace the data that is already here.")

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        try:
            migrations = check_backup(file)
            _check_destination(overwrite)
            with startup.sole_server():
                rows, set_aside = restoring.restore_backup(file, migrations)
        except BackupError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"Cannot use {error.filename or file}: {error.strerror}.") from None
        except (DatabaseError, sqlite3.Error) as error:
            raise CommandError(f"Cannot restore: {cause_of(error)}. Nothing was changed.") from None
        if set_aside:
            self.stdout.write(f"The damaged database is now {set_aside}.")
        self.stdout.write(f"Restored {rows} rows from {file}.")


def _check_destination(overwrite: bool) -> None:
    if damage := restoring.damage():
        if not overwrite:
            raise CommandError(f"The database is damaged ({damage}). Add --overwrite to set it aside, and restore.")
        return
    startup.check_database()
    if restoring.holds_data() and not overwrite:
        raise CommandError("This site already has players or accounts. Add --overwrite to replace them.")
