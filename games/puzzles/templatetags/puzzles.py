"""What other pages show of puzzles and lessons."""

from datetime import date
from typing import Any

from django import template
from django.http import HttpRequest
from django.utils import timezone
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.models import Player
from games.puzzles import bank, daily, lessons, queries, wording, zones
from games.puzzles.lessons import Lesson
from games.puzzles.puzzle import GRADES

register = template.Library()
register.filter(wording.days_running)


@register.inclusion_tag("puzzles/card.html")
def todays_puzzle(request: HttpRequest, player: Player | None) -> dict[str, Any]:
    today = zones.today_for(request)
    puzzle = daily.puzzle_of(today)
    solved_days = queries.solved_days(player.pk) if player else set()
    return {
        "day": today,
        "puzzle": puzzle,
        "board": bank.listings()[puzzle.id].board,
        "is_solved": today in solved_days,
        "streak": daily.streak(solved_days, today),
    }


@register.simple_tag
def dated(day: date) -> SafeString:
    """Return the attributes by which static/js/zone.js tells whether an element is about the reader's today."""
    return format_html('data-day="{}" data-now="{}"', day.isoformat(), timezone.now().isoformat(timespec="seconds"))


@register.simple_tag
def zone_choices() -> list[tuple[str, str]]:
    """Return each whole hour from UTC, as minutes and in words."""
    hours = range(zones.WESTMOST // 60, zones.EASTMOST // 60 + 1)
    return [(str(60 * hour), f"UTC{hour:+}" if hour else "UTC") for hour in hours]


@register.simple_tag
def minutes_ahead(request: HttpRequest) -> int:
    return zones.minutes_ahead(request)


@register.simple_tag
def puzzle_record(request: HttpRequest, player: Player) -> queries.Record:
    return queries.record_of(player, zones.today_for(request))


@register.filter
def lesson_on(variant: str) -> Lesson | None:
    return lessons.BY_SLUG.get(variant)


@register.filter
def as_dots(grade: int) -> str:
    return "●" * grade + "○" * (len(GRADES) - grade)
