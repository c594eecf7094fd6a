"""Links that let another device play one seat."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.utils import timezone

from games.models import SeatLink
from games.models.match import UNFINISHED
from games.queries.matches import load_snapshot
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.services.actor import Actor
from games.services.refusals import Reason, require

LINK_MINUTES = 10


def create_seat_link(*, snapshot: Snapshot, actor: Actor) -> str:
    """Return the link's token. It replaces any earlier link for the seat."""
    marks = actor.marks_in(snapshot)
    require(marks, Reason.WATCHING)
    require(snapshot.match.status in UNFINISHED, Reason.MATCH_OVER)
    token = secrets.token_urlsafe(24)
    seat = {"match_id": snapshot.match.id, "mark": marks[0].value}
    SeatLink.objects.filter(**seat).delete()
    expires_at = timezone.now() + timedelta(minutes=LINK_MINUTES)
    SeatLink.objects.create(token_hash=_hash(token), expires_at=expires_at, **seat)
    return token


def find_seat_link(token: str) -> SeatLink | None:
    links = SeatLink.objects.select_related("match__player_x", "match__player_o")
    return links.filter(token_hash=_hash(token), expires_at__gt=timezone.now()).first()


def use_seat_link(*, link: SeatLink, actor: Actor) -> bool:
    """Spend a link. Of two browsers that race for it, one gets True."""
    require(actor.marks_in(load_snapshot(link.match_id)) != (Mark(link.mark).other,), Reason.OPPONENTS_SEAT)
    deleted, _ = SeatLink.objects.filter(pk=link.pk).delete()
    return bool(deleted)


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
