"""The matches that a browser has a part in."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.database.prepared import prepared
from games.models import Game, Match, Status
from games.models.game import GameQuerySet
from games.models.match import UNFINISHED
from games.queries.matches import newest_games

# For how long a rematch that was offered still waits for an answer.
OFFER_LIFE = timedelta(days=7)


class OpenVersions(NamedTuple):
    """The version of each open match by its id, for each of its players, and each device that has a seat in it."""

    by_player: defaultdict[int | None, dict[int, int]]
    by_device: defaultdict[str, dict[int, int]]


def _belongs_to(player_ids: Collection[int], lent_codes: Collection[str]) -> Q:
    """Select the games of these players and codes. It joins, since a subquery has PostgreSQL read every match."""
    theirs = Q(match__player_x__in=player_ids) | Q(match__player_o__in=player_ids) | Q(match__invited__in=player_ids)
    return theirs | Q(match__code__in=lent_codes) if lent_codes else theirs


def _lent_to(devices: Collection[str]) -> list[str]:
    """Return the codes of the unfinished matches in which these devices have a seat."""
    if not devices:
        return []
    # Compared here, because the database would test every device against every match.
    lent = Match.objects.filter(status__in=UNFINISHED).exclude(lent_seats={}).values_list("code", "lent_seats")
    return [code for code, seats in lent if seats.keys() & devices]


def all_games(player_ids: Collection[int], devices: Collection[str]) -> GameQuerySet:
    """Return the newest game of each of a browser's matches, most recent first.

    A cancelled one is here only for a host who was declined.
    """
    theirs = newest_games().filter(_belongs_to(player_ids, _lent_to(devices)))
    was_declined = Q(match__creator__in=player_ids) & ~Q(match__ended_by="")
    return theirs.filter(~Q(match__status=Status.CANCELLED) | was_declined).order_by("-active_at", "-pk")


def without_those_against(games: GameQuerySet, player_ids: Collection[int]) -> GameQuerySet:
    """Leave out the matches with these players that are over, unless someone has yet to see how one ended."""
    theirs = Match.objects.filter(Q(player_x__in=player_ids) | Q(player_o__in=player_ids) | Q(invited__in=player_ids))
    return games.exclude(match__in=theirs.exclude(status__in=UNFINISHED), ending_unseen_by="") if player_ids else games


def open_versions(player_ids: Collection[int], devices: Collection[str]) -> OpenVersions:
    found = OpenVersions(defaultdict(dict), defaultdict(dict))
    rows = _open_games(list(player_ids), _lent_to(devices), timezone.now() - OFFER_LIFE)
    for match_id, version, lent_seats, *players in rows:
        for player_id in players:
            found.by_player[player_id][match_id] = version
        for device in lent_seats:
            found.by_device[device][match_id] = version
    return found


@prepared
def _open_games(player_ids: list[int], lent_codes: list[str], offered_since: datetime) -> QuerySet[Game, Any]:
    # Only a match's newest game can have an offer.
    is_open = Q(match__status__in=UNFINISHED) | (~Q(offer_by="") & Q(active_at__gt=offered_since))
    columns = ("match", "version", "match__lent_seats", "match__player_x", "match__player_o", "match__invited")
    return newest_games().filter(is_open, _belongs_to(player_ids, lent_codes)).values_list(*columns)
