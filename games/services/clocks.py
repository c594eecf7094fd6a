"""The turn clock, which any number of workers may keep at once."""

from datetime import datetime, timedelta
from functools import partial

from django.db import transaction
from django.utils import timezone

from games.models import Ending, Game, Pulse
from games.queries.snapshot import Snapshot
from games.services import transitions
from games.services.commit import change

TICK_SECONDS = 0.5
# A move that was sent with time still showing must be able to arrive.
GRACE = timedelta(seconds=2)
# A longer silence than this means that no worker was running. The grace covers a shorter one.
OUTAGE = timedelta(seconds=1.5)
TIME_TO_RECONNECT = timedelta(seconds=3)


def keep_clocks() -> None:
    """Give back any time for which the site was down, then end the games whose time is up."""
    running = Game.objects.filter(deadline__isnull=False)
    if not running.exists():
        return
    now = timezone.now()
    if _stamp(now):
        for match_id in running.filter(deadline__lt=now - GRACE).values_list("match_id", flat=True):
            change(match_id, partial(_time_out, now=now))


def _stamp(now: datetime) -> bool:
    """Record that the site is up. False means that another worker just has, and will do the judging."""
    pulse, _ = Pulse.objects.get_or_create(pk=1, defaults={"alive_at": now})
    with transaction.atomic():
        if not Pulse.objects.filter(pk=1, alive_at=pulse.alive_at).update(alive_at=max(now, pulse.alive_at)):
            return False
        if now - pulse.alive_at > OUTAGE:
            running = Game.objects.filter(deadline__isnull=False).order_by("match_id")
            for match_id in running.values_list("match_id", flat=True):
                change(match_id, partial(_extend, down_since=pulse.alive_at, now=now))
    return True


def _extend(snapshot: Snapshot, *, down_since: datetime, now: datetime) -> Snapshot:
    deadline = snapshot.game.deadline
    if deadline is None:
        return snapshot
    turn = timedelta(seconds=snapshot.match.turn_seconds or 0)
    # The stamps also stop while no clock runs, so only the part of the gap within this turn was lost.
    lost = now - max(down_since, deadline - turn)
    if lost <= OUTAGE:
        return snapshot
    return snapshot.with_game(deadline=deadline + lost + TIME_TO_RECONNECT)


def _time_out(snapshot: Snapshot, *, now: datetime) -> Snapshot:
    deadline = snapshot.game.deadline
    if deadline is None or deadline >= now - GRACE:
        return snapshot
    return transitions.end_game(snapshot, Ending.TIME, snapshot.position.turn.other)
