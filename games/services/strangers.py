"""Open games, and "Play anyone"."""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from django.db import transaction

from games import database
from games.faults import isolated
from games.live import presence
from games.models import Match, Player, Status, Terms
from games.queries.blocks import blocks_around
from games.queries.matches import listed_invitations
from games.queries.snapshot import Snapshot
from games.refusals import Reason, Refusal, require
from games.rules import Mark
from games.services import transitions
from games.services.actor import Actor
from games.services.commit import change
from games.services.matches import join_match
from games.services.players import computer_player
from games.services.seats import lend_seat
from games.services.starting import Opening, Seating, start_match
from games.sources import ANYONE, COMPUTER

OPEN_GAMES_SHOWN = 30
PAIRING_LOCK = "play anyone"


def _hosts_seat(invitation: Match) -> presence.SeatId:
    return invitation.pk, Mark.X if invitation.player_x_id else Mark.O


def _hosts_seats(invitation: Match) -> set[presence.SeatId]:
    """Return where an invitation's host may be waiting. They have the same mark against the computer."""
    _, mark = _hosts_seat(invitation)
    return {(match_id, mark) for match_id in (invitation.pk, invitation.host_is_at_id) if match_id}


def with_present_host(invitations: list[Match]) -> list[Match]:
    present = presence.seated.among([seat for match in invitations for seat in _hosts_seats(match)])
    return [match for match in invitations if present & _hosts_seats(match)]


def open_invitations() -> list[Match]:
    """Return what "Open games" lists: the newest invitations to anyone whose hosts are at their seats."""
    return with_present_host(listed_invitations())[:OPEN_GAMES_SHOWN]


def is_hosted_by(match: Match, actor: Actor) -> bool:
    return match.creator_id in actor.people or any(device in match.lent_seats for device in actor.devices)


@transaction.atomic
def play_anyone(terms: Terms, seating: Seating, opening: Opening, *, actor: Actor) -> Match:
    """Join whoever has waited longest on this board, or else list a match like this one and wait."""
    host = seating.host
    require(not host.suspended, Reason.SUSPENDED)
    # Or two who press together would each find nobody.
    database.lock_by_name(PAIRING_LOCK)
    listed = listed_invitations(**terms.board._asdict())[::-1]
    own = [match for match in listed if match.creator_id == host.pk and match.source == ANYONE.name]
    if joined := _join_first(_strangers_among(with_present_host(listed), host, actor), host, actor):
        for match in own:
            change(match.pk, partial(_move_on, to=joined))
        return joined
    same = next((match for match in own if match.terms == terms), None)
    match = same or start_match(ANYONE, terms, replace(seating, is_listed=True), opening, address=actor.address)
    presence.seated.renew([_hosts_seat(match)])  # Before their page has loaded.
    return match


def pair_seekers() -> None:
    """Bring together those who missed each other as they pressed "Play anyone", and are now both at their seats."""
    present = with_present_host(listed_invitations())
    for seeking in [match for match in present if match.source == ANYONE.name]:
        actor = Actor(seeking.creator_id, devices=tuple(seeking.lent_seats))
        on_its_board = [match for match in present[::-1] if match.terms.board == seeking.terms.board]
        if seeking not in present or not (others := _strangers_among(on_its_board, seeking.creator, actor)):
            continue
        with isolated("Pairing strangers", seeking.pk):
            if joined := _leave_for_another(seeking, others):
                present.remove(seeking)
                present.remove(joined)


@transaction.atomic
def play_computer_meanwhile(seeking: Snapshot, *, actor: Actor, level: str) -> Match:
    """Start a match against the computer on an invitation's terms. The invitation stays open while its host plays."""

    def await_host(snapshot: Snapshot) -> Snapshot:
        actor.require_marks_in(snapshot)
        require(snapshot.match.status == Status.WAITING, Reason.ALREADY_JOINED)
        return transitions.await_again(snapshot, snapshot.host_mark)  # So that they are told when someone comes.

    change(seeking.match.id, await_host)
    invitation = Match.objects.get(pk=seeking.match.id)
    seating = Seating(invitation.creator, computer_player(level), seeking.host_mark, lent_seats=invitation.lent_seats)
    opening = Opening(seeking.position.first)
    invitation.host_is_at = start_match(COMPUTER, invitation.terms, seating, opening, address=actor.address)
    invitation.save(update_fields=["host_is_at"])
    return invitation.host_is_at


@transaction.atomic
def _leave_for_another(seeking: Match, others: list[Match]) -> Match | None:
    """Seat the host of one invitation in the first of the others that is still open, and close their own."""
    database.lock_by_name(PAIRING_LOCK)
    joined = _join_first(others, seeking.creator, Actor(seeking.creator_id))
    if joined is None:
        return None
    if change(seeking.pk, partial(_move_on, to=joined)).match.moved_to != joined.code:
        transaction.set_rollback(True)  # Their own invitation was taken or cancelled just now.
        return None
    _, hosts_mark = _hosts_seat(joined)
    change(joined.pk, partial(transitions.await_again, mark=hosts_mark.other))  # They may be at another page.
    for device in seeking.lent_seats:
        lend_seat(match_id=joined.pk, mark=hosts_mark.other, device=device)
    return joined


def _strangers_among(invitations: list[Match], player: Player, actor: Actor) -> list[Match]:
    """Leave out the invitations of anyone at a player's browser, and of those whom a block keeps from them."""
    others = [each for each in invitations if not is_hosted_by(each, actor) and each.creator.browser != player.browser]
    kept_apart = blocks_around(player.pk).everyone if others else ()
    return [match for match in others if match.creator_id not in kept_apart]


def _join_first(invitations: list[Match], player: Player, actor: Actor) -> Match | None:
    for match in invitations:
        with suppress(Refusal):  # Someone took it from the list just now.
            join_match(match_id=match.pk, player=player, actor=actor)
            return match
    return None


def _move_on(snapshot: Snapshot, *, to: Match) -> Snapshot:
    if snapshot.match.status != Status.WAITING:
        return snapshot
    return transitions.close_match(snapshot).with_match(moved_to=to.code)
