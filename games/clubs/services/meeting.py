"""Bringing two members together for one game: by a challenge, or because both asked for one."""

from datetime import datetime, timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.clubs.models import Club, Member
from games.clubs.queries import Room, attending
from games.clubs.refusals import ClubReason
from games.clubs.services.changing import changing
from games.clubs.source import CLUB
from games.faults import isolated
from games.limits import CHALLENGES
from games.models import Block, Match, Player, Status
from games.queries.people import matches_played
from games.queries.snapshot import Snapshot
from games.refusals import Reason, require
from games.rules import Mark
from games.services import challenges
from games.services.matches import close_match
from games.services.starting import Opening, Seating, start_match
from games.tournaments.queries import Table

TICK_SECONDS = 1
# For how long two who have just played each other wait for someone else.
WAIT_FOR_ANOTHER = timedelta(seconds=15)
LONGEST_SEARCH = timedelta(minutes=10)


def challenge(member: Member, other: Member, *, address: str = "") -> Match:
    """Challenge a member, in place of any other. If the two have a challenge open already, return that."""
    require(member != other and not _are_kept_apart(member.player, other.player), ClubReason.CANNOT_MEET)
    with changing(member.club_id) as club:
        if existing := challenges.open_between(member.player, other.player):
            return existing
        room = Room(club)
        both = {member.player_id, other.player_id}
        require(not both & _in_the_tournament(room), ClubReason.BUSY_IN_A_TOURNAMENT)
        require(not both & room.playing, ClubReason.BUSY_IN_A_GAME)
        require(not other.player.suspended, ClubReason.CANNOT_MEET)
        require(CHALLENGES.spend(str(member.player_id)), Reason.TOO_MANY_CHALLENGES)
        club.members.filter(pk=member.pk).update(seeking_since=None)
        _close(_open_matches_of([member]).filter(status=Status.WAITING, creator=member.player))
        return _start(club, Seating(member.player, invited=other.player), address=address)


def follow_acceptance(snapshot: Snapshot) -> None:
    """Withdraw what else two members had asked for, now that one has accepted the other's challenge."""
    with changing(int(snapshot.match.source_key)) as club:
        _stop_asking(list(club.members.filter(player__in=[seat.player_id for seat in snapshot.people])))


def seek(member: Member) -> None:
    """Have a member wait for a game, which begins at once if someone suitable is waiting too."""
    require(not member.player.suspended, Reason.SUSPENDED)
    attending.renew([str(member.player_id)])
    with changing(member.club_id) as club:
        require(member.player_id not in _in_the_tournament(Room(club)), ClubReason.BUSY_IN_A_TOURNAMENT)
        club.members.filter(pk=member.pk, seeking_since=None).update(seeking_since=timezone.now())
        _pair_seekers(club)


def stop_seeking(member: Member) -> None:
    with changing(member.club_id) as club:
        club.members.filter(pk=member.pk).update(seeking_since=None)


def pair_all_seekers() -> None:
    """Pair those who have waited long enough for another opponent, and end the searches that are over."""
    attending.forget_expired()
    for club in Club.objects.filter(pk__in=Member.objects.filter(seeking_since__isnull=False).values("club")):
        room = Room(club)
        now = timezone.now()
        if _no_longer_seeking(room, now) or _pairs(room, now):
            with isolated("Pairing in a club"), changing(club.pk) as locked:
                _pair_seekers(locked)


def call(member: Member, url: str) -> None:
    """Take a member's open pages of the club to an address. The caller holds the club's lock."""
    Member.objects.filter(pk=member.pk).update(called_to=url, seeking_since=None)


def leave_other_games(members: list[Member]) -> None:
    """End all that these members are playing or asking for outside tournaments. Running games are left unscored."""
    _stop_asking(members)
    _close(_open_matches_of(members))


def _open_matches_of(members: list[Member]) -> QuerySet[Match]:
    """Return these members' challenges and unfinished games, outside tournaments."""
    ids = [member.player_id for member in members]
    theirs = Q(player_x__in=ids) | Q(player_o__in=ids) | Q(invited__in=ids)
    return Match.objects.filter(theirs, source=CLUB.name, status__in=(Status.WAITING, Status.PLAYING)).order_by("pk")


