"""The names on a roster, and who holds each."""

from collections.abc import Collection, Sequence

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.clubs.models import MOST_MEMBERS, Club, Member
from games.clubs.queries import Room, listed_member, roster_of
from games.clubs.refusals import ClubReason
from games.clubs.services import events, meeting
from games.clubs.services.changing import changing
from games.limits import NEW_GUESTS
from games.models import Game, Player
from games.models.game import GameQuerySet
from games.models.names import fold
from games.queries.matches import matches_of
from games.refusals import Reason, Refusal, require
from games.services import accounts, moderation, ownership, personas, players


def add_all(club: Club, names: Sequence[str], *, address: str) -> list[Member]:
    """Put these names on the roster, less any that it has, and return the new members."""
    with changing(club.pk) as club:
        return _add(club, names, address)


def add_own(club: Club, name: str, *, browser: str, address: str) -> None:
    """Put a newcomer's name on the roster, and give it to their browser."""
    with changing(club.pk) as club:
        require(club.lets_people_join, ClubReason.ROSTER_CLOSED)
        added = _add(club, [name], address)
        require(added, ClubReason.NAME_IS_LISTED)
        _give(club, added[0], browser)


def rename(member: Member, name: str) -> None:
    with changing(member.club_id) as club:
        member = _afresh(member)
        require(fold(name) not in _listed(roster_of(club).exclude(pk=member.pk)), ClubReason.NAME_IS_LISTED)
        players.rename(player=member.player, name=name)


def delete_all(club: Club, members: Collection[Member]) -> None:
    """Erase these names for good, from the roster and from every table, game and replay."""
    theirs = Player.objects.filter(pk__in=[member.player_id for member in members])
    with changing(club.pk):
        club.members.filter(player__in=theirs).update(is_disputed=False, seeking_since=None, taken_at=None)
        personas.release_for_good(theirs)
        accounts.erase_from_history(theirs)
        ownership.erase_all(theirs)


def take(member: Member, *, browser: str) -> None:
    """Give a name to a browser. If another has it, that is refused unless devices are shared, and the host is told."""
    with changing(member.club_id) as club:
        member = _afresh(member)
        if member.player.browser == browser:
            return
        if club.shares_devices or not member.is_taken:
            _give(club, member, browser)
            return
        _update(member, is_disputed=True)
    # Outside the transaction, which must keep the dispute.
    raise Refusal(ClubReason.NAME_IS_TIED if member.player.holder_id else ClubReason.NAME_IS_TAKEN)


def may_give_back(member: Member, *, browser: str) -> bool:
    """Return whether a browser can let go of a name by itself: where devices are shared, or if it was a slip."""
    if member.player.browser != browser:
        return False  # It has the name through an account.
    return member.club.shares_devices or not _games_since_taken(member).exclude(moves="").exists()


def give_back(member: Member, *, browser: str) -> None:
    with changing(member.club_id):
        member = _afresh(member)
        require(may_give_back(member, browser=browser), ClubReason.HAS_PLAYED)
        _hand_back(member)


def tie(member: Member, *, to: Player) -> None:
    """Have an account hold a name on every device that it signs in at, in place of the one device."""
    with changing(member.club_id) as club:
        member = _afresh(member)
        require(member.player.holder in (None, to), ClubReason.NAME_IS_TIED)
        require(not roster_of(club).filter(player__holder=to).exclude(pk=member.pk), ClubReason.HAS_A_NAME)
        personas.give_to_member(member.player, to)


def free(member: Member, *, voids_games: bool = False) -> None:
    """Take a name from its device and account. If the wrong person had it, what they played can be voided."""
    with changing(member.club_id):
        member = _afresh(member)
        _update(member, is_disputed=False, seeking_since=None)
        personas.give_to_member(member.player, None)
        if voids_games:
            meeting.leave_other_games([member])
    if voids_games:
        for game in _games_since_taken(member).scored().order_by("match", "pk"):
            moderation.void_game(game)


def dismiss_dispute(member: Member) -> None:
    with changing(member.club_id):
        _update(member, is_disputed=False)


def _hand_back(member: Member) -> None:
    """Take a name from its browser, and out of the rounds to come, since nobody would be there to play them."""
    events.leave(member)
    _update(member, is_disputed=False, seeking_since=None)
    personas.take_from_browser(member.player)


def _add(club: Club, names: Sequence[str], address: str) -> list[Member]:
    require(NEW_GUESTS.spend(address), Reason.TOO_MANY_PLAYERS)
    listed = _listed(roster_of(club))
    new = [name for name in names if fold(name) not in listed]
    require(len(listed) + len(new) <= MOST_MEMBERS, ClubReason.CLUB_FULL)
    return Member.objects.bulk_create(Member(club=club, player=persona) for persona in personas.create_all(new))


def _give(club: Club, member: Member, browser: str) -> None:
    """Move a name to a browser, which has one at a time. Taking it from someone who is here is shown to the host."""
    for held in roster_of(club).filter(player__browser=browser):
        require(club.shares_devices, ClubReason.HAS_A_NAME)
        _hand_back(held)
    _update(member, taken_at=timezone.now(), is_disputed=member in Room(club).here, seeking_since=None)
    personas.give_to_browser(member.player, browser)


def _games_since_taken(member: Member) -> GameQuerySet:
    theirs = Game.objects.filter(match__in=matches_of(member.player_id))
    if member.taken_at is None:
        return theirs.none()
    return theirs.filter(Q(finished_at__gte=member.taken_at) | Q(finished_at=None, active_at__gte=member.taken_at))


def _listed(members: QuerySet[Member]) -> set[str]:
    return set(map(fold, members.values_list("player__name", flat=True)))


def _afresh(member: Member) -> Member:
    """Read a member again, once its club is locked."""
    return listed_member(member.club, member.pk)


def _update(member: Member, **columns: object) -> None:
    Member.objects.filter(pk=member.pk).update(**columns)
