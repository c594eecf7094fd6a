from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games.server import startup
from games.services.backups import BackupError, write_backup


class Command(BaseCommand):
    help = "Write a consistent copy of the whole site to a file. People can go on playing."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")

    def handle(self, *, file: Path, **options: Any) -> None:
        startup.check_database()
        try:
            rows = write_backup(file)
        except BackupError as error:
            raise CommandError(error) from None
        except OSError as error:
            raise CommandError(f"Cannot write {file}: {error.strerror}.") from None
        self.stdout.write(f"Backed up {rows} rows to {file}.")
