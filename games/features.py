"""How a feature, such as tournaments, joins a core that never names it.

A feature is an installed app whose `feature.py` registers a subclass of `Feature`, and overrides what it needs.
"""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from django.http import HttpRequest
    from django.utils.safestring import SafeString

    from games.belongings import Belonging
    from games.http.lanes import Lane
    from games.live.jobs import Job
    from games.live.topics import Topic
    from games.live.worker import Worker
    from games.models import Match, Player
    from games.queries.snapshot import Snapshot
    from games.sources import Source


class Feature:
    sources: "Sequence[Source]" = ()
    """The kinds of match that it starts."""
    topics: "Sequence[type[Topic]]" = ()
    """What its pages can follow."""
    belongings: "Sequence[Belonging]" = ()
    """Its rules for merging and deleting a person, for each of its references to Player."""

    def jobs(self, worker: "Worker") -> "list[Job]":
        """Return what every worker should keep doing for it."""
        return []

    def lanes(self) -> "Mapping[str, Lane]":
        """Return queues of their own for its slow requests, each by a pattern for "METHOD /path"."""
        return {}

    def page_parts(self) -> Mapping[str, str]:
        """Return the template that it puts in each `{% slot %}` of the core's pages, by the slot's name."""
        return {}

    def row_notes(self, snapshots: "Sequence[Snapshot]") -> "Mapping[int, SafeString]":
        """Return what it adds to these rows of "Your games", by match id."""
        return {}

    def find_page(self, request: "HttpRequest", typed_code: str) -> str | None:
        """Return the address of its page that has this code, if there is one."""
        return None

    def give_back_downtime(self, down_at: datetime, up_at: datetime) -> None:
        """Put off its deadlines, since nobody could play between these moments.

        A site with no deadline to judge keeps no record of being up, so `down_at` may be from before a deadline was
        set. Whoever judges one calls `services.downtime.moment_to_judge_by` first.
        """

    def follow_player(self, player: "Player") -> None:
        """Bring whatever shows this player up to date: their name or kind has changed, or they were suspended."""

    def follow_join(self, snapshot: "Snapshot") -> None:
        """Act on a match's having begun, because someone has taken its free seat."""

    def follow_correction(self, match: "Match") -> None:
        """Bring whatever shows this match's results up to date."""


installed: list[Feature] = []


def register(feature: type[Feature]) -> type[Feature]:
    installed.append(feature())
    return feature
