"""The turn clock, which any number of workers may keep at once."""

from datetime import datetime, timedelta
from functools import partial
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import (
    Case,
    DateTimeField,
    DurationField,
    ExpressionWrapper,
    F,
    IntegerField,
    Max,
    OuterRef,
    Subquery,
    Value,
    When,
)
from django.db.models.functions import Greatest, Least
from django.utils import timezone

from games import database
from games.faults import isolated, log_fault
from games.models import ClockStamp, Game, Match
from games.queries.snapshot import Snapshot
from games.services import transitions
from games.services.commit import change, touch

TICK_SECONDS = 0.5
# A longer gap in the stamps means that nobody could play. The grace covers a shorter one.
LONGEST_GAP = timedelta(seconds=1.5)
TIME_TO_RECONNECT = timedelta(seconds=3)
# Hosts' clocks may differ. A stamp that is further ahead than this means that a clock was set back.
MOST_SKEW = timedelta(seconds=30)
# Few enough to be done well within the longest gap.
ENDINGS_AT_A_TIME = 25


def keep_clocks() -> bool:
    """Give back any time for which the site was down, then end some games whose time is up. True if more may be."""
    running = Game.objects.filter(deadline__isnull=False)
    if not running.exists() or not (now := _stamp()):
        return False
    overdue = running.filter(deadline__lt=now - settings.CLOCK_GRACE)
    # Newest first, so that games which cannot be ended never stand in the way of others.
    match_ids = list(overdue.order_by("-deadline").values_list("match_id", flat=True)[:ENDINGS_AT_A_TIME])
    ended = 0
    for match_id in match_ids:
        with isolated("The clock", match_id):
            change(match_id, partial(_time_out, now=now))
            ended += 1
    return ended == ENDINGS_AT_A_TIME


def _stamp() -> datetime | None:
    """Record that the site is up, and say when. None means that another worker just has, and will do the judging."""
    first_stamp: dict[str, Any] = {"alive_at": _last_sign_of_life}
    last = ClockStamp.objects.get_or_create(pk=1, defaults=first_stamp)[0].alive_at
    with transaction.atomic():
        database.limit_locks()
        stamp, now = ClockStamp.objects.filter(pk=1), timezone.now()
        if not stamp.filter(alive_at=last).update(alive_at=max(now, last)):
            return None
        if now - last > LONGEST_GAP:
            _give_back(now - last, now)
        elif last - now > MOST_SKEW:
            log_fault("The system clock was set back, or two hosts' clocks disagree. Timed turns start afresh.")
            touch(Game.objects.filter(deadline__isnull=False), deadline=_a_whole_turn_from(now + TIME_TO_RECONNECT))
        else:
            return now
        # Stamped again, or the time that this took could pass for another outage.
        stamp.update(alive_at=timezone.now())
    return now


def _last_sign_of_life() -> datetime:
    """The site may have gone down between starting its first clock ever and stamping."""
    latest = Game.objects.filter(deadline__isnull=False).aggregate(latest=Max("active_at"))["latest"]
    return latest or timezone.now()


def _give_back(gap: timedelta, now: datetime) -> None:
    # The stamps also stop while no clock runs. So nobody gets more than a whole turn, nor anything for a new one.
    interrupted = Game.objects.filter(deadline__isnull=False, deadline__lt=_a_whole_turn_from(now - LONGEST_GAP))
    extended = F("deadline") + (gap + TIME_TO_RECONNECT)
    touch(interrupted, deadline=Least(extended, _a_whole_turn_from(now + TIME_TO_RECONNECT)))


def _a_whole_turn_from(moment: datetime) -> ExpressionWrapper:  # type: ignore[type-arg]
    longest = Case(
        When(event="", then="turn_seconds"),
        default=Greatest("turn_seconds", transitions.SECONDS_TO_ARRIVE),
        output_field=IntegerField(),
    )
    seconds = Subquery(Match.objects.filter(pk=OuterRef("match")).values(longest=longest), IntegerField())
    turn = ExpressionWrapper(seconds * Value(timedelta(seconds=1)), DurationField())
    return ExpressionWrapper(Value(moment) + turn, DateTimeField())


def _time_out(snapshot: Snapshot, *, now: datetime) -> Snapshot:
    deadline = snapshot.game.deadline
    if deadline is None or deadline >= now - settings.CLOCK_GRACE:
        return snapshot
    return transitions.time_out(snapshot)
