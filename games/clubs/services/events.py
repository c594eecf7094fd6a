"""A club's tournaments."""

from django.urls import reverse

from games.clubs.models import Club, Member
from games.clubs.queries import Room, club_running
from games.clubs.refusals import ClubReason
from games.clubs.services import meeting
from games.clubs.services.changing import changing
from games.models import Player
from games.refusals import Reason, require
from games.tournaments import services as tournaments
from games.tournaments.formats.pairing import round_robin_rounds
from games.tournaments.models import MOST_IN_A_ROUND_ROBIN, Format, Tournament
from games.tournaments.organisers import Organiser
from games.tournaments.queries import current_entries, entry_in, matches_being_played


def start(club: Club, *, host: Player, address: str = "") -> Tournament:
    """Enter everyone who is here, and take them to their first games. If one is under way already, return that."""
    with changing(club.pk) as club:
        room = Room(club)
        if room.tournament:
            return room.tournament
        require(len(room.here) >= 2, ClubReason.TOO_FEW_HERE)
        require(club.format != Format.ROUND_ROBIN or len(room.here) <= MOST_IN_A_ROUND_ROBIN, ClubReason.TOO_MANY_HERE)
        tournament = tournaments.create(
            host=host,
            name=club.name,
            format=club.format,
            terms=club.terms,
            round_days=None,
            rounds=club.rounds and min(club.rounds, round_robin_rounds(len(room.here))),
            has_organiser=True,
            address=address,
        )
        club.seasons.latest().events.create(tournament=tournament)
        _enter(tournament, room.here)
        tournaments.start(tournament, at_once=True)
        _call_to_games(tournament, room.here)
    return tournament


def join_late(member: Member) -> Tournament | None:
    """Bring a member back to the tournament that is under way, or give them a place if it has one. Return it."""
    require(not member.player.suspended, Reason.SUSPENDED)
    with changing(member.club_id) as club:
        tournament = Room(club).tournament
        if tournament and entry_in(tournament, member.player):
            tournaments.join(tournament, player=member.player)
        elif tournament and tournament.could_take_players:
            _enter(tournament, [member])
    return tournament


def leave(member: Member) -> None:
    """Leave a member out of the next rounds of any tournament that is under way."""
    for entry in current_entries([member.player_id]):
        tournaments.leave(entry)


def organiser_of(tournament: Tournament) -> Organiser | None:
    club = club_running(tournament)
    if club is None:
        return None
    host_ids = list(club.hosts.values_list("player", flat=True))
    return Organiser(host_ids, reverse("club_by_id", args=[club.pk]), club.hides_lower_half)


def _enter(tournament: Tournament, members: list[Member]) -> None:
    """Give members places. Their other games end, or a clock would run out while they are away."""
    tournaments.enter_all(tournament, [member.player for member in members])
    meeting.leave_other_games(members)


def _call_to_games(tournament: Tournament, members: list[Member]) -> None:
    entry_ids = dict(tournament.entries.values_list("player", "pk"))
    playing = matches_being_played(entry_ids.values())
    for member in members:
        code = playing.get(entry_ids[member.player_id])
        meeting.call(member, reverse("match", args=[code]) if code else tournament.get_absolute_url())
