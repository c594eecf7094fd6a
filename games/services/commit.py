"""How every match changes: judge a snapshot, update its game if the version still holds, publish."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import connection, transaction
from django.db.models import F, Q, QuerySet
from django.utils import timezone

from games import database
from games.faults import log_failure
from games.live.bus import publish_on_commit
from games.live.messages import MatchChanged, MatchesTouched
from games.models import Match
from games.models.game import GameQuerySet
from games.models.match import UNFINISHED
from games.queries.matches import load_snapshot, newest_games
from games.queries.snapshot import GameState, Snapshot
from games.refusals import Reason, Refusal
from games.services import game_rows
from games.services.transitions import NO_OFFER

MAX_ATTEMPTS = 25
# How long after its last action a finished match may still be on someone's screen.
STILL_SHOWN = timedelta(hours=12)

Decision = Callable[[Snapshot], Snapshot]
"""Returns the match as it should become, or raises a Refusal. It may be asked more than once."""

FurtherWrites = Callable[[Snapshot], object]


def change(
    match_id: int, decide: Decision, *, cached: Snapshot | None = None, write_more: FurtherWrites | None = None
) -> Snapshot:
    """Apply a decision to a match, and return the result. Returning the snapshot itself changes nothing.

    `cached` saves a read when it is current, and is harmless when it is not.
    `write_more` is called in the same transaction, once this change has won any race.
    """
    for _ in range(MAX_ATTEMPTS):
        is_fresh = cached is None
        before = cached or load_snapshot(match_id)
        cached = None
        try:
            decided = decide(before)
        except Refusal:
            if is_fresh:
                raise
            continue
        if decided is before:
            if is_fresh:
                return before
            continue
        with saving():
            if after := _store(before, decided.with_game(version=before.version + 1), write_more):
                publish_on_commit(MatchChanged(after))
                return after
    raise Refusal(Reason.BUSY)


@contextmanager
def saving() -> Iterator[None]:
    """Open a transaction for one change or, in the order of their matches' ids, for several.

    Even one statement needs it: a frozen PostgreSQL would commit a bare UPDATE when it wakes, long after its
    sender was told of a failure. This way only a commit that goes unanswered is in doubt, and that is said.
    """
    if connection.in_atomic_block:
        yield
        return
    is_committing = False
    try:
        with transaction.atomic():
            database.limit_locks()
            yield
            is_committing = True
    except database.OUTAGE_ERRORS as error:
        if is_committing and connection.vendor == "postgresql":
            log_failure("Confirming an action", error)
            raise Refusal(Reason.UNCONFIRMED) from error
        raise


@transaction.atomic
def touch(games: GameQuerySet, **columns: Any) -> None:
    """Give the newest games of any number of matches a new version, in one quick statement.

    Open pages then read their match again, and whatever was judged on the old version is judged again. So a
    transaction that changes what a snapshot shows, such as a player's name, begins with this.
    """
    database.limit_locks()
    in_order = games.order_by("match_id").select_for_update(of=["self"])
    if match_ids := list(in_order.values_list("match_id", flat=True)):
        games.update(version=F("version") + 1, **columns)
        publish_on_commit(MatchesTouched(match_ids))


def touch_matches(matches: QuerySet[Match]) -> None:
    """Let open pages follow a change made outside their match, such as to a player."""
    touch(newest_games().filter(still_shown(), match__in=matches))


def still_shown() -> Q:
    """Select the newest games that may be on someone's screen."""
    return Q(match__status__in=UNFINISHED) | Q(active_at__gt=timezone.now() - STILL_SHOWN)


def insert_game(snapshot: Snapshot) -> Snapshot:
    """Store a snapshot's game as a new row, and return the snapshot with that row's id."""
    now = timezone.now()
    columns = snapshot.game._asdict() | _computer_columns(snapshot)
    del columns["id"]
    columns |= {"match_id": snapshot.match.id, "started_at": now, "active_at": now}
    if snapshot.wants_alerts:
        columns["alert_due"] = now
    return snapshot.with_game(id=game_rows.insert(columns))


def _store(before: Snapshot, after: Snapshot, write_more: FurtherWrites | None) -> Snapshot | None:
    """Write the difference, or return None if another change came first."""
    if write_more is None:
        return _store_difference(before, after)
    # A savepoint, because the further writes may yet refuse.
    with transaction.atomic():
        if not _store_difference(before, after):
            return None
        write_more(after)
        return load_snapshot(after.match.id)


def _store_difference(before: Snapshot, after: Snapshot) -> Snapshot | None:
    is_next_game = after.game.number != before.game.number
    if is_next_game:
        columns = {"version": after.version, **NO_OFFER}
    else:
        columns = _changed_columns(before, after)
    if not game_rows.update(before.game.id, before.version, columns):
        return None
    if is_next_game:
        after = insert_game(after)
    if (match := after.match) != before.match:
        Match.objects.filter(pk=match.id).update(
            status=match.status,
            ended_by=match.ended_by,
            is_clock_stopped=match.is_clock_stopped,
            ends_after_game=match.ends_after_game,
            lent_seats=dict(match.lent_seats),
            moved_to=match.moved_to,
            ruling=match.ruling,
        )
    return after


def _changed_columns(before: Snapshot, after: Snapshot) -> dict[str, Any]:
    columns = {
        name: new for name, old, new in zip(GameState._fields, before.game, after.game, strict=True) if new != old
    }
    columns["active_at"] = timezone.now()
    if after.game.ending and not before.game.ending:
        columns["finished_at"] = columns["active_at"]
    if "turn_token" in columns or "ending" in columns or after.match.is_clock_stopped != before.match.is_clock_stopped:
        columns |= _computer_columns(after)
    if after.wants_alerts:
        columns["alert_due"] = columns["active_at"]
    return columns


def _computer_columns(after: Snapshot) -> dict[str, Any]:
    if not after.has_computer:
        return {}
    return {"computer_due": timezone.now() if after.is_computers_turn else None}
