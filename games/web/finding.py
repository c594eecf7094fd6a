"""The one line of a game's review that its ending shows."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from games.presenting.review import in_one_line
from games.queries.snapshot import Snapshot
from games.services import reviews
from games.web.lookup import match_or_404

# So whoever opens a replay has few endings ahead of them. An ending that finds no room asks again.
SHARE_OF_QUEUE = 0.1


class Line(NamedTuple):
    html: str = ""
    is_due: bool = False


def is_shown_in(snapshot: Snapshot) -> bool:
    """Return whether a match's endings have one. In a live event, the page moves on before it could be read."""
    return not snapshot.match.is_appointment


def ask_for_line(snapshot: Snapshot) -> Line:
    """Return the line for a match's newest game, and have that game reviewed if it has yet to be."""
    if not (snapshot.game.ending and snapshot.game.moves and is_shown_in(snapshot)) or snapshot.was_left:
        return Line()
    stored = reviews.ask_for(snapshot.game.id, share_of_queue=SHARE_OF_QUEUE)
    if stored is None or stored.due:
        return Line(is_due=True)
    summary = in_one_line(stored.review, snapshot) if stored.review else None
    return Line(render_to_string("match/finding.html", {"line": summary, "snapshot": snapshot}) if summary else "")


@require_safe
def finding(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, _actor = match_or_404(request, code)
    line = ask_for_line(snapshot)
    return JsonResponse({"html": line.html, "isDue": line.is_due})
