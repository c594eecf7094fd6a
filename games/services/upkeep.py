"""Clearing what nobody will come back for. Any number of workers may do it at once."""

from datetime import timedelta

from django.core.management import call_command
from django.db import IntegrityError
from django.db.models import Exists, OuterRef
from django.utils import timezone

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


def run_upkeep() -> None:
    now = timezone.now()
    call_command("clearsessions")
    SeatLink.objects.filter(expires_at__lt=now).delete()

    _close(Status.PLAYING, idle_for=IDLE_MATCH_LIFE)
    # Cancelling first settles any race with a friend who joins at this moment.
    _close(Status.WAITING, idle_for=INVITATION_LIFE)
    cancelled = Match.objects.filter(status=Status.CANCELLED, created_at__lt=now - INVITATION_LIFE)
    while batch := list(cancelled.values_list("pk", flat=True)[:BATCH]):
        Match.objects.filter(pk__in=batch).delete()

    unplayed = Player.objects.filter(
        *(~Exists(Match.objects.filter(**{role: OuterRef("pk")})) for role in ("player_x", "player_o", "creator")),
        kind=Kind.GUEST,
        suspended=False,
        created_at__lt=now - UNPLAYED_GUEST_LIFE,
    )
    try:
        while batch := list(unplayed.values_list("pk", flat=True)[:BATCH]):
            unplayed.filter(pk__in=batch).delete()
    except IntegrityError:
        pass  # One of them has just sat down to play. The next round will take the rest.


def _close(status: Status, *, idle_for: timedelta) -> None:
    idle = newest_games().filter(match__status=status, active_at__lt=timezone.now() - idle_for)
    for match_id, version in idle.values_list("match_id", "version"):

        def close_if_still_idle(snapshot: Snapshot, version: int = version) -> Snapshot:
            return transitions.close_match(snapshot) if snapshot.version == version else snapshot

        change(match_id, close_if_still_idle)
