"""Between a page and its topics: which ones it asks for, and what it is told."""

from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from django.core.signing import BadSignature
from django.http import HttpRequest

from games import features
from games.live.core_topics import Announcement, Inbox, OpenGames, OpenGamesLessBlocked, Review
from games.live.score_topics import Career, MatchRatings, OwnPlace, StandingsTopic
from games.live.topics import Destination, Rendering, Topic, Value, signer

MOST_ON_A_PAGE = 8
RETIRED_KINDS = ("scores~", "boards:")


@cache
def kinds_of_topic() -> dict[str, type[Topic]]:
    """Return those that a page can follow, by name."""
    kinds: list[type[Topic]] = [Announcement, Review, Inbox, OpenGames, OpenGamesLessBlocked]
    kinds += [StandingsTopic, OwnPlace, Career, MatchRatings]
    kinds += [kind for feature in features.installed for kind in feature.topics]
    return {each.kind: each for each in kinds}


def topics_of(request: HttpRequest) -> set[Topic]:
    """Return the topics that a request names, leaving out any that this site never gave out or no longer has."""
    topics = set()
    for signed in request.GET.getlist("topic")[:MOST_ON_A_PAGE]:
        with suppress(BadSignature, KeyError):
            kind, _, arguments = signer.unsign(signed).partition(":")
            topics.add(kinds_of_topic()[kind].from_arguments(arguments))
    return topics


def follows_a_retired_topic(request: HttpRequest) -> bool:
    """Return whether a page from before an upgrade waits for news that will never come."""
    return any(signed.startswith(RETIRED_KINDS) for signed in request.GET.getlist("topic"))


def news_for_page(values: Mapping[Topic, Value], language: str = "") -> dict[str, Any]:
    """Return the message that tells a page these values. Without a language it has no HTML, which the page fetches."""
    news: dict[str, Any] = {"stamps": {topic.name: value.stamp for topic, value in values.items()}}
    for topic, value in values.items():
        if isinstance(value, Destination):
            news.setdefault("destinations", {})[topic.name] = value.url
        elif isinstance(value, Rendering) and language in value.packed:
            news.setdefault("packed", []).append(value.packed[language])
    return news
