from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.server import startup
from games.services import backups


class Command(BaseCommand):
    help = "Load a file made by `tictactoe backup`. Stop the site first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--overwrite", action="store_true", help="Replace the data that is already here.")

    def handle(self, *, file: Path, overwrite: bool, **options: Any) -> None:
        try:
            migrations = backups.check_backup(file)
        except backups.BackupError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"Cannot read {file}: {error.strerror}.") from None
        startup.check_database()
        if backups.holds_data() and not overwrite:
            raise CommandError("This site already has players or accounts. Add --overwrite to replace them.")
        with startup.sole_server():
            startup.migrate()
            rows = backups.restore_backup(file, migrations)
        self.stdout.write(f"Restored {rows} rows from {file}.")