def _pair_seekers(club: Club) -> None:
    room = Room(club)
    now = timezone.now()
    club.members.filter(pk__in=[member.pk for member in _no_longer_seeking(room, now)]).update(seeking_since=None)
    for one, other in _pairs(room, now):
        _stop_asking([one, other])
        match = _start(club, Seating(one.player, other.player), address=None)
        call(one, match.get_absolute_url())
        call(other, match.get_absolute_url())


def _seekers(room: Room, now: datetime) -> dict[Member, timedelta]:
    """Return those who are free and waiting, with how long, the longest first."""
    waits = {member: now - member.seeking_since for member in room.here if member.seeking_since}
    free = [member for member, wait in waits.items() if wait < LONGEST_SEARCH and member.player_id not in room.playing]
    return {member: waits[member] for member in sorted(free, key=waits.__getitem__, reverse=True)}


def _no_longer_seeking(room: Room, now: datetime) -> list[Member]:
    seekers = _seekers(room, now)
    return [member for member in room.members if member.seeking_since and member not in seekers]


def _pairs(room: Room, now: datetime) -> list[tuple[Member, Member]]:
    """Return who can play now. Two who have just met do again only after a wait, or if nobody else is here."""
    waits = _seekers(room, now)
    last = {member: _last_opponent(member.player_id) for member in waits}
    waiting = list(waits)
    pairs = []
    while waiting:
        one = waiting.pop(0)
        able = [other for other in waiting if not _are_kept_apart(one.player, other.player)]
        new = [other for other in able if last[one] != other.player_id and last[other] != one.player_id]
        patient = [other for other in able if waits[other] >= WAIT_FOR_ANOTHER or len(room.here) == 2]
        if suitable := new or patient:
            waiting.remove(suitable[0])
            pairs.append((one, suitable[0]))
    return pairs


def _last_opponent(player_id: int) -> int | None:
    seats = matches_played(player_id).values_list("player_x", "player_o").first() or ()
    return next((each for each in seats if each != player_id), None)


def _are_kept_apart(one: Player, other: Player) -> bool:
    """Return whether a block lies between the people who hold two personas."""

    def blocks(by: Player, blocked: Player) -> Q:
        is_by = Q(by__browser=by.browser) | Q(by=by.holder_id or 0)
        covers = Q(browser=blocked.browser) | Q(blocked__browser=blocked.browser) | Q(blocked=blocked.holder_id or 0)
        return is_by & covers

    return Block.objects.filter(blocks(one, other) | blocks(other, one)).exists()


def _in_the_tournament(room: Room) -> set[int]:
    """Return the ids of the personas whom a running tournament may call to a game at any moment."""
    if room.tournament is None:
        return set()
    table = Table(room.tournament)
    still_in = [entry for pk, entry in table.entries.items() if pk not in table.knocked_out]
    return {entry.player_id for entry in still_in if entry.is_available}


def _stop_asking(members: list[Member]) -> None:
    """End these members' searches, and the challenges from and to them, so that nobody is in two games."""
    Member.objects.filter(pk__in=[member.pk for member in members]).update(seeking_since=None)
    _close(_open_matches_of(members).filter(status=Status.WAITING))


def _close(matches: QuerySet[Match]) -> None:
    for match_id in matches.values_list("pk", flat=True):
        close_match(match_id)


def _start(club: Club, seating: Seating, *, address: str | None) -> Match:
    """Start one game on the club's board."""
    terms = club.terms._replace(games_planned=1)
    return start_match(CLUB, terms, seating, Opening(_first_mover(seating)), address=address, source_key=str(club.pk))


def _first_mover(seating: Seating) -> Mark:
    """Return the mark of whoever moved second when the two last met, or else the host's."""
    other = seating.opponent or seating.invited
    last = challenges.last_match(seating.host, other) if other else None
    if last is None:
        return seating.host_mark
    began = last.player(Mark(last.games.latest("number").first))
    return seating.host_mark.other if began == seating.host else seating.host_mark
