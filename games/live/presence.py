"""Who is at their seat, or online. It runs out unless it is renewed, because a killed worker never says goodbye."""

import threading
import time
from collections.abc import Collection
from typing import Any, Generic, TypeVar

from django.conf import settings

from games.live.bus import publish
from games.live.messages import SeatArrived
from games.redis import through_redis
from games.rules import Mark

SeatId = tuple[int, Mark]
"""A match's id and a mark."""
Key = TypeVar("Key", SeatId, str)


class Presence(Generic[Key]):
    def __init__(self, redis_key: str, *, setting: str = "PRESENCE_SECONDS") -> None:
        """Make a kind of presence. `setting` names the one that says how long it lasts."""
        self.redis_key = redis_key
        self._setting = setting
        # Kept even with Redis, so that a worker knows its own players while Redis is down.
        self._expiries: dict[Key, float] = {}
        self._lock = threading.Lock()

    def renew(self, keys: Collection[Key]) -> None:
        if keys:
            expiry = self.renew_here(keys)
            through_redis(lambda redis: redis.zadd(self.redis_key, dict.fromkeys(map(_member, keys), expiry)))

    def renew_here(self, keys: Collection[Key]) -> float:
        """Renew for this worker alone, which never waits. Return when that runs out."""
        expiry: float = time.time() + getattr(settings, self._setting)
        with self._lock:
            self._expiries.update(dict.fromkeys(keys, expiry))
        return expiry

    def among(self, keys: Collection[Key]) -> set[Key]:
        """Return those of these that are present, on any worker."""
        now = time.time()
        held = {key for key in keys if self._expiries.get(key, 0) > now}
        if elsewhere := [key for key in keys if key not in held]:
            expiries = through_redis(lambda redis: redis.zmscore(self.redis_key, list(map(_member, elsewhere))))
            held.update(key for key, expiry in zip(elsewhere, expiries or (), strict=False) if (expiry or 0) > now)
        return held

    def count(self) -> int:
        """Return how many are present, on all workers together."""
        now = time.time()
        with self._lock:
            here = {_member(key) for key, expiry in self._expiries.items() if expiry > now}
        members: Any = through_redis(lambda redis: redis.zrangebyscore(self.redis_key, now, "+inf")) or ()
        return len(here | {member.decode() for member in members})

    def forget_expired(self) -> None:
        now = time.time()
        with self._lock:
            for key in [key for key, expiry in self._expiries.items() if expiry < now]:
                del self._expiries[key]
        through_redis(lambda redis: redis.zremrangebyscore(self.redis_key, 0, now))


seated = Presence[SeatId]("tictactoe:presence")
"""Has the match open."""
looking = Presence[SeatId]("tictactoe:looking")
"""Has it in view, and not in a tab behind another. Kept for everyone, so that it is true as alerts are turned on."""
online = Presence[str]("tictactoe:online")
"""Has any page open. See visitors.py."""


def attend(match_id: int, marks: Collection[Mark]) -> frozenset[Mark]:
    """Note that a viewer is at these seats, if any, and return the marks of all who are present."""
    present = {mark for _, mark in seated.among([(match_id, mark) for mark in Mark])}
    seated.renew([(match_id, mark) for mark in marks])
    for mark in set(marks) - present:
        publish(SeatArrived(match_id, mark.value))
    return frozenset(present.union(marks))


def forget_expired() -> None:
    for each in (seated, looking, online):
        each.forget_expired()


def _member(key: SeatId | str) -> str:
    return key if isinstance(key, str) else f"{key[0]}{key[1]}"
