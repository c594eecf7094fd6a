"""Logging trouble without flooding the log, and keeping one match's trouble from the others."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from games import database

logger = logging.getLogger(__name__)

REPEAT_SECONDS = 60
MOST_REMEMBERED = 1000

_logged_at: dict[str, float] = {}


def log_fault(message: str, *, kind: str = "", traceback: BaseException | None = None) -> None:
    """Log a line, unless the same one, or another of its `kind`, was logged within the last minute."""
    key = kind or message
    now = time.monotonic()
    if key not in _logged_at or now - _logged_at[key] >= REPEAT_SECONDS:
        if len(_logged_at) >= MOST_REMEMBERED:
            _logged_at.clear()
        _logged_at[key] = now
        logger.error("%s", message, exc_info=traceback)


def log_failure(what: str, error: BaseException) -> None:
    """Log that some work failed: in one line if the database is to blame, and otherwise with a traceback."""
    if isinstance(error, database.OUTAGE_ERRORS):
        log_fault(f"{what} failed, because of the database: {database.cause_of(error)}")
    else:
        log_fault(f"{what} failed: {type(error).__name__}", traceback=error)


@contextmanager
def isolated(work: str, match_id: int | None = None) -> Iterator[None]:
    """Log what goes wrong in a piece of work, and carry on. An outage is raised, since the next would meet it too."""
    try:
        yield
    except Exception as error:
        if database.is_outage(error):
            raise
        log_failure(work if match_id is None else f"{work} for match {match_id}", error)
