"""Whom blocks keep apart. A block covers everyone at the blocked player's browser."""

from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from games.database.prepared import prepared
from games.models import Block, Player


class Blocks(NamedTuple):
    """The ids of those whom blocks keep from one player."""

    own: frozenset[int] = frozenset()
    """Those that the player's own blocks cover."""
    against: frozenset[int] = frozenset()
    """Those who have a block that covers the player."""

    @property
    def everyone(self) -> frozenset[int]:
        return self.own | self.against


def blocks_around(player_id: int | None, browser: str = "") -> Blocks:
    """Return who is kept from a player. `browser` is the one that they are at, which may have no player yet."""
    rows = _blocks_concerning(player_id or 0, browser) if player_id or browser else []
    blocked_browsers = [blocked_browser for by, blocked_browser in rows if by == player_id]
    covered = Player.objects.filter(browser__in=blocked_browsers).exclude(pk=player_id or 0)
    own = frozenset(covered.values_list("pk", flat=True)) if blocked_browsers else frozenset()
    return Blocks(own, against=frozenset(by for by, _ in rows if by != player_id))


@prepared
def _blocks_concerning(player_id: int, browser: str) -> QuerySet[Block, Any]:
    own_browser = Player.objects.filter(pk=player_id).values("browser")
    here = Player.objects.filter(Q(browser=browser) | Q(browser__in=own_browser))
    return Block.objects.filter(Q(by=player_id) | Q(blocked__in=here)).values_list("by", "blocked__browser")
