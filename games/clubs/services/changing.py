"""One change to a club at a time. Its lock comes before a tournament's, and that before a game's."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import F, QuerySet

from games import database
from games.clubs.models import Club
from games.clubs.refusals import ClubReason
from games.live.bus import announce
from games.refusals import Refusal


@contextmanager
def changing(club_id: int) -> Iterator[Club]:
    """Lock a club, and afterwards save it and tell its pages."""
    with transaction.atomic():
        database.limit_locks()
        club = Club.objects.select_for_update().filter(pk=club_id).first()
        if club is None:
            raise Refusal(ClubReason.NOT_IN_THE_CLUB)
        announce(subject_of(club_id))
        yield club
        club.version += 1
        club.save()


def show_afresh(clubs: QuerySet[Club]) -> None:
    """Have these clubs' pages follow a change that was made outside them."""
    clubs.update(version=F("version") + 1)


def subject_of(club_id: int) -> str:
    return f"club {club_id}"
