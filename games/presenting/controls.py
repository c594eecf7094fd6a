"""Which buttons a viewer is offered. The services judge a press whatever was offered."""

from typing import NamedTuple

from games.models import Mode, Status
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.services.offers import can_rematch


class Controls(NamedTuple):
    buttons: tuple[str, ...] = ()
    waiting: str = ""
    """The button that the viewer has pressed, and that now waits for the other player."""
    rematch_code: str = ""


def controls_for(snapshot: Snapshot, marks: tuple[Mark, ...]) -> Controls:
    if snapshot.match.rematch_code:
        return Controls(rematch_code=snapshot.match.rematch_code)
    if not marks:
        return Controls()
    game = snapshot.game
    return Controls(_buttons(snapshot, marks), waiting=game.offer_kind if game.offer_by in marks else "")


def _buttons(snapshot: Snapshot, marks: tuple[Mark, ...]) -> tuple[str, ...]:
    if snapshot.match.status == Status.WAITING:
        return ("cancel",)
    if snapshot.is_between_games:
        return ("next", "end")
    if not snapshot.is_running:
        return ("rematch", "home") if can_rematch(snapshot) else ("home",)
    if snapshot.game.offer_by and snapshot.game.offer_by not in marks:
        return ("accept", "decline")
    hint = ("hint",) if snapshot.match.mode == Mode.COMPUTER else ()
    take_back = ("takeback",) if any(map(snapshot.position.has_moved, marks)) else ()
    return (*hint, *take_back, *(("tie", "resign") if snapshot.both_have_moved else ("leave",)))
