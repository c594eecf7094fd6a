"""Reviews, which are worked out when first asked for, and kept. The table is also the queue."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from games.engine import Review
from games.faults import isolated
from games.live.bus import announce
from games.models import Game, GameReview
from games.rules import Position

MOST_WAITING = 100
# If its worker dies, a review that was taken up waits this long for another.
LEASE = timedelta(seconds=30)


def topic_of(game_id: int) -> str:
    return f"review:{game_id}"


def ask_for(game: Game) -> GameReview | None:
    """The row that has its review or will have, or None if too many are waiting."""
    stored = GameReview.objects.filter(game=game).first()
    if stored is None and GameReview.objects.filter(due__isnull=False).count() < MOST_WAITING:
        stored = GameReview(game=game, due=timezone.now())
        GameReview.objects.bulk_create([stored], ignore_conflicts=True)
    return stored


def claim_next() -> tuple[int, Position] | None:
    """Take up the game that has waited longest, so that no other worker reviews it too."""
    now = timezone.now()
    # Nothing is due later than a lease from now, unless the system clock has been set back.
    due = GameReview.objects.filter(Q(due__lte=now) | Q(due__gt=now + 2 * LEASE))
    for waiting in due.select_related("game__match").order_by("due")[:5]:
        if due.filter(pk=waiting.pk).update(due=now + LEASE):
            with isolated("A review", waiting.game.match_id):
                return waiting.pk, waiting.game.position
    return None


def renew_claim(game_id: int) -> None:
    _unfinished(game_id).update(due=timezone.now() + LEASE)


def keep(game_id: int, review: Review | None) -> None:
    """None if it failed. The first to be finished stands, since a second might differ."""
    if _unfinished(game_id).update(due=None, data=review):
        announce(topic_of(game_id))


def _unfinished(game_id: int) -> QuerySet[GameReview]:
    return GameReview.objects.filter(pk=game_id, due__isnull=False)
