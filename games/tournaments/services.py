"""What players and hosts ask for. Whether they may is for the caller to have checked."""

from collections.abc import Collection, Mapping
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone
from limits import RateLimitItemPerHour

from games.limits import Rate
from games.models import Game, Kind, Match, Player, SingleUseLink, Status, Terms
from games.refusals import Reason, require
from games.services import links, transitions
from games.services.commit import change, touch
from games.services.matches import detach
from games.services.players import computer_player
from games.tournaments import breaks, names, pairings, places, running
from games.tournaments.formats import pairing as draws
from games.tournaments.formats.results import PairingOutcome
from games.tournaments.friendly_names import unused_name
from games.tournaments.models import (
    OUT,
    Attendance,
    EarlyEnd,
    Entry,
    Format,
    Grounds,
    Naming,
    Pairing,
    Phase,
    Tournament,
)
from games.tournaments.queries import Table, entry_in
from games.tournaments.refusals import TournamentReason
from games.tournaments.running import changing
from games.tournaments.source import TOURNAMENT

NEW_TOURNAMENTS = Rate("TOURNAMENTS_PER_HOUR", RateLimitItemPerHour)
LIVE_EXTENSION = timedelta(minutes=1)
LEAGUE_EXTENSION = timedelta(days=1)
ROUNDS_FOR = {
    Format.ROUND_ROBIN: draws.round_robin_rounds,
    Format.SWISS: draws.swiss_rounds,
    Format.KNOCKOUT: draws.knockout_rounds,
}


def create(
    *,
    host: Player,
    name: str,
    format: str,
    terms: Terms,
    round_days: int | None,
    rounds: int | None,
    takes_programs: bool = False,
    naming: str = Naming.OWN,
    has_organiser: bool = False,
    address: str = "",
) -> Tournament:
    """Make a tournament that is open to join. Only a Swiss has a choice of `rounds`."""
    require(not host.suspended, Reason.SUSPENDED)
    require(NEW_TOURNAMENTS.spend(address), TournamentReason.TOO_MANY_TOURNAMENTS)
    rounds = rounds if format == Format.SWISS else None
    choices = {"format": format, "round_days": round_days, "rounds": rounds, "takes_programs": takes_programs}
    choices |= {"naming": naming, "has_organiser": has_organiser}
    return Tournament.objects.create(host=host, name=name, **choices, **terms._asdict())


def join(tournament: Tournament, *, player: Player) -> Entry:
    """Give a player a place. Someone who already has one comes back to it, with the points that they had."""
    require(not player.suspended, Reason.SUSPENDED)
    with changing(tournament.pk) as tournament:
        if entry := entry_in(tournament, player):
            require(entry.attendance != Attendance.REMOVED, TournamentReason.REMOVED)
            if entry.attendance != Attendance.PRESENT:
                entry.attendance = Attendance.PRESENT
                entry.save()
                breaks.stop_waiting_for_returns(tournament)
            return entry
        require(tournament.takes_programs or player.kind != Kind.PROGRAM, TournamentReason.NO_PROGRAMS)
        require_room(tournament)
        # One that they gave up comes back with the name that the host gave it.
        entry = tournament.entries.filter(player=player).last() or Entry(tournament=tournament, player=player)
        entry.attendance = Attendance.PRESENT
        if tournament.naming != Naming.OWN and not entry.alias:
            entry.alias = unused_name(Table(tournament).names.values())
            entry.awaits_approval = tournament.naming == Naming.APPROVED
        entry.save()
        return entry


def enter_all(tournament: Tournament, players: Collection[Player]) -> None:
    """Give places to those of an organiser's players who have none."""
    with changing(tournament.pk) as tournament:
        entered = set(tournament.entries.values_list("player", flat=True))
        new = [Entry(tournament=tournament, player=player) for player in players if player.pk not in entered]
        if new:
            _require_free_places(tournament, len(new))
            Entry.objects.bulk_create(new)


