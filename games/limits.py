"""Rate limits per network address. While Redis is down, each worker counts for itself."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from ipaddress import ip_network

from django.conf import settings
from limits import RateLimitItem, RateLimitItemPerHour, RateLimitItemPerMinute, RateLimitItemPerSecond
from limits.storage import MemoryStorage, RedisStorage
from limits.strategies import FixedWindowRateLimiter

from games.redis import redis_client, through_redis

_local = FixedWindowRateLimiter(MemoryStorage())


@cache
def _shared() -> FixedWindowRateLimiter:
    return FixedWindowRateLimiter(RedisStorage("redis://", connection_pool=redis_client().connection_pool))


def network_of(address: str) -> str:
    """What a limit counts: an IPv4 address, or the /64 that one IPv6 household can pick addresses from."""
    return str(ip_network((address, 64), strict=False)) if ":" in address and "." not in address else address


@dataclass(frozen=True)
class Rate:
    setting: str
    window: Callable[[int], RateLimitItem]

    def spend(self, address: str) -> bool:
        """Count one use, and return whether it was within the limit."""
        return self._ask(FixedWindowRateLimiter.hit, address)

    def has_room(self, address: str) -> bool:
        return self._ask(FixedWindowRateLimiter.test, address)

    def _ask(self, question: Callable[..., bool], address: str) -> bool:
        arguments = (self.window(getattr(settings, self.setting)), self.setting, network_of(address))
        answer = through_redis(lambda _: question(_shared(), *arguments))
        return question(_local, *arguments) if answer is None else answer


NEW_MATCHES = Rate("MATCHES_PER_MINUTE", RateLimitItemPerMinute)
SIGNUPS = Rate("SIGNUPS_PER_HOUR", RateLimitItemPerHour)
WRONG_CODES = Rate("WRONG_CODES_PER_MINUTE", RateLimitItemPerMinute)
RESETS = Rate("RESETS_PER_HOUR", RateLimitItemPerHour)
TOURNAMENTS = Rate("TOURNAMENTS_PER_HOUR", RateLimitItemPerHour)
SUBSCRIPTIONS = Rate("SUBSCRIPTIONS_PER_HOUR", RateLimitItemPerHour)
# These count for a player or a seat, in place of an address.
CHALLENGES = Rate("CHALLENGES_PER_HOUR", RateLimitItemPerHour)
REACTIONS = Rate("REACTIONS_PER_MINUTE", RateLimitItemPerMinute)
REQUESTS = Rate("MESSAGES_PER_SECOND", RateLimitItemPerSecond)
