"""Whom blocks keep apart.

A block covers its player, and everyone at two browsers: the one that they had then, and the one that they have now.
"""

from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from games.database.prepared import prepared
from games.models import Block, Player


class KeptApart(NamedTuple):
    """The ids of those whom blocks keep from one player."""

    blocked: frozenset[int] = frozenset()
    """Those that the player's own blocks cover."""
    blockers: frozenset[int] = frozenset()
    """Those who have a block that covers the player."""

    @property
    def everyone(self) -> frozenset[int]:
        return self.blocked | self.blockers


def blocks_around(player_id: int | None, browser: str = "") -> KeptApart:
    """Return who is kept from a player. Give the browser that they are at, if that is known. It may have no player."""
    if browser:
        rows = _blocks_at(player_id or 0, browser)
    else:
        rows = _blocks_at_their_own_browser(player_id) if player_id else []
    blockers = frozenset(by for by, *_ in rows if by != player_id)
    covered = [name for by, *browsers in rows if by == player_id for name in browsers]
    blocked = Player.objects.filter(browser__in=covered).exclude(pk=player_id or 0).values_list("pk", flat=True)
    return KeptApart(frozenset(blocked if covered else ()), blockers)


@prepared
def _blocks_at(player_id: int, browser: str) -> QuerySet[Block, Any]:
    return _blocks_concerning(player_id, [browser])


@prepared
def _blocks_at_their_own_browser(player_id: int) -> QuerySet[Block, Any]:
    return _blocks_concerning(player_id, Player.objects.filter(pk=player_id).values("browser"))


def _blocks_concerning(player_id: int, browsers: Any) -> QuerySet[Block, Any]:
    here = Player.objects.filter(Q(pk=player_id) | Q(browser__in=browsers))
    concerning = Block.objects.filter(Q(by=player_id) | Q(blocked__in=here) | Q(browser__in=browsers))
    return concerning.values_list("by", "browser", "blocked__browser")
