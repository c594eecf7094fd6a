import time
from typing import Any

import psycopg

from games.database import answer_seconds


class ConnectionWithDeadline(psycopg.Connection[Any]):
    """Gives up on a server that has stopped answering.

    libpq has no setting for this. A frozen server's kernel still acknowledges every packet, and the server's own
    statement_timeout is frozen with it.
    """

    def wait(self, gen: Any, *args: Any, **options: Any) -> Any:
        seconds = answer_seconds.get()
        if seconds is None or "timeout" in options:
            return super().wait(gen, *args, **options)
        deadline = time.monotonic() + seconds
        try:
            return super().wait(gen, *args, **options | {"timeout": seconds})
        except psycopg.OperationalError:
            if time.monotonic() < deadline:
                raise
        # The server rolls back whatever it has not been told to commit.
        self.pgconn.finish()
        raise psycopg.OperationalError(f"PostgreSQL gave no answer within {seconds:g} s")

    # Django does these two as a failed transaction ends. If they raised, it would at once wait for a new connection.

    def rollback(self) -> None:
        if not self.closed:
            super().rollback()

    def set_autocommit(self, value: bool) -> None:
        if not self.closed:
            super().set_autocommit(value)
