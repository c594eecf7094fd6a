"""Lending a seat to another device, by a link, and taking it back. Both carry on into the match's rematches."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from django.db import transaction
from django.db.models import F

from games.models import Match, Mode, Player, SingleUseLink
from games.models.match import UNFINISHED
from games.queries.snapshot import Snapshot
from games.refusals import Reason, require
from games.rules import Mark
from games.services import counting, links, transitions
from games.services.actor import Actor
from games.services.blocks import require_no_block_in
from games.services.commit import Decision, FurtherWrites, change

SEAT_PURPOSES = {Mark.X: "seat X", Mark.O: "seat O"}


class SeatOnOffer(NamedTuple):
    link: SingleUseLink
    match: Match
    mark: Mark


def create_seat_link(*, snapshot: Snapshot, actor: Actor) -> str:
    """Make a link to the actor's seat, and return its token."""
    marks = actor.require_marks_in(snapshot)
    require(snapshot.match.status in UNFINISHED, Reason.MATCH_OVER)
    # On one screen either mark opens both sides, unless one is a member's.
    mark = next((own for own in actor.own_marks(snapshot) if own in marks), marks[0])
    return links.create(SEAT_PURPOSES[mark], snapshot.match.id)


def find_seat(token: str) -> SeatOnOffer | None:
    """Return the seat that a link would lend, or None if it has expired or been used."""
    link = links.find(token, *SEAT_PURPOSES.values())
    match = Match.objects.filter(pk=link.target_id).first() if link else None
    if not (link and match):
        return None
    return SeatOnOffer(link, match, Mark.X if link.purpose == SEAT_PURPOSES[Mark.X] else Mark.O)


def take_seat(*, seat: SeatOnOffer, actor: Actor) -> Snapshot:
    """Spend a link and lend its seat, both or neither. Return the newest of the match and its rematches."""

    def decide(snapshot: Snapshot) -> Snapshot:
        is_opponent = snapshot.match.mode != Mode.SAME_SCREEN and actor.marks_in(snapshot) == (seat.mark.other,)
        require(not is_opponent, Reason.OPPONENTS_SEAT)
        require_no_block_in(snapshot, seat.mark, actor, Reason.LINK_SPENT)
        return transitions.lend_seat(snapshot, seat.mark, actor.devices[-1])

    return _change_with_rematches(seat.match.pk, decide, lambda _: links.spend(seat.link))


def lend_seat(*, match_id: int, mark: Mark, device: str) -> None:
    _change_with_rematches(match_id, partial(transitions.lend_seat, mark=mark, device=device))


def give_seat(*, match_id: int, mark: Mark, player: Player) -> None:
    """Make a seat another player's own. The games already played in it become theirs too."""
    match = Match.objects.filter(pk=match_id)

    def sit_down(snapshot: Snapshot) -> None:
        links.to(SEAT_PURPOSES[mark], match_id).delete()
        match.filter(creator=F(f"player_{mark.lower()}")).update(creator=player)
        match.update(**{f"player_{mark.lower()}": player})
        counting.count_again(match)

    change(match_id, partial(transitions.end_loans, marks=[mark]), write_more=sit_down)


def take_seat_back(*, snapshot: Snapshot, actor: Actor) -> None:
    """Take the actor's own seat back from every other device, and from whoever holds an unused link to it."""
    marks = replace(actor, devices=()).marks_in(snapshot)
    require(marks, Reason.NOT_THE_OWNER)
    for mark in marks:
        links.to(SEAT_PURPOSES[mark], snapshot.match.id).delete()
    _change_with_rematches(snapshot.match.id, partial(transitions.end_loans, marks=marks))


@transaction.atomic
def take_every_seat_back(player: Player) -> None:
    """End all of a player's loans, and their unused links."""
    for mark, purpose in SEAT_PURPOSES.items():
        theirs = Match.objects.filter(**{f"player_{mark.lower()}": player})
        SingleUseLink.objects.filter(purpose=purpose, target_id__in=theirs).delete()
        for match_id in theirs.exclude(lent_seats={}).order_by("pk").values_list("pk", flat=True):
            change(match_id, partial(transitions.end_loans, marks=[mark]))


def _change_with_rematches(match_id: int, decide: Decision, write_more: FurtherWrites | None = None) -> Snapshot:
    snapshot = change(match_id, decide, write_more=write_more)
    while code := snapshot.match.rematch_code:
        snapshot = change(Match.objects.get(code=code).pk, decide)
    return snapshot
