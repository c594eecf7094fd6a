"""The turn clock, which any number of workers may keep at once."""

from datetime import datetime
from functools import partial

from django.conf import settings

from games.faults import isolated
from games.models import Game
from games.queries.snapshot import Snapshot
from games.services import downtime, transitions
from games.services.commit import change

TICK_SECONDS = 0.5
# Few enough to be done well before the gap since the last stamp could pass for downtime.
ENDINGS_AT_A_TIME = 25


def keep_clocks() -> bool:
    """Give back any time for which the site was down, then end some games whose time is up. True if more may be."""
    running = Game.objects.filter(deadline__isnull=False)
    if not running.exists():
        return False
    now = downtime.moment_to_judge_by()
    if now is None:
        return False
    cut_off = now - settings.CLOCK_GRACE
    # Newest first, so that games which cannot be ended never stand in the way of others.
    overdue = running.filter(deadline__lt=cut_off).order_by("-deadline")
    ended = 0
    for match_id in list(overdue.values_list("match_id", flat=True)[:ENDINGS_AT_A_TIME]):
        with isolated("The clock", match_id):
            change(match_id, partial(_time_out, cut_off=cut_off))
            ended += 1
    return ended == ENDINGS_AT_A_TIME


def _time_out(snapshot: Snapshot, *, cut_off: datetime) -> Snapshot:
    deadline = snapshot.game.deadline
    if deadline is None or deadline >= cut_off:
        return snapshot
    return transitions.time_out(snapshot)
