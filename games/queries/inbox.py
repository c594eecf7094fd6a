"""The matches that a browser has a part in, and the people that it has played."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.database.prepared import prepared
from games.models import Block, Game, Match, Mode, Player, Status
from games.models.game import GameQuerySet
from games.models.match import UNFINISHED
from games.queries.matches import matches_of, newest_games

# For how long a rematch that was offered still waits for an answer.
OFFER_LIFE = timedelta(days=7)
MATCHES_SEARCHED_FOR_OPPONENTS = 40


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


def all_games(player_id: int | None, device: str) -> GameQuerySet:
    """Return the newest game of each of a browser's matches, most recent first.

    A cancelled one is here only for a host who was declined.
    """
    theirs = newest_games().filter(_belongs_to([player_id] if player_id else [], _lent_to([device] if device else [])))
    was_declined = Q(match__creator=player_id) & ~Q(match__ended_by="")
    return theirs.filter(~Q(match__status=Status.CANCELLED) | was_declined).order_by("-active_at", "-pk")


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


def blocked_by(player_id: int | None) -> set[int]:
    return set(Block.objects.filter(by=player_id).values_list("blocked", flat=True)) if player_id else set()


def matches_played(player_id: int) -> QuerySet[Match]:
    """Return a player's online matches that someone joined, newest first."""
    return matches_of(player_id).filter(mode=Mode.ONLINE).exclude(player_x=None).exclude(player_o=None).order_by("-pk")


def recent_opponents(player: Player, most: int) -> list[Player]:
    pairs = matches_played(player.pk).values_list("player_x", "player_o")[:MATCHES_SEARCHED_FOR_OPPONENTS]
    ids = list(dict.fromkeys(each for pair in pairs for each in pair if each != player.pk))
    found = Player.objects.exclude(pk__in=player.blocks.values("blocked")).in_bulk(ids)
    return [found[pk] for pk in ids if pk in found and found[pk].can_be_challenged][:most]
