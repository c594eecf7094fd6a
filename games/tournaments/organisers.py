"""A feature that runs tournaments for people of its own. It enters them itself, so their tournament has no way in."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from games.tournaments.models import Tournament


class Organiser(NamedTuple):
    host_ids: Collection[int]
    """The players who may manage the tournament, in place of its one host."""
    url: str
    """Where it is run again."""
    hides_lower_half: bool


finders: list[Callable[[Tournament], Organiser | None]] = []
"""A feature adds its own."""


def organiser_of(tournament: Tournament) -> Organiser | None:
    if not tournament.has_organiser:
        return None
    return next(filter(None, (find(tournament) for find in finders)), None)


def hides_lower_half(tournament: Tournament) -> bool:
    organiser = organiser_of(tournament)
    return organiser is not None and organiser.hides_lower_half
