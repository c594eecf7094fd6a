"""Lengths of time, as people say them."""

from datetime import datetime
from math import ceil

from django.utils import timezone
from django.utils.translation import gettext, ngettext


def duration(seconds: int) -> str:
    minutes, seconds = divmod(seconds, 60)
    hours, minutes = divmod(minutes, 60)
    days, hours = divmod(hours, 24)
    parts = (
        (days, ngettext("%(count)d day", "%(count)d days", days)),
        (hours, ngettext("%(count)d hour", "%(count)d hours", hours)),
        (minutes, ngettext("%(count)d minute", "%(count)d minutes", minutes)),
        (seconds, ngettext("%(count)d second", "%(count)d seconds", seconds)),
    )
    return " ".join(words % {"count": count} for count, words in parts if count)


def time_since(moment: datetime) -> str:
    """Say how long ago it was, in one unit. Django's `timesince` puts a needless 2 before Arabic's dual."""
    seconds = max(60, int((timezone.now() - moment).total_seconds()))
    return duration(seconds - seconds % next(unit for unit in (86_400, 3600, 60) if unit <= seconds))


def ms_until(moment: datetime | None) -> int | None:
    """Return how long there is to go, for a script to count down. A moment that has passed gives 0."""
    return None if moment is None else max(0, round((moment - timezone.now()).total_seconds() * 1000))


def clock_face(ms_left: int | None) -> str:
    """Return what static/js/clock.js shows, for a page without it."""
    if ms_left is None:
        return ""
    minutes, seconds = divmod(max(0, ceil(ms_left / 1000)), 60)
    if minutes < 60:
        return f"{minutes}:{seconds:02}"
    if minutes >= 48 * 60:
        return gettext("%(days)d days %(hours)d hr") % {"days": minutes // 1440, "hours": minutes // 60 % 24}
    return gettext("%(hours)d hr %(minutes)d min") % {"hours": minutes // 60, "minutes": minutes % 60}
