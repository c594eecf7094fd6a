"""Open games, and "Play anyone"."""

from contextlib import suppress
from dataclasses import replace

from django.db import transaction
from django.db.models import Q

from games import database
from games.live import presence
from games.models import Block, Match, Terms
from games.queries.matches import listed_invitations
from games.refusals import Reason, Refusal, require
from games.rules import Mark
from games.services.actor import Actor
from games.services.matches import join_match
from games.services.starting import Opening, Seating, start_match
from games.sources import INVITATION

OPEN_GAMES_SHOWN = 30


def _hosts_seat(invitation: Match) -> presence.SeatId:
    return invitation.pk, Mark.X if invitation.player_x_id else Mark.O


def with_present_host(invitations: list[Match]) -> list[Match]:
    hosts = {_hosts_seat(match): match for match in invitations}
    present = presence.seated.among(hosts)
    return [match for seat, match in hosts.items() if seat in present]


def open_invitations() -> list[Match]:
    """Return what "Open games" lists: the newest invitations to anyone whose hosts are at their seats."""
    return with_present_host(listed_invitations())[:OPEN_GAMES_SHOWN]


def is_hosted_by(match: Match, actor: Actor) -> bool:
    return match.creator_id == actor.player_id or actor.device in match.lent_seats


@transaction.atomic
def play_anyone(terms: Terms, seating: Seating, opening: Opening, *, actor: Actor) -> Match:
    """Join whoever has waited longest on this board, or else list a match like this one and wait."""
    host = seating.host
    require(not host.suspended, Reason.SUSPENDED)
    # Or two who press together would each find nobody, and both wait.
    database.lock_by_name("play anyone")
    listed = listed_invitations(**terms.board._asdict())[::-1]
    blocks = Block.objects.filter(Q(by=host) | Q(blocked=host)).values_list("by", "blocked")
    avoided = {host.pk, *(each for pair in blocks for each in pair)}
    for match in with_present_host(listed):
        if match.creator_id not in avoided and not is_hosted_by(match, actor):
            with suppress(Refusal):  # Someone took it from the list just now.
                join_match(match_id=match.pk, player=host, actor=actor)
                return match
    own = next((match for match in listed if match.creator_id == host.pk and match.terms == terms), None)
    match = own or start_match(INVITATION, terms, replace(seating, is_listed=True), opening, address=actor.address)
    presence.seated.renew([_hosts_seat(match)])  # Before their page has loaded.
    return match
