"""Finding a match by a code that someone typed, which must not let codes be guessed."""

from games.limits import WRONG_CODES
from games.models.codes import read_code
from games.queries.matches import find_snapshot
from games.queries.snapshot import Snapshot
from games.refusals import Reason, require
from games.services.actor import Actor


def find_match(typed: str, actor: Actor) -> Snapshot | None:
    """Return the match that a code names. An address that keeps guessing reaches only the matches it plays in."""
    code = read_code(typed)
    snapshot = find_snapshot(code) if code else None
    if snapshot is None:
        require(WRONG_CODES.spend(actor.address), Reason.TOO_MANY_WRONG_CODES)
    elif not actor.marks_in(snapshot):
        require(WRONG_CODES.has_room(actor.address), Reason.TOO_MANY_WRONG_CODES)
    return snapshot
