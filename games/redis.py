"""The blocking Redis client that presence and rate limits share."""

import time
from collections.abc import Callable
from functools import cache
from typing import TYPE_CHECKING, TypeVar

from django.conf import settings

from games.faults import log_fault

if TYPE_CHECKING:
    from redis import Redis

T = TypeVar("T")
RETRY_SECONDS = 2
_retry_at = 0.0


@cache
def redis_client() -> "Redis":
    # Imported late: only the hosted extra installs it.
    from redis import Redis
    from redis.backoff import NoBackoff
    from redis.retry import Retry

    return Redis.from_url(
        settings.REDIS_URL, socket_timeout=0.5, socket_connect_timeout=0.5, retry=Retry(NoBackoff(), 1)
    )


def through_redis(operation: Callable[["Redis"], T]) -> T | None:
    """Run an operation, or return None where there is no Redis or it is down."""
    global _retry_at
    if not settings.REDIS_URL or time.monotonic() < _retry_at:
        return None
    from redis import RedisError

    try:
        return operation(redis_client())
    except RedisError as error:
        # Pausing keeps a silent Redis from costing every request a timeout.
        _retry_at = time.monotonic() + RETRY_SECONDS
        log_redis_failure(error)
        return None


def log_redis_failure(error: Exception) -> None:
    log_fault(
        f"Redis failed, so pages follow each other more slowly: {str(error) or 'it gave no answer'}", kind="redis"
    )
