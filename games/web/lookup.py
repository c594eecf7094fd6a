from django.http import Http404, HttpRequest

from games.identity.browser import current_actor
from games.queries.snapshot import Snapshot
from games.services.actor import Actor
from games.services.lookup import find_match


def match_or_404(request: HttpRequest, code: str) -> tuple[Snapshot, Actor]:
    actor = current_actor(request)
    snapshot = find_match(code, actor)
    if snapshot is None:
        raise Http404
    return snapshot, actor
