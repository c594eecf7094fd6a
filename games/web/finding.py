"""The one line of a game's review that its ending shows."""

from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from games.presenting.review import in_one_line
from games.queries.snapshot import Snapshot
from games.services import reviews
from games.web.lookup import match_or_404

# The rest is kept for those who open a replay.
SHARE_OF_QUEUE = 0.5


def is_shown_in(snapshot: Snapshot) -> bool:
    """Return whether a match's endings have one. In a live event, the page moves on before it could be read."""
    return not snapshot.match.is_appointment


def finding_of(snapshot: Snapshot) -> dict[str, Any]:
    """Return the line for a match's newest game as `html`, and whether it `isDue`. This asks for the review."""
    if not (snapshot.game.ending and snapshot.game.moves and is_shown_in(snapshot)):
        return {"html": "", "isDue": False}
    stored = reviews.ask_for(snapshot.game.id, share_of_queue=SHARE_OF_QUEUE)
    line = in_one_line(stored.review, snapshot) if stored and stored.review else None
    html = render_to_string("match/finding.html", {"line": line, "snapshot": snapshot}) if line else ""
    return {"html": html, "isDue": bool(stored and stored.due)}


@require_safe
def finding(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, _actor = match_or_404(request, code)
    return JsonResponse(finding_of(snapshot))
