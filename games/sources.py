"""Where a match comes from, and what that allows in it. A feature that starts matches adds a source of its own."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games import features
from games.models import Mode
from games.refusals import BaseReason, Reason

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise


@dataclass(frozen=True)
class Allowances:
    """What the players of a match may do, and how its clock runs. The defaults suit two friends."""

    actions: frozenset[str] | None = None
    """The only actions that are open to them. None opens all."""
    untimed_opening: bool = True
    """Whether the clock of the first game waits until both have moved."""
    counts_time_used: bool = False
    """Whether to keep count of who has taken longer, for breaking a tie."""

    def permits(self, action: str) -> bool:
        return self.actions is None or action in self.actions


@dataclass(frozen=True)
class Wording:
    """What is said of a source's matches, where that is more than is said of any other."""

    tag: "StrOrPromise" = ""
    """Beside the opponent, in a list of games."""
    ready: "StrOrPromise" = ""
    """That a match has begun, to a player who is elsewhere. `%(name)s` is their opponent."""
    paused: "StrOrPromise" = ""
    """Under "Paused"."""
    cut_short: "tuple[StrOrPromise, StrOrPromise] | None" = None
    """A headline and a sentence, for a match that ended with games still to play."""
    grounds: "Mapping[str, StrOrPromise]" = field(default_factory=dict, hash=False)
    """A sentence for each of the grounds on which it rules on a match."""
    way_back: "tuple[StrOrPromise, str] | None" = None
    """The main button of a match that is over: its label, and the name of a route that takes the source's key."""
    when_not_permitted: BaseReason = Reason.MALFORMED
    when_paused: BaseReason = Reason.NOT_YOUR_TURN


@dataclass(frozen=True)
class Source:
    name: str
    """As stored in `Match.source`, so it never changes."""
    mode: Mode = Mode.ONLINE
    allows: Allowances = Allowances()
    wording: Wording = Wording()


INVITATION = Source("invitation")
ANYONE = Source("anyone")
CHALLENGE = Source("challenge")
SAME_SCREEN = Source("screen", Mode.SAME_SCREEN, wording=Wording(tag=_("this screen")))
COMPUTER = Source("computer", Mode.COMPUTER)
PRACTICE = Source("practice", Mode.COMPUTER, wording=Wording(tag=_("practice")))


@cache
def all_sources() -> dict[str, Source]:
    """Return the core's and the features', by name."""
    added = [source for feature in features.installed for source in feature.sources]
    own = [INVITATION, ANYONE, CHALLENGE, SAME_SCREEN, COMPUTER, PRACTICE]
    return {source.name: source for source in own + added}
