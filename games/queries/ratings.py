"""Ratings and ranks, read from what services/rating.py keeps."""

from collections import Counter, defaultdict
from collections.abc import Collection
from functools import cached_property
from typing import Any, NamedTuple

from django.core.paginator import Page, Paginator
from django.db.models import Count, QuerySet

from games.database.prepared import prepared
from games.models import BoardKind, Player, Ranking, RatingChange
from games.models.player import GONE
from games.models.totals import ALL_BOARDS
from games.queries.scores import Record
from games.ratings import Rating

STANDINGS_PER_PAGE = 50
CHANGES_IN_A_LINE = 40


class Ladder(NamedTuple):
    """One of the lists that members are rated in."""

    board: str = ALL_BOARDS
    is_recent: bool = False

    @classmethod
    def of(cls, board: BoardKind | None, *, is_recent: bool = False) -> "Ladder":
        return cls(board.key if board else ALL_BOARDS, is_recent)

    def rankings(self) -> QuerySet[Ranking]:
        # `in`, because Django tests a bare boolean in a way that SQLite uses no index for.
        return Ranking.objects.filter(board=self.board, is_recent__in=[self.is_recent])


class Standing(NamedTuple):
    rank: int
    player_id: int
    name: str
    rating: Rating
    opponents: int
    record: Record


class Place(NamedTuple):
    rank: int
    out_of: int
    rating: Rating


class Standings:
    """A ladder's members in order, to be sliced by a paginator. Equals share a rank, and are listed by name."""

    def __init__(self, ladder: Ladder) -> None:
        self._rows = ladder.rankings().exclude(player__in=Player.objects.filter(GONE))

    def __len__(self) -> int:
        return self._members_at.total()

    def __getitem__(self, part: slice) -> list[Standing]:
        wanted = list(self._members_at.elements())[part]
        if not wanted:
            return []
        # Their equals may begin on an earlier page, and end on a later one.
        with_equals = self._between(wanted[-1], wanted[0])
        start = (part.start or 0) - self._ahead_of(wanted[0])
        return with_equals[start : start + len(wanted)]

    def page(self, number: int) -> "Page[Standing]":
        """Return one page, or the last if there are fewer."""
        rows: Any = self
        return Paginator(rows, STANDINGS_PER_PAGE).get_page(number)

    def page_with(self, player_id: int) -> int:
        """Return the number of the page that a member is on, or the first's if they are on none."""
        place = self.places_of([player_id]).get(player_id)
        if place is None:
            return 1
        equals = self._between(place.rating.at_least, place.rating.at_least)
        equals_before = next((index for index, each in enumerate(equals) if each.player_id == player_id), 0)
        return (place.rank - 1 + equals_before) // STANDINGS_PER_PAGE + 1

    def places_of(self, player_ids: Collection[int]) -> dict[int, Place]:
        """Return how those of these players stand who are ranked."""
        rows = self._rows.filter(player__in=player_ids).values_list("player", *Rating._fields)
        return {player: self.place_at(Rating(*rating)) for player, *rating in rows}

    def place_at(self, rating: Rating) -> Place:
        return Place(self._rank_of(rating), len(self), rating)

    @cached_property
    def _members_at(self) -> Counter[int]:
        """How many members have each value of `at_least`, from the highest. It is short, however many they are."""
        return Counter(dict(self._rows.values_list("at_least").annotate(members=Count("*")).order_by("-at_least")))

    def _ahead_of(self, at_least: int) -> int:
        return sum(members for value, members in self._members_at.items() if value > at_least)

    def _rank_of(self, rating: Rating) -> int:
        return self._ahead_of(rating.at_least) + 1

    def _between(self, lowest: int, highest: int) -> list[Standing]:
        rows = self._rows.filter(at_least__range=(lowest, highest))
        standings = []
        for player, name, points, margin, opponents, *record in rows.values_list(
            "player", "player__name", *Rating._fields, "opponents", *Record._fields
        ):
            rating = Rating(points, margin)
            standings.append(Standing(self._rank_of(rating), player, name, rating, opponents, Record(*record)))
        # Sorted here, because SQLite knows the cases of ASCII only.
        return sorted(standings, key=lambda each: (-each.rating.at_least, each.name.casefold(), each.player_id))


def ratings_by_board(player_ids: Collection[int]) -> defaultdict[int, dict[str, Rating]]:
    """Return these players' all-time ratings, each by its board's key. Whoever is not in the standings has none."""
    ratings: defaultdict[int, dict[str, Rating]] = defaultdict(dict)
    for player, board, points, margin in _all_time(list(player_ids)):
        ratings[player][board] = Rating(points, margin)
    return ratings


@prepared
def _all_time(player_ids: list[int]) -> QuerySet[Ranking, Any]:
    ranked = Player.objects.filter(pk__in=player_ids).exclude(GONE)
    theirs = Ranking.objects.filter(player__in=ranked, is_recent=False).order_by("player", "board")
    return theirs.values_list("player", "board", *Rating._fields)


def past_points(player_id: int, *, now: Rating) -> list[int]:
    """Return a player's rating over all boards as each of their last results reached it, and then as it is now."""
    theirs = RatingChange.objects.filter(player=player_id, board=ALL_BOARDS)
    newest_first = theirs.order_by("-pk").values_list("before", flat=True)[:CHANGES_IN_A_LINE]
    return [*reversed(newest_first or [now.points]), now.points]
