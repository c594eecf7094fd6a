"""Who follows which topic on one worker, and telling them when its value changes."""

import asyncio
import time
from collections import OrderedDict, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import islice, takewhile
from typing import Protocol, TypeVar

from games.database.threads import DatabaseThread
from games.faults import isolated
from games.live.topics import Rendering, Topic, Value, read_topics

# Of each kind. A whole tournament's players then hear of a draw and of their new match in one message.
MOST_IN_A_ROUND = 300

T = TypeVar("T", bound=Topic)


class Follower(Protocol):
    language: str
    """In which it is sent a Rendering."""

    async def hear(self, values: Mapping[Topic, Value]) -> None: ...


@dataclass(slots=True)
class Audience:
    """One topic's followers."""

    told: set[Follower] = field(default_factory=set)
    """Those who have been told `value`."""
    new: set[Follower] = field(default_factory=set)
    value: Value | None = None

    def take(self, value: Value) -> dict[Follower, Value]:
        """Note the topic's value, and return what to tell each follower who has yet to hear of it."""
        # A page that has just come has the part already. If it is behind after all, it fetches that once.
        first_word = Value(value.stamp) if isinstance(value, Rendering) else value
        news = dict.fromkeys(self.new, first_word)
        if value != self.value:
            self.value = value
            news |= dict.fromkeys(self.told, value)
        self.told |= self.new
        self.new.clear()
        return news


class Followers:
    def __init__(self, reads: DatabaseThread) -> None:
        self.has_urgent_news = asyncio.Event()
        """Set it to have the next round at once."""
        self._reads = reads
        self._audiences: dict[Topic, Audience] = {}
        self._dependent: dict[str, set[Topic]] = defaultdict(set)
        """By subject."""
        self._to_recheck: dict[type[Topic], dict[Topic, None]] = defaultdict(dict)
        """For each kind, in the order of asking."""
        self._due: dict[type[Topic], OrderedDict[Topic, float]] = defaultdict(OrderedDict)
        """For each kind, when each of its topics should be read though nothing was announced, soonest first."""

    def follow(self, follower: Follower, topics: Iterable[Topic]) -> None:
        for topic in topics:
            self._audiences.setdefault(topic, Audience()).new.add(follower)
            self._to_recheck[type(topic)][topic] = None
            for subject in topic.subjects():
                self._dependent[subject].add(topic)

    def unfollow(self, follower: Follower, topics: Iterable[Topic]) -> None:
        for topic in topics:
            audience = self._audiences[topic]
            audience.told.discard(follower)
            audience.new.discard(follower)
            if not (audience.told or audience.new):
                self._forget(topic)

    def followed(self, kind: type[T]) -> list[T]:
        """Return the topics of one kind that anyone follows here."""
        return [topic for topic in self._due.get(kind, ()) if isinstance(topic, kind)]

    def recheck(self, subjects: Iterable[str], match_id: int | None) -> None:
        """Have the next round read the topics that depend on these subjects. `match_id` is what changed, if any."""
        for subject in subjects:
            for topic in self._dependent.get(subject, ()):
                if match_id is None or match_id != topic.ignored_match():
                    self._to_recheck[type(topic)][topic] = None

    async def check(self) -> None:
        """Do one round: read the topics that are due or may have changed, and tell whoever has not had that value."""
        topics = self._take_round()
        if not topics:
            return
        news: dict[Follower, dict[Topic, Value]] = defaultdict(dict)
        for topic, value in (await self._reads.run(read_topics, topics)).items():
            if audience := self._audiences.get(topic):
                for follower, told in audience.take(value).items():
                    news[follower][topic] = told
        await self._render(news)
        for follower, values in news.items():
            with isolated("Telling a follower"):
                await follower.hear(values)

    async def _render(self, news: Mapping[Follower, Mapping[Topic, Value]]) -> None:
        """Render whatever is to be sent. Where that fails only the stamp is sent, and pages fetch the part."""
        wanted = {
            (topic, follower.language): value
            for follower, values in news.items()
            for topic, value in values.items()
            if isinstance(value, Rendering)
        }
        for (topic, language), rendering in wanted.items():
            with isolated(f"Rendering the topic {topic.kind}"):
                await self._reads.run(rendering.prepare, language)

    def _take_round(self) -> list[Topic]:
        now = time.monotonic()
        topics = [topic for of_a_kind in self._to_recheck.values() for topic in islice(of_a_kind, MOST_IN_A_ROUND)]
        for due in self._due.values():
            overdue = takewhile(lambda entry: entry[1] <= now, due.items())
            topics += [topic for topic, _ in islice(overdue, MOST_IN_A_ROUND)]
        for topic in topics:
            self._to_recheck[type(topic)].pop(topic, None)
            due = self._due[type(topic)]
            due[topic] = now + topic.check_seconds
            due.move_to_end(topic)
        return topics

    def _forget(self, topic: Topic) -> None:
        del self._audiences[topic]
        self._to_recheck[type(topic)].pop(topic, None)
        self._due[type(topic)].pop(topic, None)
        for subject in topic.subjects():
            self._dependent[subject].remove(topic)
            if not self._dependent[subject]:
                del self._dependent[subject]
