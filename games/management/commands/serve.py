import os
from argparse import ArgumentParser
from contextlib import suppress
from functools import partial
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError
from django.db import connection

from games.database import OUTAGE_ERRORS
from games.http import addresses
from games.models import Game
from games.models.game import UNCOUNTED
from games.server import startup
from games.server.supervisor import supervise
from games.services import counting, rating_turns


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
            startup.migrate()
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
        """An upgrade can leave many games uncounted, which is far quicker to mend before anyone plays."""
        if (games := Game.objects.filter(UNCOUNTED).count()) > counting.GAMES_AT_A_TIME:
            self.stdout.write(f"Counting {games:,} games. This happens once.")
            self.stdout.flush()
            with suppress(*OUTAGE_ERRORS):  # Another host is at it. The workers will do whatever is left.
                counting.count_all()

    def _announce(self, host: str, port: int) -> None:
        here = addresses.http_url("localhost" if host in addresses.EVERY_INTERFACE else host, port)
        if settings.PUBLIC_URL:
            lines = [f"Tic-tac-toe is running for {settings.PUBLIC_URL}/ on {here}/"]
            if settings.PUBLIC_URL.startswith("https:") and not settings.TRUSTED_PROXIES:
                lines.append("TICTACTOE_TRUSTED_PROXIES is not set, so all visitors share the proxy's rate limits.")
        else:
            lines = [f"Tic-tac-toe is running. Open {here}/"]
            if others := addresses.addresses_for_others(host):
                lines.append(f"Other machines on this network can use {addresses.http_url(others[0], port)}/")
            else:
                lines.append("Only this machine can reach it.")
        self.stdout.write("\n".join([*lines, "Press Ctrl-C to stop."]))
        self.stdout.flush()
