"""Reviews, which are worked out when first asked for, and kept. The table is also the queue."""

from datetime import timedelta

from django.db.models import QuerySet
from django.utils import timezone

from games import database
from games.database.leases import Lease
from games.engine import Review
from games.faults import isolated, log_failure
from games.live import subjects
from games.live.bus import announce
from games.models import Game, GameReview
from games.rules import Position

MOST_WAITING = 100
# Long enough for a busy site, and short enough for the replay that waits.
LOCK_SECONDS = 1
# If its worker dies, a review that was taken up waits this long for another.
LEASE = Lease("due", timedelta(seconds=30))


def ask_for(game_id: int, *, share_of_queue: float = 1) -> GameReview | None:
    """Return the row that has a game's review or will have. None if too many are waiting, or nothing can be saved."""
    if stored := GameReview.objects.filter(game=game_id).first():
        return stored
    if GameReview.objects.filter(due__isnull=False).count() >= share_of_queue * MOST_WAITING:
        return None
    asked = GameReview(game_id=game_id, due=timezone.now())
    try:
        with database.without_waiting_for_the_lock(LOCK_SECONDS):
            GameReview.objects.bulk_create([asked], ignore_conflicts=True)
    except database.OUTAGE_ERRORS as error:
        log_failure("Asking for a review", error)
        return None
    return asked


def claim_next() -> tuple[int, Position] | None:
    """Take up the game that has waited longest, so that no other worker reviews it too."""
    for game_id in LEASE.due_among(GameReview.objects.all()).values_list("pk", flat=True)[:5]:
        if LEASE.take(GameReview.objects.filter(pk=game_id)):
            game = Game.objects.select_related("match").get(pk=game_id)
            with isolated("A review", game.match_id):
                return game_id, game.position
    return None


def renew_claim(game_id: int) -> None:
    LEASE.renew(_unfinished(game_id))


def keep(game_id: int, review: Review | None) -> None:
    """Store a review, or None if it failed. The first to be finished stands, since a second might differ."""
    if _unfinished(game_id).update(due=None, data=review):
        announce(subjects.review(game_id))


def _unfinished(game_id: int) -> QuerySet[GameReview]:
    return GameReview.objects.filter(pk=game_id, due__isnull=False)
