"""The reader's own date. static/js/zone.js keeps their clock's distance from UTC in a cookie."""

from datetime import date, timedelta

from django.http import HttpRequest
from django.utils import timezone

from games.http.cookies import own_name

ZONE_COOKIE = own_name("zone")
# In minutes ahead of UTC. No place is outside these.
WESTMOST = -12 * 60
EASTMOST = 14 * 60


def minutes_ahead(request: HttpRequest) -> int:
    """Return how far the reader's clock is ahead of UTC. Until it is known, they are taken to be on UTC."""
    return read_minutes(request.COOKIES.get(ZONE_COOKIE, ""))


def read_minutes(text: str) -> int:
    try:
        minutes = int(text)
    except ValueError:
        return 0
    return minutes if WESTMOST <= minutes <= EASTMOST else 0


def today_for(request: HttpRequest) -> date:
    return (timezone.now() + timedelta(minutes=minutes_ahead(request))).date()
