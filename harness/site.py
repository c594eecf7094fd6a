import os
import sqlite3
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import Any, Self

import psutil

from harness.processes import LOOPBACK, Server, is_alive

ROOT = Path(__file__).resolve().parent.parent
SETTINGS = ("TICTACTOE_", "DJANGO_", "DATABASE_URL", "REDIS_URL", "SECRET_KEY", "EMAIL_URL", "PORT")
SQLITE_FILE = "tictactoe.sqlite3"


class Site(Server):
    """`tictactoe serve`, with its data in a folder, no backups, and no other settings but those given."""

    def __init__(self, folder: Path, *, workers: int = 1, **settings: str) -> None:
        super().__init__(folder)
        self.workers = workers
        self.program = [sys.executable, str(ROOT / "manage.py")]
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(SETTINGS)}
        defaults = {"TICTACTOE_DATA_DIR": str(folder), "TICTACTOE_BACKUPS_KEPT": "0"}
        self.environment: dict[str, str] = inherited | defaults | settings

    @property
    def url(self) -> str:
        return f"http://{LOOPBACK}:{self.port}"

    def command(self) -> Sequence[str]:
        return [*self.program, "serve", "--host", LOOPBACK, "--port", str(self.port), "--workers", str(self.workers)]

    def start(self) -> Self:
        database = self.folder / SQLITE_FILE
        if not ("DATABASE_URL" in self.environment or database.exists()):
            database.write_bytes(_migrated_database())
        return super().start()

    def is_ready(self) -> bool:
        return "Tic-tac-toe is running" in self.log

    def run(self, *arguments: object, **settings: str) -> subprocess.CompletedProcess[str]:
        """Run another `tictactoe` command on the same site."""
        command = [*self.program, *map(str, arguments)]
        environment = self.environment | settings
        return subprocess.run(command, env=environment, cwd=self.folder, capture_output=True, text=True, timeout=300)

    def query(self, sql: str) -> list[tuple[Any, ...]]:
        """Read the database directly, trusting none of the site's own code."""
        if url := self.environment.get("DATABASE_URL"):
            import psycopg

            with psycopg.connect(url) as postgres:
                return postgres.execute(sql.encode()).fetchall()
        with closing(sqlite3.connect(self.folder / SQLITE_FILE, timeout=20)) as sqlite, sqlite:
            return sqlite.execute(sql).fetchall()

    def spawned(self) -> list[psutil.Process]:
        """Return its workers; or, with one worker, the processes that the computer thinks in."""
        return [child for child in psutil.Process(self.process.pid).children() if _is_spawned_and_alive(child)]


def _is_spawned_and_alive(process: psutil.Process) -> bool:
    try:
        return is_alive(process) and "spawn_main" in " ".join(process.cmdline())
    except psutil.NoSuchProcess:
        return False


@cache
def _migrated_database() -> bytes:
    """Return an empty database. Migrating is most of the time that a new site takes to start."""
    with tempfile.TemporaryDirectory() as folder:
        site = Site(Path(folder))
        site.run("migrate").check_returncode()
        site.query("PRAGMA wal_checkpoint(TRUNCATE)")
        return (site.folder / SQLITE_FILE).read_bytes()
