"""Tells open pages the stamps of the topics that they follow. games/web/live.py says what those are."""

import asyncio
import time
from collections import OrderedDict, defaultdict
from collections.abc import Iterable
from itertools import islice, takewhile
from typing import Any, Protocol

from games.database.threads import for_reads
from games.web.live import KINDS, interest_of, read_stamps

# Changes within one round are told as one.
ROUND_SECONDS = 0.25
MOST_IN_A_ROUND = 300


class Follower(Protocol):
    async def tell(self, message: dict[str, Any] | str) -> None: ...


class Topics:
    def __init__(self) -> None:
        self._told: dict[str, dict[Follower, str | None]] = {}
        """By topic, its followers, and the stamp that each has had."""
        self._dependent: dict[str, dict[str, int | None]] = {}
        """By subject, the topics that depend on it, each with a match that it ignores."""
        self._doubted: dict[str, None] = {}
        self._due: dict[str, OrderedDict[str, float]] = defaultdict(OrderedDict)
        """By kind, its topics, soonest first."""

    def follow(self, follower: Follower, topics: Iterable[str]) -> None:
        for topic in topics:
            self._told.setdefault(topic, {})[follower] = None
            self._doubted[topic] = None
            subjects, ignored_match = interest_of(topic)
            for subject in subjects:
                self._dependent.setdefault(subject, {})[topic] = ignored_match

    def unfollow(self, follower: Follower, topics: Iterable[str]) -> None:
        for topic in topics:
            del self._told[topic][follower]
            if not self._told[topic]:
                self._forget(topic)

    def doubt(self, subjects: Iterable[str], match_id: int | None) -> None:
        for subject in subjects:
            for topic, ignored_match in self._dependent.get(subject, {}).items():
                if match_id is None or match_id != ignored_match:
                    self._doubted[topic] = None

    async def check(self) -> None:
        await asyncio.sleep(ROUND_SECONDS)
        if not (checked := self._take_round()):
            return
        news: dict[Follower, dict[str, str]] = defaultdict(dict)
        for topic, stamp in (await for_reads(read_stamps, checked)).items():
            followers = self._told.get(topic, {})
            for follower in [each for each, told in followers.items() if told != stamp]:
                followers[follower] = news[follower][topic] = stamp
        for follower, stamps in news.items():
            await follower.tell({"stamps": stamps})

    def _forget(self, topic: str) -> None:
        del self._told[topic]
        self._doubted.pop(topic, None)
        self._due[_kind_of(topic)].pop(topic, None)
        for subject in interest_of(topic).subjects:
            del self._dependent[subject][topic]
            if not self._dependent[subject]:
                del self._dependent[subject]

    def _take_round(self) -> list[str]:
        now = time.monotonic()
        checked = list(islice(self._doubted, MOST_IN_A_ROUND))
        for due in self._due.values():
            overdue = takewhile(lambda entry: entry[1] <= now, due.items())
            checked += [topic for topic, _ in islice(overdue, MOST_IN_A_ROUND)]
        for topic in checked:
            kind = _kind_of(topic)
            self._doubted.pop(topic, None)
            self._due[kind][topic] = now + KINDS[kind].check_seconds
            self._due[kind].move_to_end(topic)
        return checked


def _kind_of(topic: str) -> str:
    return topic.partition(":")[0]


topics = Topics()
