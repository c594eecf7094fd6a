"""Challenges: invitations that only one player can take up."""

from django.db import transaction
from django.db.models import Q, QuerySet

from games.limits import CHALLENGES
from games.models import Kind, Match, Player, Status, Terms
from games.queries.matches import matches_of
from games.queries.people import matches_played
from games.queries.snapshot import Snapshot
from games.refusals import Reason, require
from games.rules import Mark
from games.services import blocks, transitions
from games.services.actor import Actor
from games.services.commit import change
from games.services.starting import Opening, Seating, start_match
from games.sources import CHALLENGE

MOST_OPEN = 10


@transaction.atomic
def challenge(*, host: Player, invited: Player, terms: Terms, address: str = "") -> Match:
    """Challenge a player, or return the challenge already open between the two. They keep their last match's marks."""
    blocks.lock_pair(host, invited)
    if existing := open_between(host, invited):
        return existing
    require_open_to(host, invited)
    require(_waiting().filter(creator=host).count() < MOST_OPEN, Reason.TOO_MANY_CHALLENGES)
    require(CHALLENGES.spend(str(host.pk)), Reason.TOO_MANY_CHALLENGES)
    last = last_match(host, invited)
    if last is None:
        return start_match(CHALLENGE, terms, Seating(host, invited=invited), Opening(), address=address)
    seating = Seating(host, invited=invited, host_mark=Mark.X if last.player_x_id == host.pk else Mark.O)
    opening = Opening(first=Mark(last.games.latest("number").first).other)
    return start_match(CHALLENGE, terms, seating, opening, address=address)


def open_between(one: Player, other: Player) -> Match | None:
    return _waiting().filter(Q(creator=one, invited=other) | Q(creator=other, invited=one)).first()


def last_match(one: Player, other: Player) -> Match | None:
    return (matches_played(one.pk) & matches_of(other.pk)).first()


def require_open_to(host: Player, invited: Player) -> None:
    """Refuse unless one player may challenge another. Every cause has one answer, so nobody learns of a block."""
    blocks.require_no_block(host.pk, invited.pk, Reason.NO_CHALLENGES)
    is_open_to_host = _takes_strangers(invited) or last_match(host, invited)
    require(invited != host and invited.can_be_challenged and is_open_to_host, Reason.NO_CHALLENGES)


def require_open_to_newcomer(invited: Player, *, browser: str) -> None:
    """Refuse as `challenge` would refuse a guest who has yet to be made, at the browser of this name."""
    blocks.require_no_block(None, invited.pk, Reason.NO_CHALLENGES, browser=browser)
    require(invited.can_be_challenged and _takes_strangers(invited), Reason.NO_CHALLENGES)


def _waiting() -> QuerySet[Match]:
    return Match.objects.filter(status=Status.WAITING, invited__isnull=False)


def _takes_strangers(player: Player) -> bool:
    return player.kind == Kind.MEMBER and player.takes_strangers


def decline(*, match_id: int, actor: Actor) -> Snapshot:
    def decide(snapshot: Snapshot) -> Snapshot:
        require(actor.holds(snapshot.invited), Reason.NOT_INVITED)
        if snapshot.match.status == Status.CANCELLED:
            return snapshot
        require(snapshot.is_challenge, Reason.OFFER_GONE)
        return transitions.decline_challenge(snapshot)

    return change(match_id, decide)
