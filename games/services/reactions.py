"""Six fixed reactions. They are passed on to whoever has the match open, and never stored."""

from django.utils.translation import gettext_lazy as _

from games.limits import REACTIONS
from games.live.bus import publish
from games.live.messages import SeatReacted
from games.models import Mode
from games.queries.snapshot import Snapshot
from games.refusals import Reason, require
from games.services.actor import Actor
from games.services.blocks import require_no_block_in

NAMES = {
    "👋": _("Hello"),
    "👍": _("Good move"),
    "😮": _("Wow"),
    "😅": _("Oops"),
    "🤔": _("Hmm"),
    "🎉": _("Well played"),
}


def react(*, snapshot: Snapshot, actor: Actor, reaction: str) -> None:
    mark = actor.require_marks_in(snapshot)[0]
    require(reaction in NAMES and snapshot.match.mode == Mode.ONLINE, Reason.MALFORMED)
    require(snapshot.x and snapshot.o, Reason.NOT_STARTED)
    require(not any(seat.suspended for seat in snapshot.people), Reason.SUSPENDED)
    require(REACTIONS.spend(f"{snapshot.match.id}{mark}"), Reason.TOO_MANY_REACTIONS)
    require_no_block_in(snapshot, mark, actor, Reason.NO_REACTIONS)
    publish(SeatReacted(snapshot.match.id, mark.value, reaction))
