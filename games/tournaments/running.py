"""What a tournament does by itself. Every worker tries, and the tournament's lock makes each step happen once."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from random import Random

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet, Value
from django.db.models.functions import Coalesce, Greatest
from django.utils import timezone
from django.utils.module_loading import import_string

from games import database
from games.faults import log_failure
from games.live.bus import announce
from games.queries.matches import load_snapshots, newest_games
from games.services import downtime
from games.tournaments import breaks, names, pairings
from games.tournaments.formats import pairing as draws
from games.tournaments.models import EarlyEnd, Format, Pairing, Phase, Tournament
from games.tournaments.queries import Table

TICK_SECONDS = 0.5
# A round of days is not put off for a moment's hitch, which would have every one of its pages load again.
LEAST_LOST_FROM_A_DEADLINE = timedelta(seconds=90)
UNSTARTED_LIFE = timedelta(days=30)


@contextmanager
def changing(tournament_id: int) -> Iterator[Tournament]:
    """Lock a tournament, and afterwards save it and tell its pages. Whatever judges one does so within this."""
    with transaction.atomic():
        database.lock_by_name(f"tournament {tournament_id}")
        database.limit_locks()
        tournament = Tournament.objects.select_for_update().get(pk=tournament_id)
        # It goes out at the commit. Being first, it takes a page to its match before that has other news to fetch.
        announce(subject_of(tournament_id))
        yield tournament
        tournament.version += 1
        tournament.save()


def show_afresh(tournaments: QuerySet[Tournament]) -> None:
    """Have these tournaments' pages follow a change that was made outside them."""
    tournaments.update(version=F("version") + 1)


def subject_of(tournament_id: object) -> str:
    return f"tournament {tournament_id}"


def lots() -> Random:
    """Return what a draw takes its chance from."""
    source: type[Random] = import_string(settings.TOURNAMENT_LOTS)
    return source()


def find_due() -> set[int]:
    """Return the ids of the tournaments that have something to do."""
    running = Tournament.objects.filter(phase=Phase.RUNNING, is_paused=False)
    if not running.exists():
        return set()
    now = downtime.moment_to_judge_by()
    if now is None:
        return set()
    playing = Pairing.objects.filter(is_over=False, tournament__in=running)
    ended = newest_games().filter(
        match__in=playing.values(current=Coalesce("playoff", "match")),
        finished_at__lte=now - settings.TOURNAMENT_PACE.after_a_game,
    )
    is_due = Q(next_round_at__lte=now) | Q(deadline__lte=now) | Q(code__in=ended.values("match__source_key"))
    return set(running.filter(is_due).values_list("pk", flat=True))


def give_back_downtime(down_at: datetime, up_at: datetime) -> None:
    """Put off every running tournament's deadline or countdown by as much of this time as it was running for."""
    running = Tournament.objects.filter(phase=Phase.RUNNING, is_paused=False, timed_since__lt=up_at)
    lost = Value(up_at) - Greatest("timed_since", Value(down_at))
    running.exclude(next_round_at=None).update(next_round_at=F("next_round_at") + lost, version=F("version") + 1)
    if up_at - down_at > LEAST_LOST_FROM_A_DEADLINE:
        running.exclude(deadline=None).update(deadline=F("deadline") + lost, version=F("version") + 1)


@database.waiting_up_to(database.ANSWER_SECONDS)
def advance_or_log(tournament_id: int) -> None:
    try:
        advance(tournament_id)
    except Exception as error:
        log_failure(f"Advancing tournament {tournament_id}", error)  # It is still due, so it is tried again.


def advance(tournament_id: int) -> None:
    """Read the results, and start whatever is due. It is harmless to call when nothing is."""
    with changing(tournament_id) as tournament:
        if tournament.phase != Phase.RUNNING or tournament.is_paused:
            return
        _follow_pairings(tournament)
        move_on(tournament)


