"""A tournament as it stands, read whole."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import timedelta
from functools import cached_property, lru_cache, reduce
from typing import Any, NamedTuple

from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games.database.prepared import prepared
from games.models import Game, Player
from games.models.game import NO_RESULT
from games.models.names import MAX_ALIAS_LENGTH, fold, told_apart
from games.models.ruling import TimeUsed
from games.rules import Mark, Score
from games.tournaments.formats import standings
from games.tournaments.formats.results import PairingOutcome, Result
from games.tournaments.formats.standings import TableRow
from games.tournaments.models import OUT, Attendance, Entry, Format, Grounds, Pairing, Phase, Tournament

# For how long a finished tournament stays on its host's home page.
RECENTLY = timedelta(days=14)


class PlayedGame(NamedTuple):
    code: str
    number: int
    winner: str
    ending: str
    voided: bool
    time_lead: int
    time_total: int


class Fixture(NamedTuple):
    """A pairing with its games."""

    pairing: Pairing
    games: list[PlayedGame]
    result: Result

    @property
    def score(self) -> Score:
        return score_of(self.games)

    @property
    def time_used(self) -> TimeUsed:
        return _time_used_in(self.games)

    @property
    def is_decided(self) -> bool:
        """Whether it is over, and was not called off."""
        return self.pairing.is_over and self.pairing.grounds != Grounds.UNPLAYED

    @property
    def is_decided_on_time(self) -> bool:
        return not (self.pairing.ruling or self.score.leader) and self.result.winner is not None


def score_of(games: Iterable[PlayedGame]) -> Score:
    winners = Counter(game.winner for game in games if not game.voided and game.ending not in NO_RESULT)
    return Score(winners[Mark.X], winners[Mark.O], winners[""])


def _time_used_in(games: Iterable[PlayedGame]) -> TimeUsed:
    # The last game of each match has that match's times.
    by_match = {game.code: TimeUsed.of(lead=game.time_lead, total=game.time_total) for game in games}
    return reduce(TimeUsed.plus, by_match.values(), TimeUsed())


def _outcome(pairing: Pairing, games: list[PlayedGame], *, needs_a_winner: bool) -> PairingOutcome:
    if pairing.ruling or not pairing.is_over:
        return PairingOutcome(pairing.ruling)
    if leader := score_of(games).leader:
        return PairingOutcome(leader)
    if not score_of(games).games:
        return PairingOutcome.NEITHER
    return PairingOutcome(_time_used_in(games).quicker) if needs_a_winner else PairingOutcome.LEVEL


class Table:
    """A tournament's entries, pairings and standings. Each part is read when it is first needed, and once."""

    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament

    @cached_property
    def entries(self) -> dict[int, Entry]:
        """In the order of joining."""
        return self.tournament.entries.select_related("player").order_by("pk").in_bulk()

    @cached_property
    def names(self) -> dict[int, str]:
        """Of equal names with equal tags, the later get a number, as does a place that was given up."""
        names = {}
        taken: dict[str, set[str]] = defaultdict(set)
        for pk, entry in sorted(self.entries.items(), key=lambda item: item[1].attendance == Attendance.GIVEN_UP):
            names[pk] = told_apart(str(entry), taken[entry.tag], MAX_ALIAS_LENGTH)
            taken[entry.tag].add(fold(names[pk]))
        return names

    @cached_property
    def tags(self) -> dict[int, str]:
        return {pk: entry.tag for pk, entry in self.entries.items() if entry.tag}

    def label(self, entry_id: int | None) -> str:
        """Return a name with its tag, for plain text."""
        name = self.names.get(entry_id or 0, "")
        tag = self.tags.get(entry_id or 0)
        return f"{name} ({tag})" if tag else name

    @cached_property
    def fixtures(self) -> list[Fixture]:
        pairings = self.tournament.pairings.order_by("round", "place")
        by_match = defaultdict(list)
        theirs = Q(match__in=pairings.values("match")) | Q(match__in=pairings.values("playoff"))
        columns = ("match", "match__code", *PlayedGame._fields[1:])
        for match_id, *game in Game.objects.filter(theirs).order_by("number").values_list(*columns):
            by_match[match_id].append(PlayedGame(*game))
        fixtures = []
        for pairing in pairings:
            games = by_match[pairing.match_id] + by_match[pairing.playoff_id]
            outcome = _outcome(pairing, games, needs_a_winner=self.tournament.format == Format.KNOCKOUT)
            fixtures.append(Fixture(pairing, games, Result(pairing.round, pairing.x_id, pairing.o_id, outcome)))
        return fixtures

    @cached_property
    def results(self) -> list[Result]:
        return [fixture.result for fixture in self.fixtures]

    @cached_property
    def standings(self) -> list[TableRow]:
        """The table's rows: those with a rank, then those who have no result, and last those who were removed."""
        have_played = {player for result in self.results for player in result.players}
        listed = [pk for pk, entry in self.entries.items() if pk in have_played or not entry.is_out]
        removed = [pk for pk in listed if self.entries[pk].attendance in OUT]
        ranked = [pk for pk in listed if pk in self._have_a_result and pk not in removed]
        waiting = [pk for pk in listed if pk not in self._have_a_result and pk not in removed]
        unranked = [*self._in_order(waiting), *self._in_order(removed)]
        return self._in_order(ranked) + [row._replace(rank=None) for row in unranked]

    @cached_property
    def knocked_out(self) -> set[int]:
        if self.tournament.format != Format.KNOCKOUT:
            return set()
        last = {player: result for result in self.results for player in result.players}
        return {player for player, result in last.items() if result.outcome and result.winner != player}

    @cached_property
    def lacks_a_champion(self) -> bool:
        """Whether it is a knockout that has finished, though nobody won its final."""
        if self.tournament.format != Format.KNOCKOUT or self.tournament.phase != Phase.FINISHED:
            return False
        return not any(final.result.winner for final in self.in_round(self.tournament.rounds or 0))

    @cached_property
    def _have_a_result(self) -> set[int]:
        """The entries that can be ranked. A bye counts once its whole round is decided, or it would lead alone."""
        undecided = {fixture.pairing.round for fixture in self.fixtures if not fixture.is_decided}
        results = [fixture.result for fixture in self.fixtures if fixture.is_decided]
        counted = [result for result in results if result.o or (result.winner and result.round not in undecided)]
        return {player for result in counted for player in result.players}

    def _in_order(self, players: list[int]) -> list[TableRow]:
        if not players:
            return []  # As two of the three groups mostly are, and tie-breaks read every result.
        if self.tournament.format != Format.KNOCKOUT:
            tie_break = standings.buchholz if self.tournament.format == Format.SWISS else standings.sonneborn_berger
            return standings.by_points(players, self.results, tie_break)
        rows = standings.by_round_reached(players, self.results)
        return [row._replace(rank=2) if row.rank == 1 and self.lacks_a_champion else row for row in rows]

    def in_round(self, number: int) -> list[Fixture]:
        return [fixture for fixture in self.fixtures if fixture.pairing.round == number]


