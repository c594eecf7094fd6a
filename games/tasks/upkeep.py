"""Clearing what nobody will come back for. Any number of workers may do it at once."""

from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import IntegrityError
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games import database
from games.faults import isolated
from games.models import Kind, Match, Player, SeatLink, Status
from games.queries.matches import newest_games
from games.queries.snapshot import Snapshot
from games.services import transitions
from games.services.commit import change

INVITATION_LIFE = timedelta(days=7)
IDLE_MATCH_LIFE = timedelta(days=30)
UNPLAYED_GUEST_LIFE = timedelta(days=30)
# Small deletions keep the write lock short, so that moves go on meanwhile.
BATCH = 200


@database.patience(60)
def run_upkeep() -> None:
    now = timezone.now()
    _delete(Session.objects.filter(expire_date__lt=now))
    _delete(SeatLink.objects.filter(expires_at__lt=now))

    _close(Status.PLAYING, idle_for=IDLE_MATCH_LIFE)
    # Cancelling first settles any race with a friend who joins at this moment.
    _close(Status.WAITING, idle_for=INVITATION_LIFE)
    _delete(Match.objects.filter(status=Status.CANCELLED, created_at__lt=now - INVITATION_LIFE))

    unplayed = Player.objects.filter(
        *(~Exists(Match.objects.filter(**{role: OuterRef("pk")})) for role in ("player_x", "player_o", "creator")),
        kind=Kind.GUEST,
        suspended=False,
        created_at__lt=now - UNPLAYED_GUEST_LIFE,
    )
    # If one of them has just sat down to play, the next round will take the rest.
    with suppress(IntegrityError):
        _delete(unplayed)


def _delete(rows: QuerySet[Any]) -> None:
    while batch := list(rows.values_list("pk", flat=True)[:BATCH]):
        rows.filter(pk__in=batch).delete()


def _close(status: Status, *, idle_for: timedelta) -> None:
    idle = newest_games().filter(match__status=status, active_at__lt=timezone.now() - idle_for)
    for match_id, version in idle.values_list("match_id", "version"):

        def close_if_still_idle(snapshot: Snapshot, version: int = version) -> Snapshot:
            return transitions.close_match(snapshot) if snapshot.version == version else snapshot

        with isolated("Upkeep", match_id):
            change(match_id, close_if_still_idle)
