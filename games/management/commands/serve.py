import logging
import os
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from games import disk
from games.database import OUTAGE_ERRORS
from games.http import addresses
from games.models import Game
from games.models.game import UNCOUNTED
from games.server import startup
from games.server.first_superuser import make_first_superuser
from games.server.greeting import greeting
from games.server.supervisor import supervise
from games.services import counting, rating_turns

logger = logging.getLogger(__name__)


class Command(BaseCommand):
    help = "Bring the database up to date, and run the site."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--host", default="0.0.0.0", help="The address to listen on. Default: all of them.")
        parser.add_argument("--port", type=int, default=settings.PORT, help="Default: PORT, or 8000.")
        parser.add_argument("--workers", type=int, default=1, help="How many processes. Above 1 needs REDIS_URL.")

    def handle(self, *, host: str, port: int, workers: int, **options: Any) -> None:
        if workers < 1:
            raise CommandError("--workers must be at least 1.")
        if workers > 1 and not settings.REDIS_URL:
            raise CommandError(
                "More than one worker needs REDIS_URL: without Redis, players on different workers "
                "would not see each other's moves live."
            )
        host = host.strip("[]")
        with startup.listen(host, port) as listener, startup.sole_server():
            startup.check_redis()
            startup.migrate(self._say)
            if user := make_first_superuser():
                self._say(f"Made the superuser {user.username}. TICTACTOE_ADMIN_PASSWORD is no longer needed.")
            if warning := disk.warning_of_loss():
                logger.warning(warning)
            self._count_backlog()
            with suppress(*OUTAGE_ERRORS):  # It runs out by itself.
                rating_turns.free_lease()
            connection.close()
            os.environ[addresses.LISTEN_HOST] = host
            announce = partial(self._announce, host, listener.getsockname()[1])
            if workers > 1:
                supervise(listener, workers, announce)
            else:
                # Imported late, because importing Daphne installs its reactor.
                from games.server.serving import run_worker

                run_worker(listener, announce)

    def _count_backlog(self) -> None:
        """Count the games that an upgrade has left uncounted, which is far quicker before anyone plays."""
        if (games := Game.objects.filter(UNCOUNTED).count()) > counting.GAMES_AT_A_TIME:
            self._say(f"Counting {games:,} games. This happens once.")
            with suppress(*OUTAGE_ERRORS):  # Another host is at it. The workers will do whatever is left.
                counting.count_all()

    def _announce(self, host: str, port: int) -> None:
        self._say("\n".join([*greeting(host, port), "Press Ctrl-C to stop."]))

    def _say(self, text: str) -> None:
        self.stdout.write(text)
        self.stdout.flush()
