"""Who is at their seat. Presence is a lease, because a killed worker never says goodbye."""

import threading
import time
from collections.abc import Collection
from typing import Any

from games.ephemeral.publishing import publisher
from games.ephemeral.redis import through_redis
from games.rules import Mark

# Outlasts a reload, two sweeps, and the refresh of a page without JavaScript.
LEASE_SECONDS = 4.5
REDIS_KEY = "tictactoe:presence"

SeatId = tuple[int, Mark]
"""A match's id and a mark."""

# Kept even with Redis, so that a worker knows its own players while Redis is down.
_expiries: dict[SeatId, float] = {}
_lock = threading.Lock()


def attend(match_id: int, marks: Collection[Mark]) -> frozenset[Mark]:
    """Note that a viewer is at these seats, if any, and return the marks of all who are present."""
    present = {mark for _, mark in present_among([(match_id, mark) for mark in Mark])}
    renew([(match_id, mark) for mark in marks])
    for mark in set(marks) - present:
        publisher.publish({"type": "seat.arrived", "match": match_id, "mark": mark.value})
    return frozenset(present.union(marks))


def renew(seats: Collection[SeatId]) -> None:
    if seats:
        expiry = time.time() + LEASE_SECONDS
        with _lock:
            _expiries.update(dict.fromkeys(seats, expiry))
        through_redis(lambda redis: redis.zadd(REDIS_KEY, dict.fromkeys(map(_member, seats), expiry)))


def present_among(seats: Collection[SeatId]) -> set[SeatId]:
    now = time.time()
    present = {seat for seat in seats if _expiries.get(seat, 0) > now}
    if elsewhere := [seat for seat in seats if seat not in present]:
        expiries = through_redis(lambda redis: redis.zmscore(REDIS_KEY, list(map(_member, elsewhere))))
        present.update(seat for seat, expiry in zip(elsewhere, expiries or (), strict=False) if (expiry or 0) > now)
    return present


def everyone_present() -> set[SeatId]:
    now = time.time()
    with _lock:
        here = {seat for seat, expiry in _expiries.items() if expiry > now}
    members: Any = through_redis(lambda redis: redis.zrangebyscore(REDIS_KEY, now, "+inf")) or ()
    return here | {(int(member[:-1]), Mark(member[-1:].decode())) for member in members}


def forget_expired() -> None:
    now = time.time()
    with _lock:
        for seat in [seat for seat, expiry in _expiries.items() if expiry < now]:
            del _expiries[seat]
    through_redis(lambda redis: redis.zremrangebyscore(REDIS_KEY, 0, now))


def _member(seat: SeatId) -> str:
    return f"{seat[0]}{seat[1]}"
