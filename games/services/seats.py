"""Lending a seat to another device, by a link, and taking it back. Both carry on into the match's rematches."""

from functools import partial
from typing import NamedTuple

from games.models import Match, Player, SingleUseLink
from games.models.match import UNFINISHED
from games.queries.snapshot import Snapshot
from games.refusals import Reason, require
from games.rules import Mark
from games.services import counting, links, transitions
from games.services.actor import Actor
from games.services.commit import Decision, FurtherWrites, change

SEAT_PURPOSES = {Mark.X: "seat X", Mark.O: "seat O"}


class SeatOnOffer(NamedTuple):
    link: SingleUseLink
    match: Match
    mark: Mark


def create_seat_link(*, snapshot: Snapshot, actor: Actor) -> str:
    """Make a link in place of any earlier one for the actor's seat, and return its token."""
    purpose = SEAT_PURPOSES[actor.require_marks_in(snapshot)[0]]
    require(snapshot.match.status in UNFINISHED, Reason.MATCH_OVER)
    links.to(purpose, snapshot.match.id).delete()
    return links.create(purpose, snapshot.match.id)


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
        require(actor.marks_in(snapshot) != (seat.mark.other,), Reason.OPPONENTS_SEAT)
        return transitions.lend_seat(snapshot, seat.mark, actor.device)

    return _change_with_rematches(seat.match.pk, decide, lambda _: links.spend(seat.link))


def lend_seat(*, match_id: int, mark: Mark, device: str) -> None:
    _change_with_rematches(match_id, partial(transitions.lend_seat, mark=mark, device=device))


def give_seat(*, match_id: int, mark: Mark, player: Player) -> None:
    """Make a seat another player's own. The games already played in it become theirs too."""
    match = Match.objects.filter(pk=match_id)

    def sit_down(snapshot: Snapshot) -> None:
        match.update(**{f"player_{mark.lower()}": player})
        counting.count_again(match)

    change(match_id, partial(_unlend, marks=(mark,)), write_more=sit_down)


def _unlend(snapshot: Snapshot, marks: tuple[Mark, ...]) -> Snapshot:
    return snapshot.with_match(lent_seats=tuple(each for each in snapshot.match.lent_seats if each[1] not in marks))


def take_seat_back(*, snapshot: Snapshot, actor: Actor) -> None:
    """Take the actor's own seat back from every other device, and from whoever holds an unused link to it."""
    require(actor.own_mark(snapshot), Reason.NOT_THE_OWNER)
    marks = Actor(actor.player_id).marks_in(snapshot)  # Not one that is only lent to this device.
    for mark in marks:
        links.to(SEAT_PURPOSES[mark], snapshot.match.id).delete()
    _change_with_rematches(snapshot.match.id, partial(_unlend, marks=marks))


def _change_with_rematches(match_id: int, decide: Decision, write_more: FurtherWrites | None = None) -> Snapshot:
    snapshot = change(match_id, decide, write_more=write_more)
    while code := snapshot.match.rematch_code:
        snapshot = change(Match.objects.get(code=code).pk, decide)
    return snapshot
