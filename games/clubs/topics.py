"""What a club's pages follow. Those that anyone may see go by its code, so that a new link ends them."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import timedelta
from functools import partial
from typing import Self

from django.db.models import Q
from django.utils import timezone
from django.utils.safestring import SafeString

from games.clubs import presenting, tables
from games.clubs.models import Club, Member
from games.clubs.queries import Room, attending, games_on, tournaments_of
from games.clubs.services.changing import subject_of
from games.live.topics import Destination, Rendering, Topic, Value, digest
from games.models import Kind
from games.tournaments.presenting.turning import turns_since
from games.tournaments.topics import projected
from games.web.links import SharedLink

PODIUM_ON_SHOW = timedelta(minutes=2)


@dataclass(frozen=True)
class ClubTopic(Topic):
    """Something that is read from one club. People come in bursts, so it has no subjects, and waits its turn."""

    code: str

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Value]:
        found = Club.objects.in_bulk([topic.code for topic in topics], field_name="code")
        return {topic: topic.value_of(found[topic.code]) for topic in topics if topic.code in found}

    @abstractmethod
    def value_of(self, club: Club) -> Value:
        """Return how it stands, given its club's row."""


@dataclass(frozen=True)
class RoomTopic(ClubTopic):
    """Whose names are taken, who is here, and what is being played."""

    kind = "club-room"
    check_seconds = 1

    def value_of(self, club: Club) -> Rendering:
        room = Room(club)
        stamp = room.stamp
        return Rendering(stamp, partial(presenting.render_room, room, self.following(Value(stamp))))


@dataclass(frozen=True)
class TablesTopic(ClubTopic):
    """A season's ladder, points and events."""

    kind = "club-tables"
    check_seconds = 2

    number: int = 0
    """The season's. With 0 it is whichever is running."""

    def value_of(self, club: Club) -> Rendering:
        season = club.seasons.get(number=self.number) if self.number else club.seasons.latest()
        stamp = tables.stamp_of(season)
        following = self.following(Value(stamp))
        return Rendering(stamp, partial(presenting.render_tables, season, stamp, following, number=self.number))


@dataclass(frozen=True)
class ClubScreenTopic(ClubTopic):
    """The projector. It shows a tournament while there is one, and for a while its podium."""

    kind = "club-screen"
    check_seconds = 1

    origin: str
    """That of the link which it shows."""

    def value_of(self, club: Club) -> Rendering:
        is_on_show = Q(finished_at=None) | Q(finished_at__gt=timezone.now() - PODIUM_ON_SHOW)
        if tournament := tournaments_of(club).filter(is_on_show).last():
            return projected(tournament, self, self.origin)
        room = Room(club)
        season = club.seasons.latest()
        of_tables = tables.stamp_of(season)
        turn = turns_since(season.began_at)
        stamp = f"{room.stamp}.{of_tables}.{turn}"
        link = SharedLink(self.origin, club.get_absolute_url())
        following = self.following(Value(stamp))
        return Rendering(stamp, partial(presenting.render_screen, room, season, of_tables, following, link, turn))


@dataclass(frozen=True)
class RosterTopic(ClubTopic):
    """What only hosts are shown of the members, which each fetches for themselves."""

    kind = "club-roster"
    check_seconds = 1

    def value_of(self, club: Club) -> Value:
        return Value(Room(club).stamp)


@dataclass(frozen=True)
class NameTopic(Topic):
    """Something about a name, for as long as it stays with whoever has it now."""

    club_id: int
    member_id: int
    holding: str

    @classmethod
    def of(cls, member: Member) -> Self:
        return cls(member.club_id, member.pk, digest([member.player.browser, member.player.holder_id]))

    @classmethod
    def still_held(cls, topics: Collection[Self]) -> dict[Self, Member]:
        members = Member.objects.filter(pk__in=[topic.member_id for topic in topics], player__kind=Kind.PERSONA)
        held = {cls.of(member): member for member in members.select_related("player", "club")}
        return {topic: held[topic] for topic in topics if topic in held}

    def subjects(self) -> Collection[str]:
        return [subject_of(self.club_id)]


@dataclass(frozen=True)
class CallTopic(NameTopic):
    """Where the club last sent a member. Whoever follows this is here, whether by a socket or by asking again."""

    kind = "club-call"
    check_seconds = 4

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Value]:
        held = cls.still_held(topics)
        attending.renew([str(member.player_id) for member in held.values()])
        return {topic: cls.value_of(member) for topic, member in held.items()}

    @classmethod
    def attend(cls, member: Member) -> SafeString:
        """Note that a member is here, and return the attributes of the element by which their page follows this."""
        attending.renew([str(member.player_id)])
        return cls.of(member).following(cls.value_of(member))

    @staticmethod
    def value_of(member: Member) -> Value:
        return Destination.at(member.called_to) if member.called_to else Value("uncalled")


@dataclass(frozen=True)
class OwnNameTopic(NameTopic):
    """What a member is told of themselves, on the club's page."""

    kind = "club-name"
    check_seconds = 2

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Value]:
        held = cls.still_held(topics)
        games = games_on([member.player_id for member in held.values()])
        playing = {player_id: game.code for game in games for player_id in (game.x_id, game.o_id)}
        # Where half of a table is hidden, members are told their own places.
        hiding = {member.club for member in held.values() if member.club.hides_lower_half}
        seasons = {club: tables.stamp_of(club.seasons.latest()) for club in hiding}

        def facts(member: Member) -> list[object]:
            own = [member.player.name, member.seeking_since, playing.get(member.player_id)]
            return [*own, member.club.shares_devices, seasons.get(member.club)]

        return {topic: Value(digest(facts(member))) for topic, member in held.items()}