def set_naming(tournament: Tournament, *, naming: str) -> None:
    """Choose how those who join from now on are named."""
    with changing(tournament.pk) as tournament:
        tournament.naming = naming


def add_computer(tournament: Tournament, *, level: str) -> None:
    """Give a level of the computer a place, even if it was removed before."""
    with changing(tournament.pk) as tournament:
        computer = computer_player(level)
        if not tournament.entries.filter(player=computer, attendance=Attendance.PRESENT).exists():
            _require_free_places(tournament)
            tournament.entries.update_or_create(player=computer, defaults={"attendance": Attendance.PRESENT})


def let_programs_join(tournament: Tournament, *, may_join: bool) -> None:
    """Open the tournament to programs, or close it to more of them. Those that have joined stay."""
    with changing(tournament.pk) as tournament:
        tournament.takes_programs = may_join


def set_joining_closed(tournament: Tournament, *, is_closed: bool) -> None:
    """Keep newcomers out, or let them in again. Those who have a place can still come back to it."""
    with changing(tournament.pk) as tournament:
        tournament.is_joining_closed = is_closed


def require_room(tournament: Tournament) -> None:
    """Refuse unless a newcomer could join."""
    _require_free_places(tournament)
    require(tournament.takes_players, TournamentReason.JOINING_CLOSED)


def _require_free_places(tournament: Tournament, count: int = 1) -> None:
    require(tournament.could_take_players, TournamentReason.TOURNAMENT_STARTED)
    taken = tournament.entries.exclude(attendance__in=OUT).count()
    require(taken + count <= tournament.most_players, TournamentReason.TOURNAMENT_FULL)


def leave(entry: Entry) -> None:
    """Leave a player out from the next round on. A pairing that is being played stays on its clock."""
    with changing(entry.tournament_id) as tournament:
        row = tournament.entries.filter(pk=entry.pk).exclude(attendance__in=OUT)
        if tournament.phase == Phase.OPEN and row:
            places.give_up(tournament, entry)
        elif tournament.phase == Phase.RUNNING:
            row.update(attendance=Attendance.LEFT)


def start(tournament: Tournament, *, at_once: bool = False) -> None:
    """Draw the seeds, and begin the countdown to the first round; or, `at_once`, that round itself."""
    with changing(tournament.pk) as tournament:
        if tournament.phase != Phase.OPEN:
            return
        entries = [entry for entry in Table(tournament).entries.values() if entry.is_available]
        require(len(entries) >= 2, TournamentReason.TOO_FEW_PLAYERS)
        for seed, entry in enumerate(running.lots().sample(entries, len(entries)), 1):
            entry.seed = seed
        Entry.objects.bulk_update(entries, ["seed"])
        tournament.rounds = tournament.rounds or ROUNDS_FOR[Format(tournament.format)](len(entries))
        tournament.phase = Phase.RUNNING
        tournament.timed_since = timezone.now()
        countdown = timedelta() if at_once else settings.TOURNAMENT_PACE.first_countdown
        tournament.next_round_at = tournament.timed_since + countdown
        running.move_on(tournament)


def set_paused(tournament: Tournament, *, is_paused: bool) -> None:
    """Pause or resume. In a pause clocks stop and no game starts, and afterwards each turn begins afresh."""
    with changing(tournament.pk) as tournament:
        require(tournament.phase == Phase.RUNNING, TournamentReason.TOURNAMENT_NOT_RUNNING)
        if tournament.is_paused == is_paused:
            return
        now = timezone.now()
        if not is_paused:
            tournament.put_off(now - tournament.timed_since)
        tournament.is_paused = is_paused
        tournament.timed_since = now
        for match_id in _being_played(tournament).order_by("pk").values_list("pk", flat=True):
            change(match_id, transitions.stop_clock if is_paused else transitions.resume_clock)


