"""Totals, read from what services/counting.py keeps."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import date, timedelta
from typing import NamedTuple

from django.db.models import Count, F, Q, QuerySet, Sum
from django.utils import timezone

from games import database
from games.models import BoardKind, Kind, Player, ScoreBook, Tally
from games.ratings import Result

# For the one query that visits every tally.
ADDING_UP_SECONDS = 30
MOST_DAYS = 366
GAMES = F("wins") + F("ties") + F("losses")


class Record(NamedTuple):
    wins: int = 0
    ties: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.ties + self.losses

    @property
    def win_rate(self) -> float:
        """As a percentage."""
        return 100 * self.wins / self.games if self.games else 0

    def plus(self, wins: int, ties: int, losses: int) -> "Record":
        return Record(self.wins + wins, self.ties + ties, self.losses + losses)


def records_in(results: Iterable[Result]) -> defaultdict[int, Record]:
    """Return each player's wins, ties and losses among these results."""
    records: defaultdict[int, Record] = defaultdict(Record)
    for first, second, _board, wins, ties, losses in results:
        records[first] = records[first].plus(wins, ties, losses)
        records[second] = records[second].plus(losses, ties, wins)
    return records


@dataclass(frozen=True)
class Selection:
    """Which scored games to count. Days are in UTC, and include both ends."""

    board: BoardKind | None = None
    mode: str = ""
    since: date | None = None
    until: date | None = None

    def tallies(self) -> QuerySet[Tally]:
        board = self.board and self.board.key
        wanted = {"board": board, "mode": self.mode, "day__gte": self.since, "day__lte": self.until}
        return Tally.objects.filter(**{lookup: value for lookup, value in wanted.items() if value})


def score_book() -> ScoreBook:
    return ScoreBook.objects.filter(pk=1).first() or ScoreBook()


def boards_played() -> list[BoardKind]:
    return sorted(map(BoardKind.from_key, score_book().boards))


@database.waiting_up_to(ADDING_UP_SECONDS)
def records_by_player(selection: Selection) -> dict[int, Record]:
    sums = selection.tallies().values_list("player").annotate(*(Sum(result) for result in Record._fields))
    return {player: Record(wins, ties, losses) for player, wins, ties, losses in sums}


class Day(NamedTuple):
    day: date
    games: int


def games_per_day(selection: Selection, *, of_players: QuerySet[Player] | None = None, days: int = 30) -> list[Day]:
    """Count each day's games, from the selection's first day or else for its last `days`. A game counts once."""
    last = min(selection.until or date.max, timezone.now().date())
    span = min(MOST_DAYS if selection.since else days, (last - (selection.since or date.min)).days + 1)
    each_day = [last - timedelta(days=back) for back in reversed(range(span))]
    if not each_day:
        return []
    one_side = replace(selection, since=each_day[0], until=last).tallies().filter(player__lt=F("opponent"))
    if of_players is not None:
        one_side = one_side.filter(Q(player__in=of_players) | Q(opponent__in=of_players))
    counts = dict(one_side.values_list("day").annotate(games=Sum(GAMES)))
    return [Day(day, counts.get(day, 0)) for day in each_day]


def people_per_day(since: date) -> dict[date, int]:
    """Return how many guests and members finished a scored game."""
    theirs = Tally.objects.filter(day__gte=since).exclude(player__kind__in=(Kind.COMPUTER, Kind.PROGRAM))
    return dict(theirs.values_list("day").annotate(Count("player", distinct=True)))
