"""Lending a seat to another device, by a link, and taking it back. Both carry on into the match's rematches."""

import secrets
from datetime import timedelta
from functools import partial
from hashlib import sha256

from django.utils import timezone

from games.models import Match, Player, SeatLink
from games.models.match import UNFINISHED
from games.queries.snapshot import Snapshot
from games.refusals import Reason, require
from games.rules import Mark
from games.services import counting, transitions
from games.services.actor import Actor
from games.services.commit import Decision, FurtherWrites, change

LINK_MINUTES = 10


def create_seat_link(*, snapshot: Snapshot, actor: Actor) -> str:
    """Return the link's token. It replaces any earlier link for the seat."""
    marks = actor.require_marks_in(snapshot)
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


def use_seat_link(*, link: SeatLink, actor: Actor) -> Snapshot:
    """Spend a link and lend its seat, both or neither. Return the newest of the match and its rematches."""
    mark = Mark(link.mark)

    def decide(snapshot: Snapshot) -> Snapshot:
        require(actor.marks_in(snapshot) != (mark.other,), Reason.OPPONENTS_SEAT)
        return transitions.lend_seat(snapshot, mark, actor.device)

    def spend(snapshot: Snapshot) -> None:
        require(SeatLink.objects.filter(pk=link.pk).delete()[0], Reason.LINK_SPENT)

    return _change_with_rematches(link.match_id, decide, spend)


def lend_seat(*, match_id: int, mark: Mark, device: str) -> None:
    _change_with_rematches(match_id, partial(transitions.lend_seat, mark=mark, device=device))


def give_seat(*, match_id: int, mark: Mark, player: Player) -> None:
    """For good, with the games played in it so far."""
    match = Match.objects.filter(pk=match_id)

    def sit_down(snapshot: Snapshot) -> None:
        match.update(**{f"player_{mark.lower()}": player})
        counting.count_again(match)

    change(match_id, partial(_unlend, marks=(mark,)), write_more=sit_down)


def _unlend(snapshot: Snapshot, marks: tuple[Mark, ...]) -> Snapshot:
    return snapshot.with_match(lent_seats=tuple(each for each in snapshot.match.lent_seats if each[1] not in marks))


def take_seat_back(*, snapshot: Snapshot, actor: Actor) -> None:
    """From every other device, and from whoever holds an unused link."""
    require(actor.own_mark(snapshot), Reason.NOT_THE_OWNER)
    marks = Actor(actor.player_id).marks_in(snapshot)  # Not one that is only lent to this device.
    SeatLink.objects.filter(match=snapshot.match.id, mark__in=marks).delete()
    _change_with_rematches(snapshot.match.id, partial(_unlend, marks=marks))


def _change_with_rematches(match_id: int, decide: Decision, write_more: FurtherWrites | None = None) -> Snapshot:
    snapshot = change(match_id, decide, write_more=write_more)
    while code := snapshot.match.rematch_code:
        snapshot = change(Match.objects.get(code=code).pk, decide)
    return snapshot


def _hash(token: str) -> str:
    return sha256(token.encode()).hexdigest()
