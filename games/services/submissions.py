"""Letting the first of two equal forms through, and giving the second its answer. It works across workers."""

import time
from datetime import timedelta
from typing import Any

from django.db.models import Q
from django.utils import timezone

from games.models import Submission
from games.refusals import Reason, Refusal

# A second press after this long is meant as a second press.
SAME_PRESS = timedelta(seconds=10)
KEPT_FOR = timedelta(minutes=2)
# A first press that has had no answer by now never will: its worker has died.
ABANDONED = timedelta(seconds=20)
LONGEST_WAIT_SECONDS = 8
POLL_SECONDS = 0.05


def claim(key: str, browser: str) -> Submission | None:
    """Note that a form has arrived. For a second press, wait for the first's answer and return it.

    The first press gets None, and must then `answer` or `withdraw`.
    """
    forget_old()
    now = timezone.now()
    is_over = Q(status__isnull=False, changed_at__lt=now - SAME_PRESS) | Q(changed_at__lt=now - ABANDONED)
    Submission.objects.filter(is_over, key=key).delete()
    deadline = time.monotonic() + LONGEST_WAIT_SECONDS
    while time.monotonic() < deadline:
        submission, is_first = Submission.objects.get_or_create(key=key, defaults={"browser": browser})
        if is_first or submission.status:
            return None if is_first else submission
        time.sleep(POLL_SECONDS)
    raise Refusal(Reason.BUSY)


def answer(key: str, **columns: Any) -> None:
    Submission.objects.filter(key=key).update(changed_at=timezone.now(), **columns)


def withdraw(key: str) -> None:
    Submission.objects.filter(key=key).delete()


def forget_old() -> None:
    Submission.objects.filter(changed_at__lt=timezone.now() - KEPT_FOR).delete()
