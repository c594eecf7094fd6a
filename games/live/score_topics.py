"""The topics that show totals and ratings."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Self

from django.db.models import Max

from games.live import subjects
from games.live.topics import Rendering, Topic, Value, digest
from games.models import Tally
from games.models.totals import ALL_BOARDS
from games.presenting.ratings import render_match_ratings, render_own_place, render_standings
from games.queries.match_ratings import SeatRating, ratings_at
from games.queries.ratings import Ladder, Place, Standings, ratings_by_board
from games.queries.scores import score_book
from games.ratings import Rating


@dataclass(frozen=True)
class LadderTopic(Topic):
    """Something about the standings of one board and period."""

    check_seconds = 2

    board: str = ""
    """Its key, or nothing for all boards."""
    days: str = ""
    """Or nothing for all time."""

    @property
    def ladder(self) -> Ladder:
        return Ladder(self.board, is_recent=bool(self.days))

    @property
    def query(self) -> dict[str, str]:
        """The parameters that choose this ladder on the page."""
        return {name: value for name, value in (("board", self.board), ("days", self.days)) if value}

    def subjects(self) -> Collection[str]:
        return [subjects.CORRECTIONS]


@dataclass(frozen=True)
class StandingsTopic(LadderTopic):
    """One page of the standings. Only a change to what it shows moves it, which a game between guests is not."""

    kind = "standings"

    number: int = 1

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Rendering]:
        return {topic: topic.rendering(Standings(topic.ladder)) for topic in topics}

    def rendering(self, standings: Standings) -> Rendering:
        page = standings.page(self.number)
        stamp = digest([page.object_list, page.paginator.num_pages])
        return Rendering(stamp, partial(render_standings, page, self.query, self.following(Value(stamp))))


@dataclass(frozen=True)
class OwnPlace(LadderTopic):
    """Where one member stands."""

    kind = "own-place"

    player_id: int = 0

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Rendering]:
        by_ladder: dict[Ladder, list[Self]] = defaultdict(list)
        for topic in topics:
            by_ladder[topic.ladder].append(topic)
        values: dict[Self, Rendering] = {}
        for ladder, in_it in by_ladder.items():
            places = Standings(ladder).places_of([topic.player_id for topic in in_it])
            values |= {topic: topic.rendering(places.get(topic.player_id)) for topic in in_it}
        return values

    def rendering(self, place: Place | None) -> Rendering:
        stamp = digest(place)
        return Rendering(stamp, partial(render_own_place, place, self.query, self.following(Value(stamp))))


@dataclass(frozen=True)
class CareerValue(Value):
    """It carries what its stamp was made from, so that the page need not read that again."""

    place: Place | None
    ratings: Mapping[str, Rating]


@dataclass(frozen=True)
class Career(Topic):
    """One player's rank, ratings, totals and history."""

    kind = "career"
    check_seconds = 2

    player_id: int

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, CareerValue]:
        player_ids = [topic.player_id for topic in topics]
        corrections = score_book().corrections
        # A match's tallies are made afresh whenever one of its games is counted.
        newest = dict(Tally.objects.filter(player__in=player_ids).values_list("player").annotate(Max("pk")))
        ratings = ratings_by_board(player_ids)
        standings = Standings(Ladder())
        values = {}
        for pk in player_ids:
            overall = ratings[pk].get(ALL_BOARDS)
            place = standings.place_at(overall) if overall else None
            stamp = digest([corrections, newest.get(pk), place, ratings[pk]])
            values[cls(pk)] = CareerValue(stamp, place, ratings[pk])
        return values

    def subjects(self) -> Collection[str]:
        return [subjects.CORRECTIONS]


@dataclass(frozen=True)
class MatchRatings(Topic):
    """The ratings of a match's two members, and what it has done to them. It is empty unless both are members."""

    kind = "match-ratings"
    check_seconds = 2

    match_id: int

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Rendering]:
        ratings = ratings_at([topic.match_id for topic in topics])
        return {topic: topic.rendering(ratings.get(topic.match_id, ())) for topic in topics}

    def rendering(self, ratings: tuple[SeatRating, ...]) -> Rendering:
        stamp = digest(ratings)
        return Rendering(stamp, lambda: render_match_ratings(ratings, self.following(Value(stamp))))
