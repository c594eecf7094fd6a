"""The topic that tells a waiting program when its state has changed."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

from django.db.models import Max

from games.live import subjects
from games.live.presence import SeatId
from games.live.topics import Topic, Value
from games.models import Match, Player
from games.queries.matches import newest_games
from games.rules import Mark
from games.tournaments.models import Entry


@dataclass(frozen=True)
class Cursor(Value):
    """How far a program's state has come. The API gives its stamp out as `cursor`."""

    seat: SeatId | None
    """In its newest match."""


@dataclass(frozen=True)
class ProgramTopic(Topic):
    """One program's newest match, and its place in a tournament."""

    kind = "program"
    check_seconds = 2

    player_id: int

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Cursor]:
        player_ids = [topic.player_id for topic in topics]
        seats = _newest_seats(player_ids)
        games = newest_games().filter(match__in=[match_id for match_id, _ in seats.values()])
        versions = dict(games.values_list("match", "version"))
        columns = ("player", "attendance", "tournament__phase", "tournament__round")
        entries = Entry.objects.filter(player__in=player_ids).values_list(*columns)
        places = {player_id: place for player_id, *place in entries}
        cursors = {}
        for topic in topics:
            seat = seats.get(topic.player_id)
            match_id, mark = seat or (0, "")
            facts = [match_id, mark, versions.get(match_id, 0), *places.get(topic.player_id, ())]
            cursors[topic] = Cursor("-".join(map(str, facts)), seat)
        return cursors

    def subjects(self) -> Collection[str]:
        return [subjects.player(self.player_id)]


def cursor_of(player: Player) -> Cursor:
    topic = ProgramTopic(player.pk)
    return ProgramTopic.read_all([topic])[topic]


def _newest_seats(player_ids: Collection[int]) -> dict[int, SeatId]:
    """Return each player's seat in their newest match, if they have one."""
    seats: dict[int, SeatId] = {}
    for mark, column in ((Mark.X, "player_x"), (Mark.O, "player_o")):
        newest = Match.objects.filter(**{f"{column}__in": player_ids}).values_list(column).annotate(Max("pk"))
        for player_id, match_id in newest:
            if player_id not in seats or match_id > seats[player_id][0]:
                seats[player_id] = (match_id, mark)
    return seats
