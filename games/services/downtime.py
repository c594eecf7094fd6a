"""Giving back the time for which the whole site was down, so that nobody loses by it.

Whoever is about to judge a deadline stamps one row first. A gap in the stamps is time that nobody could play in.
"""

from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import (
    DateTimeField,
    DurationField,
    Expression,
    ExpressionWrapper,
    F,
    IntegerField,
    Max,
    OuterRef,
    Subquery,
    Value,
)
from django.db.models.functions import Greatest, Least
from django.utils import timezone

from games import database, features
from games.faults import isolated, log_fault
from games.models import ClockStamp, Game, Match
from games.services.commit import touch

# A longer gap in the stamps means that nobody could play. A clock's grace covers a shorter one.
LONGEST_GAP = timedelta(seconds=1.5)
TIME_TO_RECONNECT = timedelta(seconds=3)
# Hosts' clocks may differ. A stamp that is further ahead than this means that a clock was set back.
MOST_SKEW = timedelta(seconds=30)


def moment_to_judge_by() -> datetime | None:
    """Record that the site is up, give back any time for which it was not, and return the moment to judge by.

    None means that another worker has just stamped, so nothing should be judged until the next try.
    """
    first_stamp: dict[str, Any] = {"alive_at": _last_sign_of_life}
    last = ClockStamp.objects.get_or_create(pk=1, defaults=first_stamp)[0].alive_at
    row = ClockStamp.objects.filter(pk=1)
    with transaction.atomic():
        database.limit_locks()
        now = timezone.now()
        if not row.filter(alive_at=last).update(alive_at=max(now, last)):
            return None
        if now - last > LONGEST_GAP:
            _give_back(last, now)
        elif last - now > MOST_SKEW:
            log_fault("The system clock was set back, or two hosts' clocks disagree. Timed turns start afresh.")
            touch(Game.objects.filter(deadline__isnull=False), deadline=_a_whole_turn_from(now + TIME_TO_RECONNECT))
        else:
            return now
        # Stamped again, or the time that this took could pass for another outage.
        row.update(alive_at=timezone.now())
    return now


def _last_sign_of_life() -> datetime:
    """Stand in for a first stamp, since the site may have gone down between starting its first clock and stamping."""
    latest = Game.objects.filter(deadline__isnull=False).aggregate(latest=Max("active_at"))["latest"]
    return latest or timezone.now()


def _give_back(down_at: datetime, up_at: datetime) -> None:
    # Features first: they lock their own rows before any game's, and so must this.
    for feature in features.installed:
        with isolated(f"Giving back downtime to {type(feature).__name__}"), transaction.atomic():
            feature.give_back_downtime(down_at, up_at)
    # The stamps also stop while no clock runs. So nobody gets more than a whole turn, nor anything for a new one.
    interrupted = Game.objects.filter(deadline__isnull=False, deadline__lt=_a_whole_turn_from(up_at - LONGEST_GAP))
    extended = F("deadline") + (up_at - down_at + TIME_TO_RECONNECT)
    touch(interrupted, deadline=Least(extended, _a_whole_turn_from(up_at + TIME_TO_RECONNECT)))


def _a_whole_turn_from(moment: datetime) -> Expression:
    """Return, for a query of games, when the longest turn that each can have would end if it began at this moment."""
    longest = Greatest("turn_seconds", "seconds_to_arrive", output_field=IntegerField())
    seconds = Subquery(Match.objects.filter(pk=OuterRef("match")).values(longest=longest), IntegerField())
    turn = ExpressionWrapper(seconds * Value(timedelta(seconds=1)), DurationField())
    return ExpressionWrapper(Value(moment) + turn, DateTimeField())
