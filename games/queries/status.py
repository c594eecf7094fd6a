"""How the site is doing, for admin's front page."""

from datetime import date
from typing import NamedTuple

from games.models import Match, Status
from games.queries.scores import Selection, games_per_day, people_per_day

DAYS_SHOWN = 7


class Activity(NamedTuple):
    day: date
    games: int
    people: int


def recent_activity() -> list[Activity]:
    days = games_per_day(Selection(), days=DAYS_SHOWN)
    people = people_per_day(days[0].day)
    return [Activity(day, games, people.get(day, 0)) for day, games in days]


def running_matches() -> int:
    return Match.objects.filter(status=Status.PLAYING).count()
