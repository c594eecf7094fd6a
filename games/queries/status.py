"""How the site is doing, for admin's front page."""

from collections.abc import Collection
from datetime import date
from itertools import islice
from typing import NamedTuple

from games.models import Match, Status
from games.queries.scores import Selection, games_per_day, people_per_day
from games.rules import Mark

DAYS_SHOWN = 7
MATCHES_AT_A_TIME = 10_000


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


def players_at(seats: Collection[tuple[int, Mark]]) -> set[int]:
    players = set()
    match_ids = iter({match_id for match_id, _ in seats})
    while some := list(islice(match_ids, MATCHES_AT_A_TIME)):
        for match_id, *pair in Match.objects.filter(pk__in=some).values_list("pk", "player_x", "player_o"):
            players |= {player for mark, player in zip(Mark, pair, strict=True) if (match_id, mark) in seats}
    return players
