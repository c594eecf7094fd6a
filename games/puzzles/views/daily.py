"""The daily puzzle. Its form names the date, so that one that is open at midnight can be finished."""

from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.views.decorators.http import require_safe

from games.http import errors
from games.http.cookies import remember
from games.identity import browser
from games.models import Player
from games.puzzles import daily, queries, zones
from games.puzzles.daily import ONE_DAY
from games.puzzles.models import Attempt
from games.puzzles.refusals import PuzzleReason
from games.puzzles.views.puzzle import PuzzleView
from games.refusals import Refusal


class DailyView(PuzzleView):
    template_name = "puzzles/daily.html"

    def dispatch(self, request: HttpRequest, *arguments: Any, **named: Any) -> HttpResponseBase:
        self.today = zones.today_for(request)
        self.day = self._day_asked_for()
        if self.day:
            self.problem = daily.puzzle_of(self.day)
            return super().dispatch(request, *arguments, **named)
        if errors.wants_json(request):
            raise Http404  # The script then loads the page afresh.
        errors.tell(request, Refusal(PuzzleReason.OTHER_DAY))
        return redirect("daily_puzzle")

    def get_success_url(self) -> str:
        return self.request.path if self.day == self.today else self.request.get_full_path()

    def streak(self, attempt: Attempt) -> int:
        return daily.streak(queries.solved_days(attempt.player_id), self.today)

    def page_context(self, player: Player | None) -> dict[str, Any]:
        yesterday = self.today - ONE_DAY
        is_todays = self.day == self.today
        is_unfinished = is_todays and _attempt_on(yesterday, player).is_under_way
        return {"is_todays": is_todays, "unfinished_day": is_unfinished and yesterday}

    def _day_asked_for(self) -> date | None:
        """Return today, or the date in the address if that is open to the reader.

        A day on either side is, once they have begun its puzzle: midnight may have passed, or they have travelled.
        """
        nearby = {day.isoformat(): day for day in (self.today - ONE_DAY, self.today, self.today + ONE_DAY)}
        day = nearby.get(self.request.GET.get("day", self.today.isoformat()))
        if day is None or day == self.today:
            return day
        was_open_at_midnight = day < self.today and self.request.method == "POST"
        return day if was_open_at_midnight or _attempt_on(day, browser.current_player(self.request)).pk else None


def _attempt_on(day: date, player: Player | None) -> Attempt:
    return queries.attempt_at(daily.puzzle_of(day).id, day, player)


@require_safe
def choose_zone(request: HttpRequest) -> HttpResponse:
    """Remember the time zone of a reader who has no JavaScript to tell it."""
    minutes = zones.read_minutes(request.GET.get("minutes", ""))
    response = redirect("daily_puzzle")
    remember(response, zones.ZONE_COOKIE, str(minutes))
    return response
