"""The ratings that a match between two members shows."""

from collections import Counter
from collections.abc import Collection
from typing import Any, NamedTuple

from django.db.models import QuerySet

from games.database.prepared import prepared
from games.models import BoardKind, Kind, Match, RatingChange
from games.models.totals import ALL_BOARDS, MAY_BE_RATED
from games.queries.ratings import ratings_by_board
from games.ratings import UNRATED, Rating


class SeatRating(NamedTuple):
    rating: Rating
    """As it is now, on the match's board."""
    change: int | None
    """What this match has done to it, once that is known."""


def ratings_at(match_ids: Collection[int]) -> dict[int, tuple[SeatRating, ...]]:
    """Return X's and O's, for those of these matches that are rated."""
    matches = _rated_matches(list(match_ids))
    if not matches:
        return {}
    ratings = ratings_by_board({player for _, x, o, *_board in matches for player in (x, o)})
    changes: Counter[tuple[int, int]] = Counter()
    for match_id, player, before, after in _changes(list(match_ids)):
        changes[match_id, player] += after - before
    return {
        match_id: tuple(
            SeatRating(ratings[player].get(BoardKind(*board).key, UNRATED), changes.get((match_id, player)))
            for player in (x, o)
        )
        for match_id, x, o, *board in matches
    }


@prepared
def _rated_matches(match_ids: list[int]) -> QuerySet[Match, Any]:
    online = Match.objects.filter(MAY_BE_RATED, pk__in=match_ids)
    between_members = online.filter(player_x__kind=Kind.MEMBER, player_o__kind=Kind.MEMBER)
    both_ranked = between_members.filter(player_x__suspended=False, player_o__suspended=False)
    return both_ranked.values_list("pk", "player_x", "player_o", *BoardKind._fields)


@prepared
def _changes(match_ids: list[int]) -> QuerySet[RatingChange, Any]:
    on_their_boards = RatingChange.objects.filter(match__in=match_ids).exclude(board=ALL_BOARDS)
    return on_their_boards.values_list("match", "player", "before", "after")
