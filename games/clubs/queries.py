"""Who belongs to a club, and what they are doing just now."""

from collections.abc import Collection, Iterable
from datetime import timedelta
from functools import cached_property
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.clubs.models import Club, Host, Member
from games.clubs.refusals import ClubReason
from games.live.presence import Presence
from games.live.topics import digest
from games.models import Game, Kind, Player, Status
from games.models.names import fold
from games.refusals import Refusal
from games.tournaments.models import Phase, Tournament

# A game whose clock has yet to start may have been left, and must not keep its players busy for ever.
LEFT_AFTER = timedelta(minutes=2)

attending = Presence[str]("tictactoe:clubs", setting="CLUB_PRESENCE_SECONDS")
"""By id, the personas that have a page of their club open: its own, or that of one of its games or tournaments."""


class GameOn(NamedTuple):
    """A match that is being played."""

    code: str
    x_id: int
    o_id: int
    x_name: str
    o_name: str


class Room:
    """A club as it is just now. Each part is read when it is first needed, and once."""

    def __init__(self, club: Club) -> None:
        self.club = club

    @cached_property
    def members(self) -> list[Member]:
        return sorted(roster_of(self.club), key=lambda member: fold(member.player.name))

    @cached_property
    def here(self) -> list[Member]:
        able = [member for member in self.members if member.is_taken and not member.player.suspended]
        present = attending.among([str(member.player_id) for member in able])
        return [member for member in able if str(member.player_id) in present]

    @cached_property
    def missing(self) -> list[Member]:
        here = set(self.here)
        return [member for member in self.members if member not in here]

    @cached_property
    def games(self) -> list[GameOn]:
        return games_on([member.player_id for member in self.members])

    @cached_property
    def playing(self) -> set[int]:
        """The ids of the personas in those games."""
        return {player_id for game in self.games for player_id in (game.x_id, game.o_id)}

    @cached_property
    def tournament(self) -> Tournament | None:
        """The one that is under way."""
        return tournaments_of(self.club).exclude(phase=Phase.FINISHED).first()

    @cached_property
    def disputed(self) -> list[Member]:
        return [member for member in self.members if member.is_disputed]

    @cached_property
    def stamp(self) -> str:
        """A text that changes whenever any of this does."""
        taken = [member.pk for member in self.members if member.is_taken]
        event = self.tournament and (self.tournament.pk, self.tournament.could_take_players)
        return digest([self.club.version, taken, [member.pk for member in self.here], self.games, event])


def roster_of(club: Club) -> QuerySet[Member]:
    return club.members.filter(player__kind=Kind.PERSONA).select_related("player")


def listed_member(club: Club, member_id: int | None) -> Member:
    """Return a member who is still on a club's roster, or refuse."""
    member = roster_of(club).filter(pk=member_id or 0).first()
    if member is None:
        raise Refusal(ClubReason.NAME_IS_GONE)
    return member


def club_running(tournament: Tournament) -> Club | None:
    return Club.objects.filter(seasons__events__tournament=tournament).first()


def tournaments_of(club: Club) -> QuerySet[Tournament]:
    return Tournament.objects.filter(club_event__season__club=club)


def games_on(player_ids: Collection[int]) -> list[GameOn]:
    theirs = Q(match__player_x__in=player_ids) | Q(match__player_o__in=player_ids)
    is_lively = Q(deadline__isnull=False) | Q(active_at__gt=timezone.now() - LEFT_AFTER)
    games = Game.objects.filter(theirs, is_lively, match__status=Status.PLAYING).order_by("match")
    seats = ("match__player_x", "match__player_o", "match__player_x__name", "match__player_o__name")
    return list(dict.fromkeys(map(GameOn._make, games.values_list("match__code", *seats))))


def clubs_of(players: Iterable[Player]) -> QuerySet[Club]:
    """Return the clubs that these players host, or have names in."""
    ids = [player.pk for player in players]
    hosted = Host.objects.filter(player__in=ids).values("club")
    joined = Member.objects.filter(player__in=ids).values("club")
    return Club.objects.filter(Q(pk__in=hosted) | Q(pk__in=joined)).order_by("name", "pk")
