"""Parts of a page that follow a topic.

A topic is a kind and perhaps an argument, as in "scores" or "inbox:12". Its stamp is a short text from the database,
which differs whenever the part would. A socket, or else polling, tells the page the stamps, and static/js/live.js
fetches a part again when its own is out of date. So a lost message costs seconds, and a part is only ever rendered by
its view, for whoever asks.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from typing import NamedTuple

from django.core import signing
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from games.queries.scores import score_book

MOST_ON_A_PAGE = 5


class Interest(NamedTuple):
    """Which announcements may have changed a topic's stamp."""

    subjects: Collection[str]
    ignored_match: int | None = None


class TopicKind(NamedTuple):
    stamps: Callable[[Collection[str]], Mapping[str, object]]
    """By argument, for many at once."""
    check_seconds: float
    """How soon a change is noticed that nobody announced."""
    interest: Callable[[str], Interest] | None = None
    """For an argument. Without this, a topic is its own subject."""


KINDS: dict[str, TopicKind] = {
    "scores": TopicKind(lambda _: {"": score_book().revision}, 2),
    "corrections": TopicKind(lambda _: {"": score_book().corrections}, 2),
}
"""Each app adds its own as Django starts."""

# A page can follow only what it was given, so a socket need not know who is asking.
_signer = signing.Signer(salt="topics", sep="~")


def read_stamps(topics: Collection[str]) -> dict[str, str]:
    by_kind: dict[str, dict[str, str]] = defaultdict(dict)
    for topic in topics:
        kind, _, argument = topic.partition(":")
        by_kind[kind][argument] = topic
    stamps: dict[str, str] = {}
    for kind, wanted in by_kind.items():
        found = KINDS[kind].stamps(wanted)
        stamps |= {topic: str(found.get(argument, "")) for argument, topic in wanted.items()}
    return stamps


def interest_of(topic: str) -> Interest:
    kind, _, argument = topic.partition(":")
    interest = KINDS[kind].interest
    return interest(argument) if interest else Interest([topic])


def signed(topic: str) -> str:
    return _signer.sign(topic)


def following(topic: str, stamp: str | None = None) -> SafeString:
    """The attributes of an element that follows a topic. Call it before reading what the element shows."""
    return format_html('data-topic="{}" data-stamp="{}"', signed(topic), stamp or read_stamps([topic])[topic])


def topics_of(request: HttpRequest) -> set[str]:
    topics = set()
    for given in request.GET.getlist("topic")[:MOST_ON_A_PAGE]:
        with suppress(signing.BadSignature):
            topics.add(_signer.unsign(given))
    return {topic for topic in topics if topic.partition(":")[0] in KINDS}


@require_safe
def stamps(request: HttpRequest) -> HttpResponse:
    return JsonResponse({"stamps": read_stamps(topics_of(request))})
