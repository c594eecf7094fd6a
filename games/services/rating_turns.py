"""When the ratings need fitting, and whose turn it is. One process fits at a time, under a lease."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from games.database.leases import Lease
from games.models import Ranking, RatedResult, ScoreBook
from games.queries.scores import score_book

LEASE = Lease("rating_due", timedelta(seconds=60))


class Overtaken(Exception):
    """Another process has taken up the ratings."""


def is_due() -> bool:
    """Return whether the ratings are behind, and nobody is working on them."""
    book = score_book()
    has_news = RatedResult.objects.filter(pk__gt=book.rated_through).exists()
    is_new_day = book.rated_on != timezone.now().date() and Ranking.objects.exists()
    return (has_news or is_new_day) and LEASE.due_among(ScoreBook.objects.all()).exists()


def free_lease() -> None:
    """Let a server that is starting take up a fit that its last stop cut short. One that is still at it gives way."""
    ScoreBook.objects.update(rating_due=timezone.now())


@contextmanager
def taking_a_turn(even_if_taken: bool) -> Iterator[QuerySet[ScoreBook]]:
    """Hold the lease. This yields a query that finds the score book for as long as nobody else has taken it."""
    book = ScoreBook.objects.all()
    take = LEASE.renew if even_if_taken else LEASE.take
    with transaction.atomic():
        if not take(book):
            raise Overtaken
        book.update(rating_turn=F("rating_turn") + 1)
        turn = book.filter(rating_turn=book.get().rating_turn)
    try:
        yield turn
    finally:
        turn.update(rating_due=timezone.now())


def renew(turn: QuerySet[ScoreBook]) -> None:
    """Hold the lease for longer, or raise Overtaken."""
    if not LEASE.renew(turn):
        raise Overtaken
