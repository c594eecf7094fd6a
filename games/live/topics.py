"""Topics: what a part of a page, or a program, can follow.

A worker reads each followed topic's value from the database when one of its subjects is announced, and every few
seconds anyway, and tells the followers that have another. So a lost message costs seconds. static/js/live.js then does
what the kind of value asks for.
"""

import gzip
from abc import ABC, abstractmethod
from base64 import b64encode
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Self
from zlib import crc32

from django.core import signing
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.presenting.translation import speaking

# A page can follow only what it was given, so a socket need not know who is asking.
signer = signing.Signer(salt="topics", sep="~")


@dataclass(frozen=True)
class Value:
    """How a topic stands. A page that has another fetches the part again, so its view renders it for whoever asks."""

    stamp: str
    """Any short text that differs whenever the part would."""


@dataclass(frozen=True)
class Destination(Value):
    """Where a viewer should now be. A page that has another goes there."""

    url: str

    @classmethod
    def at(cls, url: str) -> Self:
        return cls(stamp=url, url=url)


@dataclass(frozen=True)
class Rendering(Value):
    """A part that is the same for everyone. A change is rendered once for each language, and sent to followers."""

    render: Callable[[], str] = field(compare=False)
    packed: dict[str, str] = field(default_factory=dict, init=False, compare=False)
    """The HTML in each language that was prepared, as gzip in base64. A large table shrinks to a tenth."""

    def prepare(self, language: str) -> None:
        """Render it in a language. This may read the database."""
        with speaking(language):
            html = self.render()
        self.packed[language] = b64encode(gzip.compress(html.encode(), compresslevel=6)).decode()


GONE = Value("")
"""The value of a topic whose rows have been deleted."""


@dataclass(frozen=True)
class Topic(ABC):
    """A subclass is a kind of topic. Its fields, each an int or a str without commas, say which one."""

    kind: ClassVar[str]
    check_seconds: ClassVar[float]
    """How soon a change is noticed that nobody announced."""

    @classmethod
    @abstractmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Value]:
        """Read many topics of this kind at once. Those that are gone may be left out."""

    def subjects(self) -> Collection[str]:
        """Return what is announced when this may have changed."""
        return ()

    def ignored_match(self) -> int | None:
        """Return the id of a match whose changes never change this."""
        return None

    def read(self) -> Value:
        return self.read_all([self]).get(self, GONE)

    @property
    def name(self) -> str:
        """As in "open-games" or "review:12"."""
        arguments = ",".join(map(str, vars(self).values()))
        return f"{self.kind}:{arguments}" if arguments else self.kind

    @classmethod
    def from_arguments(cls, arguments: str) -> Self:
        """Return the topic whose name has this after its colon."""
        types: list[Any] = [each.type for each in fields(cls)]
        return cls(*(convert(text) for convert, text in zip(types, arguments.split(","), strict=False)))

    def following(self, value: Value | None = None) -> SafeString:
        """Return the attributes of an element that follows this. Call it before reading what the element shows."""
        return format_html('data-topic="{}" data-stamp="{}"', signer.sign(self.name), (value or self.read()).stamp)


def digest(facts: object) -> str:
    """Return a stamp for these facts."""
    return str(crc32(str(facts).encode()))


def read_topics(topics: Iterable[Topic]) -> dict[Topic, Value]:
    """Read topics of any kinds, with one call for each kind."""
    by_kind: dict[type[Topic], list[Topic]] = defaultdict(list)
    for topic in topics:
        by_kind[type(topic)].append(topic)
    values: dict[Topic, Value] = {}
    for kind, wanted in by_kind.items():
        found = kind.read_all(wanted)
        values |= {topic: found.get(topic, GONE) for topic in wanted}
    return values
