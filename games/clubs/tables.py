"""A season's two tables: the ladder, from its games, and the points from its tournaments."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet
from django.db.models.functions import Length

from games.clubs.models import Season
from games.clubs.queries import Room, roster_of
from games.live.topics import digest
from games.models import BoardKind, Ending, Game
from games.models.game import BOARD
from games.queries.scores import Record, records_in, score_book
from games.ratings import Rating, Result
from games.rules import Mark
from games.tournaments.formats.standings import last_rank_of_upper_half, shared_ranks
from games.tournaments.models import Phase, Tournament
from games.tournaments.queries import Placing, placings_at

LETTERS_OF_TWO_MOVES = 4


class Line(NamedTuple):
    """One member's season."""

    player_id: int
    name: str
    rating: Rating | None
    record: Record
    points_by_event: list[float | None]
    """None for an event that they missed, were removed from, or had no result in."""

    @property
    def events_played(self) -> int:
        return sum(points is not None for points in self.points_by_event)

    @property
    def points(self) -> float:
        return sum(filter(None, self.points_by_event))


class Ranked(NamedTuple):
    rank: int | None
    """None for a member who has nothing to be ranked by."""
    line: Line


class PastEvent(NamedTuple):
    number: int
    tournament: Tournament
    winners: list[str]


class Tables(NamedTuple):
    """Each table has a row for every member."""

    events: list[PastEvent]
    ladder: list[Ranked]
    points: list[Ranked]


def stamp_of(season: Season) -> str:
    """Return a text that changes whenever the tables would."""
    club = season.club
    names = list(roster_of(club).order_by("pk").values_list("pk", "player__name"))
    events = list(_finished_events(season).values_list("pk", "version"))
    games = (_games(season).count(), score_book().corrections)
    return digest([club.code, club.hides_lower_half, club.seasons.count(), names, events, games])


@lru_cache(maxsize=32)
def tables_at(season: Season, stamp: str) -> Tables:
    """Work out a season's tables. `stamp` is only for the cache, and must have been read first."""
    from games.ratings.fitting import fit  # Late, since NumPy is large, and a worker needs it only for this.

    results = list(_results(season))
    ratings = fit(results)
    records = records_in(results)
    tournaments = list(_finished_events(season))
    placings = [placings_at(tournament.code, tournament.version) for tournament in tournaments]
    names = {member.player_id: str(member) for member in Room(season.club).members}
    lines = [Line(pk, name, ratings.get(pk), records[pk], _points_of(pk, placings)) for pk, name in names.items()]
    events = [
        PastEvent(index + 1, tournament, _winners(placings[index], names))
        for index, tournament in enumerate(tournaments)
    ]
    return Tables(
        events=events,
        ladder=_ranked(lines, {line.player_id: line.rating.at_least for line in lines if line.rating}),
        points=_ranked(lines, {line.player_id: line.points for line in lines if line.events_played}),
    )


def on_show(table: list[Ranked], *, hides_lower_half: bool) -> list[Ranked]:
    """Return the rows that a page shows."""
    last = last_rank_of_upper_half(row.rank for row in table) if hides_lower_half else len(table)
    return [row for row in table if row.rank and row.rank <= last]


def _finished_events(season: Season) -> QuerySet[Tournament]:
    return Tournament.objects.filter(club_event__season=season, phase=Phase.FINISHED).order_by("pk")


def _games(season: Season) -> QuerySet[Game]:
    """Return the games that count. A persona plays only in its club, so they are those between two of its own."""
    personas = season.club.members.values("player")
    games = Game.objects.scored().filter(match__player_x__in=personas, match__player_o__in=personas)
    never_came = Q(ending=Ending.TIME, letters__lt=LETTERS_OF_TWO_MOVES)
    since = games.alias(letters=Length("moves")).exclude(never_came).filter(finished_at__gte=season.began_at)
    return since.filter(finished_at__lt=season.ended_at) if season.ended_at else since


def _results(season: Season) -> Iterable[Result]:
    rows = _games(season).values_list("match__player_x", "match__player_o", "first", "winner", *BOARD)
    for x, o, first, winner, *board, count in rows.annotate(Count("pk")):
        movers = (x, o) if first == Mark.X else (o, x)
        wins = count if winner == first else 0
        ties = 0 if winner else count
        yield Result(*movers, BoardKind(*board).key, wins, ties, losses=count - wins - ties)


def _points_of(player_id: int, placings: list[dict[int, Placing]]) -> list[float | None]:
    own = [by_player.get(player_id) for by_player in placings]
    return [placing.points if placing and placing.rank else None for placing in own]


def _winners(placings: dict[int, Placing], names: dict[int, str]) -> list[str]:
    return [names[pk] for pk, placing in placings.items() if placing.rank == 1 and placing.points and pk in names]


def _ranked(lines: list[Line], merits: Mapping[int, float]) -> list[Ranked]:
    """Number lines by their players' merits. Those who have none come last."""
    ranks = shared_ranks(merits)
    rows = [Ranked(ranks.get(line.player_id), line) for line in lines]
    return sorted(rows, key=lambda row: row.rank or len(rows) + 1)
