"""How every match changes: judge a snapshot, update its game if the version still holds, publish."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from django.db import transaction
from django.utils import timezone

from games.models import Game, Match
from games.queries.matches import load_snapshot
from games.queries.snapshot import GameState, Snapshot
from games.realtime.publishing import match_group, publisher
from games.services.refusals import Reason, Refusal

MAX_ATTEMPTS = 25

Decision = Callable[[Snapshot], Snapshot]
"""Returns the match as it should become, or raises a Refusal. It may be asked more than once."""


def change(
    match_id: int,
    decide: Decision,
    *,
    known: Snapshot | None = None,
    also: Callable[[Snapshot], object] | None = None,
) -> Snapshot:
    """Apply a decision to a match, and return the result. Returning the snapshot itself changes nothing.

    `known` saves a read when it is current, and is harmless when it is not.
    `also` makes further writes, in the same transaction, once this change has won any race.
    """
    for _ in range(MAX_ATTEMPTS):
        before, is_fresh = (known, False) if known else (load_snapshot(match_id), True)
        known = None
        try:
            decided = decide(before)
        except Refusal:
            if is_fresh:
                raise
            continue
        if decided is before:
            if is_fresh:
                return before
        elif after := _store(before, decided.with_game(version=before.version + 1), also):
            transaction.on_commit(partial(_publish, after), robust=True)
            return after
    raise Refusal(Reason.BUSY)


@transaction.atomic
def change_together(decisions: Sequence[tuple[Snapshot, Snapshot]]) -> list[Snapshot | None]:
    """Store many matches, each given as it was and as it should become, in a few statements.

    Gives None, writing nothing, for one that has moved on since, stays the same, or changes more than its game.
    """
    # Locked in order, so that workers cannot deadlock.
    rows = Game.objects.filter(pk__in=[before.game.id for before, _ in decisions]).order_by("pk").select_for_update()
    versions = dict(rows.values_list("pk", "version"))
    results: list[Snapshot | None] = []
    by_columns: dict[tuple[str, ...], list[Game]] = defaultdict(list)
    for before, decided in decisions:
        if decided is before or not _is_one_row(before, decided) or versions.get(before.game.id) != before.version:
            results.append(None)
            continue
        after = decided.with_game(version=before.version + 1)
        versions[after.game.id] = after.version
        columns = _changed_columns(before, after)
        by_columns[tuple(columns)].append(Game(match_id=after.match.id, **after.game._asdict() | columns))
        transaction.on_commit(partial(_publish, after), robust=True)
        results.append(after)
    for names, games in by_columns.items():
        # Every row exists, so this only updates. bulk_update would cost more than a statement for each.
        Game.objects.bulk_create(games, update_conflicts=True, unique_fields=["pk"], update_fields=names)
    return results


def touch(match_id: int, also: Callable[[Snapshot], object] | None = None) -> Snapshot:
    """Give a match a new version, so that open pages follow a change made outside its newest game."""
    return change(match_id, lambda snapshot: snapshot.with_game(), also=also)


def _store(before: Snapshot, after: Snapshot, also: Callable[[Snapshot], object] | None) -> Snapshot | None:
    """Write the difference, or return None if another change came first."""
    row = Game.objects.filter(pk=before.game.id, version=before.version)
    if _is_one_row(before, after) and not also:
        return after if row.update(**_changed_columns(before, after)) else None

    with transaction.atomic():
        if after.game.number != before.game.number:
            if not row.update(version=after.version, offer_kind="", offer_by="", offer_token=0):
                return None
            columns = after.game._asdict() | _computer_columns(after) | {"id": None}
            after = after.with_game(id=Game.objects.create(match_id=after.match.id, **columns).pk)
        elif not row.update(**_changed_columns(before, after)):
            return None
        if after.match.status != before.match.status:
            Match.objects.filter(pk=after.match.id).update(status=after.match.status)
        if also:
            also(after)
            return load_snapshot(after.match.id)
        return after


def _is_one_row(before: Snapshot, after: Snapshot) -> bool:
    return after.match == before.match and after.game.number == before.game.number


def _changed_columns(before: Snapshot, after: Snapshot) -> dict[str, Any]:
    columns = {
        name: new for name, old, new in zip(GameState._fields, before.game, after.game, strict=True) if new != old
    }
    if len(columns) > 1 or after.match != before.match:
        columns["active_at"] = timezone.now()
    if after.game.ending and not before.game.ending:
        columns["finished_at"] = columns["active_at"]
    if "turn_token" in columns or "ending" in columns:
        columns |= _computer_columns(after)
    return columns


def _computer_columns(after: Snapshot) -> dict[str, Any]:
    if after.computer is None:
        return {}
    return {"computer_due": timezone.now() if after.is_computers_turn else None}


def _publish(snapshot: Snapshot) -> None:
    publisher.publish(match_group(snapshot.match.id), {"type": "match.changed", "snapshot": snapshot.to_data()})
