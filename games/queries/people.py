"""What one person knows of others, from the matches between them."""

from collections.abc import Collection
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet

from games.models import Kind, Match, Mode, Player
from games.queries.matches import matches_between, matches_of

MATCHES_SEARCHED_FOR_OPPONENTS = 40


class Acquaintance(NamedTuple):
    """Another player, with what tells them apart from anyone of the same name."""

    player: Player
    name: str
    last_match: Match | None


def matches_played(player_id: int) -> QuerySet[Match]:
    """Return a player's online matches that someone joined, newest first."""
    return matches_of(player_id).filter(mode=Mode.ONLINE).exclude(player_x=None).exclude(player_o=None).order_by("-pk")


def recent_opponents(player: Player, most: int, *, leaving_out: Collection[int]) -> list[Player]:
    """Return the last people that a player has met online, and could challenge."""
    pairs = matches_played(player.pk).values_list("player_x", "player_o")[:MATCHES_SEARCHED_FOR_OPPONENTS]
    ids = list(dict.fromkeys(each for pair in pairs for each in pair if each != player.pk and each not in leaving_out))
    found = Player.objects.in_bulk(ids)
    return [found[pk] for pk in ids if found[pk].can_be_challenged][:most]


def acquaintances(player: Player, others: Collection[Player]) -> list[Acquaintance]:
    """Return these players as one player knows them: by the name that each had in their last match together."""
    if not others:
        return []
    together = matches_between(player.pk, [other.pk for other in others])
    newest = together.values("player_x", "player_o").annotate(newest=Max("pk")).values("newest")
    known = {other.pk: Acquaintance(other, str(other), None) for other in others}
    for match in Match.objects.filter(pk__in=newest).order_by("pk"):
        for other_id, alias in ((match.player_x_id, match.alias_x), (match.player_o_id, match.alias_o)):
            if other_id in known:
                other = known[other_id].player
                known[other_id] = Acquaintance(other, alias or str(other), match)
    return list(known.values())


def screen_partners(player: Player) -> list[Player]:
    """Return the guests who have shared a screen with a player, and are not forgotten."""
    shared = matches_of(player.pk).filter(mode=Mode.SAME_SCREEN)
    seated = Q(pk__in=shared.values("player_x")) | Q(pk__in=shared.values("player_o"))
    return list(
        Player.objects.filter(seated, kind=Kind.GUEST, is_forgotten=False).exclude(pk=player.pk).order_by("pk")
    )


def last_screen_partner(player: Player) -> Player | None:
    """Return the guest whom a player last shared a screen with, unless they are forgotten or have signed up."""
    shared = matches_of(player.pk).filter(mode=Mode.SAME_SCREEN).select_related("player_x", "player_o")
    match = shared.order_by("-pk").first()
    partner = match and (match.player_o if match.player_x_id == player.pk else match.player_x)
    return partner if partner and partner.kind == Kind.GUEST and not partner.is_forgotten else None
