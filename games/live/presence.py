"""Who is at their seat. It runs out unless it is renewed, because a killed worker never says goodbye."""

import threading
import time
from collections.abc import Collection
from typing import Any

from django.conf import settings

from games.live.bus import publish
from games.live.messages import SeatArrived
from games.redis import through_redis
from games.rules import Mark

SeatId = tuple[int, Mark]
"""A match's id and a mark."""


class Presence:
    def __init__(self, redis_key: str) -> None:
        self.redis_key = redis_key
        # Kept even with Redis, so that a worker knows its own players while Redis is down.
        self._expiries: dict[SeatId, float] = {}
        self._lock = threading.Lock()

    def renew(self, seats: Collection[SeatId]) -> None:
        if seats:
            expiry = time.time() + settings.PRESENCE_SECONDS
            with self._lock:
                self._expiries.update(dict.fromkeys(seats, expiry))
            through_redis(lambda redis: redis.zadd(self.redis_key, dict.fromkeys(map(_member, seats), expiry)))

    def among(self, seats: Collection[SeatId]) -> set[SeatId]:
        """Return those of these seats that someone is at, on any worker."""
        now = time.time()
        held = {seat for seat in seats if self._expiries.get(seat, 0) > now}
        if elsewhere := [seat for seat in seats if seat not in held]:
            expiries = through_redis(lambda redis: redis.zmscore(self.redis_key, list(map(_member, elsewhere))))
            held.update(seat for seat, expiry in zip(elsewhere, expiries or (), strict=False) if (expiry or 0) > now)
        return held

    def all(self) -> set[SeatId]:
        now = time.time()
        with self._lock:
            here = {seat for seat, expiry in self._expiries.items() if expiry > now}
        members: Any = through_redis(lambda redis: redis.zrangebyscore(self.redis_key, now, "+inf")) or ()
        return here | {(int(member[:-1]), Mark(member[-1:].decode())) for member in members}

    def forget_expired(self) -> None:
        now = time.time()
        with self._lock:
            for seat in [seat for seat, expiry in self._expiries.items() if expiry < now]:
                del self._expiries[seat]
        through_redis(lambda redis: redis.zremrangebyscore(self.redis_key, 0, now))


seated = Presence("tictactoe:presence")
"""Has the match open."""
looking = Presence("tictactoe:looking")
"""Has it in view, and not in a tab behind another. Kept for everyone, so that it is true as alerts are turned on."""


def attend(match_id: int, marks: Collection[Mark]) -> frozenset[Mark]:
    """Note that a viewer is at these seats, if any, and return the marks of all who are present."""
    present = {mark for _, mark in seated.among([(match_id, mark) for mark in Mark])}
    seated.renew([(match_id, mark) for mark in marks])
    for mark in set(marks) - present:
        publish(SeatArrived(match_id, mark.value))
    return frozenset(present.union(marks))


def forget_expired() -> None:
    seated.forget_expired()
    looking.forget_expired()


def _member(seat: SeatId) -> str:
    return f"{seat[0]}{seat[1]}"
