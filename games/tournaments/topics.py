"""What a tournament's pages follow."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Self

from django.db.models import Sum
from django.urls import reverse
from django.utils.html import format_html

from games.live.topics import Destination, Topic, Value
from games.models import Game
from games.queries.scores import score_book
from games.tournaments.models import Entry, Phase, Tournament
from games.tournaments.queries import matches_being_played
from games.tournaments.running import subject_of

# Marks a visit that the player did not make themselves, which says nothing of whether they are back.
AUTOMATIC = "auto"


@dataclass(frozen=True)
class TournamentTopic(Topic):
    """Something that is read from one tournament's row."""

    tournament_id: int

    @classmethod
    def _with_tournaments(cls, topics: Collection[Self]) -> list[tuple[Self, Tournament]]:
        found = Tournament.objects.in_bulk([topic.tournament_id for topic in topics])
        return [(topic, found[topic.tournament_id]) for topic in topics if topic.tournament_id in found]


@dataclass(frozen=True)
class TableTopic(TournamentTopic):
    """The results. They come in bursts, and everyone fetches each change, so it has no subjects and waits its turn."""

    kind = "table"
    check_seconds = 1

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Value]:
        corrections = score_book().corrections
        return {topic: Value(f"{each.version}.{corrections}") for topic, each in cls._with_tournaments(topics)}


@dataclass(frozen=True)
class BoardsTopic(TournamentTopic):
    """The results, and every move of the games that are being played. Like the table, it waits its turn."""

    kind = "boards"
    check_seconds = 0.7

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Value]:
        corrections = score_book().corrections
        values = {}
        for topic, tournament in cls._with_tournaments(topics):
            playing = [pairing.current_match_id for pairing in tournament.pairings.filter(is_over=False)]
            changes = Game.objects.filter(match__in=playing).aggregate(changes=Sum("version"))["changes"]
            values[topic] = Value(f"{tournament.version}.{corrections}.{changes}")
        return values


@dataclass(frozen=True)
class PhaseTopic(TournamentTopic):
    """Whatever decides which buttons a visitor is offered."""

    kind = "phase"
    check_seconds = 2

    @classmethod
    def read_all(cls, topics: Collection[Self]) -> Mapping[Self, Value]:
        return {topic: cls._value_of(tournament) for topic, tournament in cls._with_tournaments(topics)}

    @staticmethod
    def _value_of(tournament: Tournament) -> Value:
        facts = (
            tournament.phase,
            tournament.is_paused,
            tournament.takes_players,
            tournament.takes_programs,
            tournament.host_id,
            None if tournament.is_live else tournament.round,  # A live event's players are taken to each round.
        )
        return Value(" ".join(map(str, facts)))

    def subjects(self) -> Collection[str]:
        return [subject_of(self.tournament_id)]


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


def following_place(tournament: Tournament, entry: Entry | None) -> str:
    """Return an element that takes a player of a live event to their next game, or back to the table."""
    if entry is None or not tournament.is_live or tournament.phase == Phase.FINISHED:
        return ""
    return format_html("<span {} hidden></span>", PlaceTopic(tournament.pk, entry.pk).following())
