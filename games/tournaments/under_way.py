"""Which live tournaments people are at just now, so that the operator knows when not to restart."""

from django.db.models import Q, QuerySet

from games.live.presence import Presence
from games.live.worker import Worker
from games.tournaments.models import Phase, Tournament
from games.tournaments.topics import PlaceTopic

_attended = Presence[str]("tictactoe:tournaments")
"""By id, those that have a player with a page open."""


async def note_attendance(worker: Worker) -> None:
    if ids := {str(topic.tournament_id) for topic in worker.followers.followed(PlaceTopic)}:
        await worker.threads.reads.run(_renew, ids)


def events_under_way() -> QuerySet[Tournament]:
    """Return the live tournaments that are being played, or whose players wait for a start or through a pause."""
    unfinished = Tournament.objects.filter(round_days=None, phase__in=(Phase.OPEN, Phase.RUNNING))
    attended = _attended.among([str(pk) for pk in unfinished.values_list("pk", flat=True)])
    return unfinished.filter(Q(phase=Phase.RUNNING, is_paused=False) | Q(pk__in=attended)).order_by("-pk")


def _renew(ids: set[str]) -> None:
    _attended.forget_expired()
    _attended.renew(ids)
