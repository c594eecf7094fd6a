"""What a tournament's pages follow."""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Self

from django.db.models import Q, Sum
from django.urls import reverse
from django.utils.safestring import SafeString

from games.live.topics import Destination, Rendering, Topic, Value, digest
from games.models import Game
from games.tournaments.models import Entry, Pairing, Phase, Tournament
from games.tournaments.presenting.screen import render_screen
from games.tournaments.presenting.standing import render_standing
from games.tournaments.presenting.turning import turns_since
from games.tournaments.queries import absences_of, awaiting_approval, matches_being_played
from games.tournaments.running import subject_of
from games.web.links import SharedLink

# Marks a visit that the player did not make themselves, which says nothing of whether they are back.
AUTOMATIC = "auto"


@dataclass(frozen=True)
class TournamentTopic(Topic):
    """Something that is read from one tournament's row."""

    tournament_id: int

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Value]:
        found = Tournament.objects.in_bulk([topic.tournament_id for topic in topics])
        return {topic: topic.value_of(found[topic.tournament_id]) for topic in topics if topic.tournament_id in found}

    @abstractmethod
    def value_of(self, tournament: Tournament) -> Value:
        """Return how it stands, given its tournament's row."""

    @classmethod
    def following_of(cls, tournament: Tournament) -> SafeString:
        """Return the attributes of an element that shows this row of a tournament."""
        topic = cls(tournament.pk)
        return topic.following(topic.value_of(tournament))


@dataclass(frozen=True)
class TableTopic(TournamentTopic):
    """The results, with the newest round. They come in bursts, so it has no subjects, and waits its turn."""

    kind = "table"
    check_seconds = 1

    def value_of(self, tournament: Tournament) -> Rendering:
        stamp = str(tournament.version)
        following = self.following(Value(stamp))
        return Rendering(stamp, partial(render_standing, tournament, following, self.round_asked))

    @property
    def round_asked(self) -> int:
        return 0


@dataclass(frozen=True)
class RoundTopic(TableTopic):
    """The results, with a round that the viewer chose."""

    kind = "round"

    number: int

    @property
    def round_asked(self) -> int:
        return self.number


@dataclass(frozen=True)
class ScreenTopic(TournamentTopic):
    """The projector: the results, and every move of the games that are being played. It too waits its turn."""

    kind = "screen"
    check_seconds = 0.7

    origin: str
    """That of the link which it shows."""

    def value_of(self, tournament: Tournament) -> Rendering:
        return projected(tournament, self, self.origin)


def projected(tournament: Tournament, topic: Topic, origin: str) -> Rendering:
    """Return a tournament's projector, as the value of a topic. An organiser's own projector can show it too."""
    playing = [pairing.current_match_id for pairing in tournament.pairings.filter(is_over=False)]
    changes = Game.objects.filter(match__in=playing).aggregate(changes=Sum("version"))["changes"]
    turn = turns_since(tournament.finished_at or tournament.timed_since)  # Each round and break begins at the top.
    stamp = f"{tournament.version}.{changes}.{turn}"
    link = SharedLink(origin, tournament.get_absolute_url())
    return Rendering(stamp, partial(render_screen, tournament, topic.following(Value(stamp)), link, turn))


@dataclass(frozen=True)
class PhaseTopic(TournamentTopic):
    """Whatever decides which buttons a host is offered."""

    kind = "phase"
    check_seconds = 2

    def value_of(self, tournament: Tournament) -> Value:
        facts = (
            tournament.phase,
            tournament.is_paused,
            tournament.takes_players,
            tournament.takes_programs,
            tournament.host_id,
            None if tournament.is_live else tournament.round,  # A live event's players are taken to each round.
            awaiting_approval(tournament).count(),
        )
        return Value(" ".join(map(str, facts)))

    def subjects(self) -> Collection[str]:
        return [subject_of(self.tournament_id)]


@dataclass(frozen=True)
class ManageTopic(TournamentTopic):
    """Everything on the host's own page."""

    kind = "manage"
    check_seconds = 1

    def value_of(self, tournament: Tournament) -> Value:
        return Value(str(tournament.version))


@dataclass(frozen=True)
class EntryTopic(Topic):
    """What a player is told of their own place.

    The start of a live event does not change it, and nor do its draws and games, which take the player elsewhere.
    """

    kind = "entry"
    check_seconds = 2

    entry_id: int

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Value]:
        entries = Entry.objects.filter(pk__in=[topic.entry_id for topic in topics])
        columns = ("attendance", "alias", "awaits_approval")
        rows = entries.values_list("pk", "tournament__phase", "tournament__version", *columns)
        in_leagues = matches_being_played(entries.exclude(tournament__round_days=None).values_list("pk", flat=True))
        rulings = _rulings_by_entry([topic.entry_id for topic in topics])
        return {
            cls(pk): Value(digest([facts, phase == Phase.FINISHED and version, in_leagues.get(pk), rulings[pk]]))
            for pk, phase, version, *facts in rows
        }


def _rulings_by_entry(entry_ids: Collection[int]) -> defaultdict[int, list[str]]:
    ruled = Pairing.objects.filter(Q(x__in=entry_ids) | Q(o__in=entry_ids)).exclude(ruling="").order_by("pk")
    rulings = defaultdict(list)
    for x, o, ruling in ruled.values_list("x", "o", "ruling"):
        rulings[x].append(ruling)
        rulings[o].append(ruling)
    return rulings


@dataclass(frozen=True)
class PlaceTopic(Topic):
    """Where one player of a live event should now be: at their match, or else at the table."""

    kind = "place"
    check_seconds = 2

    tournament_id: int
    entry_id: int

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Destination]:
        by_entry = {topic.entry_id: topic for topic in topics}
        playing = matches_being_played(by_entry)
        entries = Entry.objects.filter(pk__in=by_entry).values_list("pk", "tournament__code", "attendance", "player")
        destinations = {}
        for pk, code, attendance, player_id in entries:
            if pk in playing:
                url = reverse("match", args=[playing[pk]])
            else:
                # Another attendance or holder makes it another address, so that the table's page is loaded afresh.
                url = reverse("tournament", args=[code], query={AUTOMATIC: f"{attendance}-{player_id}"})
            destinations[by_entry[pk]] = Destination.at(url)
        return destinations

    def subjects(self) -> Collection[str]:
        return [subject_of(self.tournament_id)]


@dataclass(frozen=True)
class AbsenceTopic(Topic):
    """The tournaments that leave one player out until they come back."""

    kind = "absence"
    check_seconds = 2

    player_id: int

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Value]:
        absences = absences_of([topic.player_id for topic in topics])
        return {topic: cls.value_of(absences[topic.player_id]) for topic in topics}

    @staticmethod
    def value_of(absences: Collection[Entry]) -> Value:
        return Value(digest(sorted(entry.pk for entry in absences)))