def extend(tournament: Tournament) -> None:
    """Add to the round's deadline or countdown, and to every clock that is running."""
    with changing(tournament.pk) as tournament:
        require(tournament.phase == Phase.RUNNING, TournamentReason.TOURNAMENT_NOT_RUNNING)
        extra = LIVE_EXTENSION if tournament.is_live else LEAGUE_EXTENSION
        tournament.put_off(extra)
        clocks = Game.objects.filter(match__in=_being_played(tournament), deadline__isnull=False)
        touch(clocks, deadline=F("deadline") + extra)


def finish_early(tournament: Tournament) -> None:
    """End a tournament now. An open pairing goes to whoever is ahead, and without a finished game has no result."""
    with changing(tournament.pk) as tournament:
        if tournament.phase == Phase.FINISHED:
            return
        for fixture in Table(tournament).in_round(tournament.round):
            if not fixture.pairing.is_over:
                score = fixture.score
                is_level = score.games and tournament.format != Format.KNOCKOUT
                outcome = PairingOutcome(
                    score.leader or (PairingOutcome.LEVEL if is_level else PairingOutcome.NEITHER)
                )
                grounds = Grounds.UNPLAYED if outcome is PairingOutcome.NEITHER else Grounds.DEADLINE
                pairings.rule(fixture.pairing, outcome, grounds)
        running.finish(tournament, EarlyEnd.BY_HOST)


def delete(tournament: Tournament) -> None:
    """Delete a tournament that is not running. Its games stay in their players' histories."""
    with transaction.atomic():
        with changing(tournament.pk) as tournament:
            require(tournament.phase != Phase.RUNNING, TournamentReason.STILL_RUNNING)
            played = tournament.pairings
            detach(Match.objects.filter(Q(pk__in=played.values("match")) | Q(pk__in=played.values("playoff"))))
        tournament.delete()


def rename(entry: Entry, *, name: str) -> None:
    rename_all(entry.tournament, {entry.pk: name})


def rename_all(tournament: Tournament, names_by_entry: Mapping[int, str]) -> None:
    """Give places these names. That is also how a name is approved, so a player cannot then change it unseen."""
    with changing(tournament.pk) as tournament:
        for pk, name in names_by_entry.items():
            tournament.entries.filter(pk=pk).update(alias=name, awaits_approval=False)
        names.show_in_matches(Table(tournament))


def remove(entry: Entry) -> None:
    remove_all(entry.tournament, [entry.pk])


def remove_all(tournament: Tournament, entry_ids: Collection[int]) -> None:
    """Put players out. Their results so far stand, and a pairing that they are playing is forfeited."""
    with changing(tournament.pk) as tournament:
        entries = tournament.entries.filter(pk__in=entry_ids)
        entries.exclude(attendance__in=OUT).update(attendance=Attendance.REMOVED)
        pairings.forfeit_open_pairings(*entries)
        running.move_on(tournament)


def give_result(pairing: Pairing, *, outcome: PairingOutcome, was_over: bool) -> None:
    """Rule on a pairing: a walkover, or a correction if it is over. Rounds that were drawn stay as they are."""
    with changing(pairing.tournament_id) as tournament:
        pairing.refresh_from_db()
        require(pairing.x_id and pairing.o_id and outcome, Reason.MALFORMED)
        require(
            outcome is not PairingOutcome.LEVEL or tournament.format != Format.KNOCKOUT,
            TournamentReason.NEEDS_A_WINNER,
        )
        (fixture,) = [each for each in Table(tournament).fixtures if each.pairing == pairing]
        if fixture.result.outcome is outcome:
            return
        require(pairing.is_over == was_over, TournamentReason.PAIRING_MOVED_ON)
        pairings.rule(pairing, outcome, Grounds.CORRECTION if was_over else Grounds.WALKOVER)
        running.move_on(tournament)


def pass_host_role(tournament: Tournament, *, link: SingleUseLink, to: Player) -> None:
    """Spend a link, and make another player the host."""
    with changing(tournament.pk) as tournament:
        links.spend(link)
        tournament.host = to


def _being_played(tournament: Tournament) -> QuerySet[Match]:
    return Match.objects.filter(status=Status.PLAYING, source=TOURNAMENT.name, source_key=tournament.code)
