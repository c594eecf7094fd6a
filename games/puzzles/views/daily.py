"""The daily puzzle."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from games.http import errors
from games.models import Player
from games.puzzles import daily, queries, zones
from games.puzzles.models import Attempt
from games.puzzles.refusals import PuzzleReason
from games.puzzles.views.practice import PuzzlePage
from games.refusals import Refusal


@dataclass
class DailyPage(PuzzlePage):
    of_day: date

    template = "puzzles/daily.html"

    @property
    def day(self) -> date:
        return self.of_day

    @property
    def address(self) -> str:
        """It names the date, so that a puzzle that is open at midnight can be finished."""
        return reverse("daily_puzzle", query={"day": self.day.isoformat()})

    @property
    def is_todays(self) -> bool:
        return self.day == zones.today_for(self.request)

    def address_after_a_press(self) -> str:
        return self.request.path if self.is_todays else self.address

    def streak(self, attempt: Attempt) -> int:
        return daily.streak(queries.solved_days(attempt.player_id), zones.today_for(self.request))

    def about_page(self, player: Player | None) -> dict[str, Any]:
        return {"day": self.day, "is_todays": self.is_todays}


@require_http_methods(["GET", "HEAD", "POST"])
def daily_puzzle(request: HttpRequest) -> HttpResponse:
    day = _day_asked_for(request)
    if day:
        return DailyPage(request, daily.puzzle_of(day), day).respond()
    if not errors.wants_json(request):  # A script loads the page afresh, and then comes this way too.
        errors.tell(request, Refusal(PuzzleReason.DAY_OVER))
        return redirect("daily_puzzle")
    return HttpResponse(status=404)


def _day_asked_for(request: HttpRequest) -> date | None:
    """Return the reader's today, or the date in the address if it is their yesterday or is today anywhere."""
    today = zones.today_for(request)
    if "day" not in request.GET:
        return today
    with suppress(ValueError):
        day = date.fromisoformat(request.GET["day"])
        if today - daily.ONE_DAY <= day <= zones.date_at(zones.EASTMOST):
            return day
    return None


@require_safe
def choose_zone(request: HttpRequest) -> HttpResponse:
    """Remember the time zone of a reader who has no JavaScript to tell it."""
    minutes = zones.read_minutes(request.GET.get("minutes", ""))
    response = redirect("daily_puzzle")
    response.set_cookie(zones.ZONE_COOKIE, str(minutes), settings.SESSION_COOKIE_AGE, samesite="Lax")
    return response
