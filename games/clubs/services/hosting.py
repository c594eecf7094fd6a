"""A club as a whole: making it, its choices, its link, its hosts, its seasons, and deleting it."""

from collections.abc import Mapping, Sequence

from django.db import transaction
from django.utils import timezone

from games.clubs.models import MOST_HOSTS, Club, Host
from games.clubs.queries import Room, roster_of, tournaments_of
from games.clubs.refusals import ClubReason
from games.clubs.services import names
from games.clubs.services.changing import changing
from games.clubs.source import CLUB
from games.models import Match, Player, SingleUseLink
from games.models.codes import new_code
from games.refusals import Reason, require
from games.services import links
from games.services.matches import detach
from games.tournaments import running
from games.tournaments import services as tournaments
from games.tournaments.refusals import TournamentReason

# The purpose of a link that makes another host.
NEW_HOST = "club host"


@transaction.atomic
def create(*, host: Player, name: str, roster: Sequence[str], address: str = "") -> Club:
    """Make a club. One without a roster lets people add themselves, or nobody could come."""
    require(not host.suspended, Reason.SUSPENDED)
    require(tournaments.NEW_TOURNAMENTS.spend(address), ClubReason.TOO_MANY_CLUBS)
    club = Club.objects.create(name=name, lets_people_join=not roster)
    club.hosts.create(player=host)
    club.seasons.create(began_at=timezone.now())
    names.add_all(club, roster, address=address)
    return club


def choose(club: Club, choices: Mapping[str, object]) -> None:
    """Set these of a club's columns: its name, its options, or its terms."""
    with changing(club.pk) as club:
        hid_lower_half = club.hides_lower_half
        for column, value in choices.items():
            setattr(club, column, value)
        if club.hides_lower_half != hid_lower_half:
            running.show_afresh(tournaments_of(club))


def change_link(club: Club) -> Club:
    """Give a club a new code. Names stay on their devices."""
    with changing(club.pk) as club:
        club.former_code = club.code
        club.code = new_code()
    return club


def add_host(club: Club, *, link: SingleUseLink, player: Player) -> None:
    """Spend a link, and make a player one of the hosts."""
    require(not player.suspended, Reason.SUSPENDED)
    with changing(club.pk) as club:
        links.spend(link)
        require(club.hosts.exclude(player=player).count() < MOST_HOSTS, ClubReason.TOO_MANY_HOSTS)
        club.hosts.get_or_create(player=player)


def remove_host(host: Host) -> None:
    """Take a host's role away, with any link that they may have made. Their tournaments pass to another."""
    with changing(host.club_id) as club:
        others = club.hosts.exclude(pk=host.pk).order_by("pk")
        require(others, ClubReason.LAST_HOST)
        tournaments_of(club).filter(host=host.player).update(host=others[0].player)
        links.to(NEW_HOST, club.pk).delete()
        club.hosts.filter(pk=host.pk).delete()


def begin_season(club: Club, *, after: int) -> None:
    """End the season of this number, and begin the next. If that has been done already, nothing changes."""
    with changing(club.pk) as club:
        require(Room(club).tournament is None, TournamentReason.STILL_RUNNING)
        now = timezone.now()
        if club.seasons.filter(number=after, ended_at=None).update(ended_at=now):
            club.seasons.create(number=after + 1, began_at=now)


def delete(club: Club) -> None:
    """Erase every name, and delete the club with its tournaments.

    It goes in steps, so that others can move between them. The club goes last, so one that fails can be done again.
    """
    _delete_contents(club)
    with transaction.atomic():
        with changing(club.pk):
            _delete_contents(club)  # Whatever was added meanwhile.
        Club.objects.filter(pk=club.pk).delete()


def _delete_contents(club: Club) -> None:
    for tournament in tournaments_of(club):
        tournaments.finish_early(tournament)
        tournaments.delete(tournament)
    names.delete_all(club, list(roster_of(club)))
    detach(Match.objects.filter(player_x__membership__club=club, source=CLUB.name))