def _follow_pairings(tournament: Tournament) -> None:
    now = timezone.now()
    still_open = tournament.pairings.filter(is_over=False).select_related("x__player", "o__player")
    by_match = {pairing.current_match_id: pairing for pairing in still_open}
    is_overdue = tournament.deadline and tournament.deadline <= now
    games = newest_games().filter(match__in=by_match)
    if not is_overdue:
        games = games.filter(finished_at__lte=now - settings.TOURNAMENT_PACE.after_a_game)
    snapshots = load_snapshots(list(games.values_list("match", flat=True)))
    for snapshot in sorted(snapshots, key=lambda each: each.match.id):
        step = pairings.settle_at_deadline if is_overdue and not snapshot.was_left else pairings.follow
        step(tournament, by_match[snapshot.match.id], snapshot)


def move_on(tournament: Tournament) -> None:
    """Start the countdown, then the next round, or else end the tournament, once a round has nothing left to play."""
    if tournament.phase != Phase.RUNNING or tournament.pairings.filter(is_over=False).exists():
        return
    now = timezone.now()
    table = Table(tournament)
    tournament.deadline = None
    if tournament.round == tournament.rounds:
        finish(tournament)
    elif tournament.next_round_at is None:
        tournament.timed_since = now
        tournament.next_round_at = now + breaks.before_next_round(table)
    elif tournament.next_round_at <= now and not tournament.is_paused:
        # Someone may have left during the countdown.
        time_for_returns = tournament.timed_since + breaks.time_to_return(tournament)
        if now < time_for_returns and breaks.is_held_up_by_absences(table):
            tournament.next_round_at = time_for_returns
        else:
            _start_round(table)


def _start_round(table: Table) -> None:
    tournament = table.tournament
    entries = table.entries
    pairs = _draw(table)
    if pairs is None:
        return
    tournament.round += 1
    tournament.next_round_at = None
    tournament.timed_since = timezone.now()
    if tournament.round_days:
        tournament.deadline = tournament.timed_since + timedelta(days=tournament.round_days)
    new = [
        Pairing(
            tournament=tournament, round=tournament.round, place=place, x=entries.get(x or 0), o=entries.get(o or 0)
        )
        for place, (x, o) in enumerate(pairs)
    ]
    for pairing in new:
        pairings.begin(tournament, pairing, crowd=len(entries))
    Pairing.objects.bulk_create(new)
    names.show_in_matches(table)
    move_on(tournament)  # In case none of them is to be played.


def _draw(table: Table) -> list[draws.Pair] | None:
    """Return the next round's pairs. If none can be drawn, end the tournament and return None."""
    tournament = table.tournament
    entries = table.entries.values()
    seeded = [entry.pk for entry in sorted(entries, key=lambda entry: entry.seed or 0) if entry.seed]
    if tournament.format == Format.ROUND_ROBIN:
        return draws.round_robin(seeded, tournament.round + 1)
    if tournament.format == Format.KNOCKOUT:
        return draws.knockout(seeded, [fixture.result for fixture in table.in_round(tournament.round)])
    available = [entry.pk for entry in entries if entry.is_available]
    rounds_left = (tournament.rounds or 0) - tournament.round
    pairs = draws.swiss(available, table.results, lots(), rounds_left) if len(available) > 1 else None
    if pairs is None:
        finish(tournament, EarlyEnd.NO_NEW_OPPONENTS if len(available) > 1 else EarlyEnd.TOO_FEW)
    return pairs


def finish(tournament: Tournament, early_end: str = "") -> None:
    tournament.phase = Phase.FINISHED
    tournament.early_end = early_end
    tournament.finished_at = timezone.now()
    tournament.next_round_at = None
    tournament.deadline = None
    tournament.is_paused = False


def clear_unstarted() -> None:
    """Delete old tournaments that never had a round."""
    old = Tournament.objects.filter(round=0, created_at__lt=timezone.now() - UNSTARTED_LIFE)
    old.exclude(phase=Phase.RUNNING).delete()
