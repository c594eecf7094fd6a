from django.http import Http404, HttpRequest

from games.ephemeral.rates import WRONG_CODES
from games.models.codes import read_code
from games.queries.matches import find_snapshot
from games.queries.snapshot import Snapshot
from games.services.actor import Actor
from games.services.refusals import Reason, require
from games.web.identity import current_actor


def find_match(typed: str, actor: Actor) -> Snapshot | None:
    """The match that a code names. An address that keeps guessing reaches only the matches it plays in."""
    code = read_code(typed)
    snapshot = find_snapshot(code) if code else None
    if snapshot is None:
        require(WRONG_CODES.spend(actor.address), Reason.TOO_MANY_WRONG_CODES)
    elif not actor.marks_in(snapshot):
        require(WRONG_CODES.has_room(actor.address), Reason.TOO_MANY_WRONG_CODES)
    return snapshot


def match_or_404(request: HttpRequest, code: str) -> tuple[Snapshot, Actor]:
    actor = current_actor(request)
    snapshot = find_match(code, actor)
    if snapshot is None:
        raise Http404
    return snapshot, actor