class Placing(NamedTuple):
    rank: int | None
    points: float


@lru_cache(maxsize=256)
def placings_at(code: str, version: int) -> dict[int, Placing]:
    """Return how each player of a tournament stands, by player id. `version` is only for the cache."""
    table = Table(Tournament.objects.get(code=code))
    rows = [(table.entries[row.player], row) for row in reversed(table.standings)]  # A place that was given up loses.
    return {entry.player_id: Placing(row.rank, row.points) for entry, row in rows}


def entries_of(player_ids: Collection[int]) -> QuerySet[Entry]:
    return Entry.objects.filter(player__in=player_ids).exclude(attendance=Attendance.GIVEN_UP)


@prepared
def current_entries(player_ids: list[int]) -> QuerySet[Entry]:
    """Return these players' places in the tournaments that have not finished, the newest first."""
    unfinished = entries_of(player_ids).exclude(tournament__phase=Phase.FINISHED)
    return unfinished.select_related("tournament").order_by("-pk")


@prepared
def tournaments_with_code(code: str) -> QuerySet[Tournament]:
    return Tournament.objects.filter(code=code)


def absences_of(player_ids: Collection[int]) -> defaultdict[int, list[Entry]]:
    """Return, for each of these players, the places that they must come back to."""
    absent = entries_of(player_ids).filter(attendance=Attendance.ABSENT, tournament__phase=Phase.RUNNING)
    absences = defaultdict(list)
    for entry in absent.select_related("tournament"):
        if entry.must_come_back:
            absences[entry.player_id].append(entry)
    return absences


def awaiting_approval(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.filter(awaits_approval=True).exclude(attendance__in=OUT)


def entry_in(tournament: Tournament, player: Player | None) -> Entry | None:
    return _entries_in.first(tournament.pk, [player.pk]) if player else None


def entries_in(tournament: Tournament, players: Iterable[Player]) -> list[Entry]:
    return _entries_in(tournament.pk, [player.pk for player in players])


@prepared
def _entries_in(tournament_id: int, player_ids: list[int]) -> QuerySet[Entry]:
    return entries_of(player_ids).filter(tournament=tournament_id).order_by("pk")


def tournaments_entered_by(players: Iterable[Player]) -> list[int]:
    """Return the ids of the tournaments that have any entry of these players', in the order for locking them."""
    return sorted(set(Entry.objects.filter(player__in=players).values_list("tournament", flat=True)))


def current_tournaments_of(player_ids: Collection[int]) -> QuerySet[Tournament]:
    """Return the unfinished tournaments that these players play in or host, and those that they hosted of late."""
    hosted = Q(host__in=player_ids)
    unfinished = (_entered_by(player_ids) | hosted) & ~Q(phase=Phase.FINISHED)
    recent = hosted & Q(finished_at__gt=timezone.now() - RECENTLY, has_organiser=False)
    return Tournament.objects.filter(unfinished | recent).order_by(F("finished_at").desc(nulls_first=True), "-pk")


def past_tournaments_of(player: Player, *, with_hosted: bool) -> QuerySet[Tournament]:
    """Return the finished tournaments that a player played in. An organiser's are on its own pages instead."""
    played = _entered_by([player.pk]) & Q(round__gt=0)
    theirs = played | Q(host=player) if with_hosted else played
    return Tournament.objects.filter(theirs, phase=Phase.FINISHED, has_organiser=False).order_by("-finished_at")


def _entered_by(player_ids: Collection[int]) -> Q:
    return Q(pk__in=entries_of(player_ids).exclude(attendance=Attendance.REMOVED).values("tournament"))


def matches_being_played(entry_ids: Iterable[int]) -> dict[int, str]:
    """Return the code of the match that each of these entries is playing, if any."""
    rows = _open_pairings(list(entry_ids))
    return {entry: playoff or code for *entries, code, playoff in rows for entry in entries}


@prepared
def _open_pairings(entry_ids: list[int]) -> QuerySet[Pairing, Any]:
    theirs = Pairing.objects.filter(Q(x__in=entry_ids) | Q(o__in=entry_ids), is_over=False)
    return theirs.values_list("x", "o", "match__code", "playoff__code")
