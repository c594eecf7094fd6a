"""Totals, all derived from stored games."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Any, NamedTuple

from django.db.models import Count, DateField, Q
from django.db.models.functions import Cast

from games import database
from games.models import BoardKind, Game, Kind, Mode, Player
from games.models.game import GameQuerySet
from games.rules import Mark

# These visit every game of the site.
COUNTING_SECONDS = 30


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


@dataclass(frozen=True)
class Selection:
    """Which scored games to count. Days are in UTC, and include both ends."""

    board: BoardKind | None = None
    mode: str = ""
    since: date | None = None
    until: date | None = None

    def games(self) -> GameQuerySet:
        games = Game.objects.scored().on(self.board)
        if self.mode:
            games = games.filter(match__mode=self.mode)
        if self.since:
            games = games.filter(finished_at__gte=datetime.combine(self.since, time.min, UTC))
        if self.until:
            games = games.filter(finished_at__lte=datetime.combine(self.until, time.max, UTC))
        return games


def tallies(games: GameQuerySet, *group_by: str) -> list[Any]:
    """Rows of the grouping columns, then X's wins, ties and O's wins."""
    counts = {f"won_by_{winner}": Count("winner", filter=Q(winner=winner)) for winner in (Mark.X, "", Mark.O)}
    return list(games.values_list(*group_by).annotate(**counts).order_by())


@database.patience(COUNTING_SECONDS)
def records_by_player(selection: Selection) -> dict[int, Record]:
    games = selection.games()
    records = {player: Record(*counts) for player, *counts in tallies(games, "match__player_x")}
    for player, losses, ties, wins in tallies(games, "match__player_o"):
        records[player] = records.get(player, Record()).plus(wins, ties, losses)
    return records


def games_per_day(selection: Selection, *, days: int = 30) -> list[tuple[date, int]]:
    """Counts for the last `days` days of a selection."""
    last = selection.until or datetime.now(UTC).date()
    span = min(days, (last - (selection.since or date.min)).days + 1)
    each_day = [last - timedelta(days=back) for back in reversed(range(span))]
    if not each_day:
        return []
    games = replace(selection, since=each_day[0], until=last).games()
    # Connections are in UTC. TruncDate would call Python for each row on SQLite.
    counts = dict(games.values_list(Cast("finished_at", DateField())).annotate(Count("finished_at")).order_by())
    return [(day, counts.get(day, 0)) for day in each_day]


class Standing(NamedTuple):
    rank: int
    player_id: int
    name: str
    points: float
    opponents: int
    record: Record


@database.patience(COUNTING_SECONDS)
def standings(*, board: BoardKind | None = None, since: date | None = None) -> list[Standing]:
    """Members, ranked by their online games against each other.

    Each opponent is worth at most one point, split by the results between the two, so no number of wins over
    one accomplice is worth more than a single win over someone new.
    """
    names = dict(Player.objects.filter(kind=Kind.MEMBER, suspended=False).values_list("pk", "name"))
    games = Selection(board, Mode.ONLINE, since).games()
    # Only members can be deleted. They are no longer listed, but what others earned against them stands.
    ranked = (Kind.MEMBER, Kind.DELETED)
    games = games.filter(match__player_x__kind__in=ranked, match__player_o__kind__in=ranked)
    against: dict[int, dict[int, Record]] = defaultdict(dict)
    nothing = Record()
    for x, o, x_wins, ties, o_wins in tallies(games, "match__player_x", "match__player_o"):
        if x in names:
            against[x][o] = against[x].get(o, nothing).plus(x_wins, ties, o_wins)
        if o in names:
            against[o][x] = against[o].get(x, nothing).plus(o_wins, ties, x_wins)

    rows = [_unranked(player, names[player], records.values()) for player, records in against.items()]
    rows.sort(key=lambda row: (*_merit(row), row.name))
    ranks: dict[tuple[float, int], int] = {}
    return [row._replace(rank=ranks.setdefault(_merit(row), place)) for place, row in enumerate(rows, 1)]


def _unranked(player_id: int, name: str, records: Collection[Record]) -> Standing:
    points = sum((wins + ties / 2) / (wins + ties + losses) for wins, ties, losses in records)
    total = Record(*map(sum, zip(*records, strict=True)))
    return Standing(0, player_id, name, round(points, 2), len(records), total)


def _merit(row: Standing) -> tuple[float, int]:
    return -row.points, -row.opponents
