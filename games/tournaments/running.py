"""What a tournament does by itself. Every worker tries, and the tournament's lock makes each step happen once."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from random import Random
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.module_loading import import_string

from games import database
from games.faults import log_failure
from games.live import presence
from games.live.bus import announce
from games.queries.matches import load_snapshots, newest_games
from games.rules import Mark
from games.tournaments import pairings
from games.tournaments.formats import pairing as draws
from games.tournaments.models import EarlyEnd, Format, Grounds, Pairing, Phase, Tournament
from games.tournaments.queries import Table

TICK_SECONDS = 0.5
WATCH_A_ROUND, WATCH_A_BREAK = timedelta(seconds=30), timedelta(seconds=2)
MISSED_WATCHES = 3
UNSTARTED_LIFE = timedelta(days=30)


@contextmanager
def changing(tournament_id: int) -> Iterator[Tournament]:
    """Every change to a tournament is made within this, which saves it and tells its pages."""
    with transaction.atomic():
        database.take_turns(f"tournament {tournament_id}")
        database.limit_locks()
        tournament = Tournament.objects.select_for_update().get(pk=tournament_id)
        yield tournament
        tournament.version += 1
        tournament.save()
        announce(subject_of(tournament_id))


def subject_of(tournament_id: object) -> str:
    return f"tournament {tournament_id}"


def lots() -> Random:
    """Return what a draw takes its chance from."""
    source: type[Random] = import_string(settings.TOURNAMENT_LOTS)
    return source()


def find_due() -> set[int]:
    """The tournaments that have something to do. On the way it notes who has turned up."""
    now, running = timezone.now(), Tournament.objects.filter(phase=Phase.RUNNING, is_paused=False)
    if not running.exists():
        return set()
    _give_back_lost_time(running, "deadline", WATCH_A_ROUND)
    _give_back_lost_time(running, "next_round_at", WATCH_A_BREAK)
    playing = Pairing.objects.filter(is_over=False, tournament__in=running).annotate(
        current=Coalesce("playoff", "match")
    )
    _note_arrivals(playing)
    seen_by = now - settings.TOURNAMENT_PACE.after_a_game
    ended = newest_games().filter(match__in=playing.values("current"), finished_at__lte=seen_by)
    is_due = Q(next_round_at__lte=now) | Q(deadline__lte=now) | Q(code__in=ended.values("match__event"))
    return set(running.filter(is_due).values_list("pk", flat=True))


def _give_back_lost_time(running: QuerySet[Tournament], column: str, watch_every: timedelta) -> None:
    """Put a moment off by any time for which the site was down, or the tournament paused."""
    now = timezone.now()
    watched = running.filter(watched_at__lt=now - watch_every).exclude(**{column: None})
    for pk, watched_at in watched.values_list("pk", "watched_at"):
        gap = now - watched_at
        later = {column: F(column) + gap, "version": F("version") + 1} if gap > MISSED_WATCHES * watch_every else {}
        Tournament.objects.filter(pk=pk, watched_at=watched_at).update(watched_at=now, **later)


def _note_arrivals(playing: QuerySet[Any]) -> None:
    for mark, column in ((Mark.X, "x_came"), (Mark.O, "o_came")):
        awaited = playing.filter(**{column: False}).values_list("match", flat=True)
        if came := presence.seated.among([(match_id, mark) for match_id in awaited]):
            Pairing.objects.filter(match__in=[match_id for match_id, _ in came]).update(**{column: True})


@database.patience(database.ANSWER_SECONDS)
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
    wanted = games if is_overdue else games.filter(finished_at__lte=now - settings.TOURNAMENT_PACE.after_a_game)
    for snapshot in sorted(
        load_snapshots(list(wanted.values_list("match", flat=True))), key=lambda each: each.match.id
    ):
        step = pairings.settle_at_deadline if is_overdue and not snapshot.was_left else pairings.follow
        step(tournament, by_match[snapshot.match.id], snapshot)


def move_on(tournament: Tournament) -> None:
    """Once a round has no pairing left to play: the countdown, and then the next round. Or the end."""
    if tournament.phase != Phase.RUNNING or tournament.pairings.filter(is_over=False).exists():
        return
    now, table = timezone.now(), Table(tournament)
    tournament.deadline = None
    if tournament.round == tournament.rounds:
        finish(tournament)
    elif tournament.next_round_at is None:
        tournament.watched_at = now
        tournament.next_round_at = now + _break_before_next_round(table)
    elif tournament.next_round_at <= now and not tournament.is_paused:
        _start_round(table)


def _break_before_next_round(table: Table) -> timedelta:
    tournament, entries = table.tournament, [entry for entry in table.entries.values() if not entry.is_out]
    available = sum(entry.is_available for entry in entries)
    played = [fixture.pairing for fixture in table.in_round(tournament.round) if fixture.games]
    if not played:
        return timedelta()  # It was all walkovers, so there is nothing to rest from.
    if not tournament.is_live:
        has_new_absentees = any(pairing.grounds == Grounds.FORFEIT for pairing in played) and available < len(entries)
        waits = has_new_absentees and tournament.format != Format.KNOCKOUT
        return settings.TOURNAMENT_PACE.to_return_to_a_league if waits else timedelta()
    is_deserted = available < 2 <= len(entries) - available and tournament.format != Format.KNOCKOUT
    return settings.TOURNAMENT_PACE.to_return if is_deserted else settings.TOURNAMENT_PACE.countdown


def _start_round(table: Table) -> None:
    tournament, entries = table.tournament, table.entries
    if (pairs := _draw(table)) is None:
        return
    tournament.round, tournament.next_round_at, tournament.watched_at = tournament.round + 1, None, timezone.now()
    if tournament.round_days:
        tournament.deadline = timezone.now() + timedelta(days=tournament.round_days)
    new = [
        Pairing(
            tournament=tournament, round=tournament.round, place=place, x=entries.get(x or 0), o=entries.get(o or 0)
        )
        for place, (x, o) in enumerate(pairs)
    ]
    for pairing in new:
        pairings.begin(tournament, pairing, crowd=len(entries))
    Pairing.objects.bulk_create(new)
    move_on(tournament)  # In case none of them is to be played.


def _draw(table: Table) -> list[draws.Pair] | None:
    """None if the tournament has had to end instead."""
    tournament, entries = table.tournament, table.entries.values()
    seeded = [entry.pk for entry in sorted(entries, key=lambda entry: entry.seed or 0) if entry.seed]
    if tournament.format == Format.ROUND_ROBIN:
        return draws.round_robin(seeded, tournament.round + 1)
    if tournament.format == Format.KNOCKOUT:
        return draws.knockout(seeded, [fixture.result for fixture in table.in_round(tournament.round)])
    available = [entry.pk for entry in entries if entry.is_available]
    pairs = draws.swiss(available, table.results, lots()) if len(available) > 1 else None
    if pairs is None:
        finish(tournament, EarlyEnd.NO_NEW_OPPONENTS if len(available) > 1 else EarlyEnd.TOO_FEW)
    return pairs


def finish(tournament: Tournament, early_end: str = "") -> None:
    tournament.phase, tournament.early_end, tournament.finished_at = Phase.FINISHED, early_end, timezone.now()
    tournament.next_round_at, tournament.deadline, tournament.is_paused = None, None, False


def clear_unstarted() -> None:
    Tournament.objects.filter(round=0, created_at__lt=timezone.now() - UNSTARTED_LIFE).exclude(
        phase=Phase.RUNNING
    ).delete()
