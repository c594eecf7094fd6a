"""Players' names, as sentences and pages show them."""

from collections.abc import Mapping
from functools import lru_cache

from django.utils.html import escape

from games.models import Kind
from games.models.player import shown_name
from games.queries.snapshot import Seat
from games.rules import Mark

Names = Mapping[str, str]
"""HTML, by mark."""


@lru_cache(maxsize=1024)
def names_as_html(x: str, o: str) -> Names:
    return {mark: isolated_name(name) + (f" ({mark})" if x == o else "") for mark, name in ((Mark.X, x), (Mark.O, o))}


def isolated_name(name: str) -> str:
    """Return a name as HTML that cannot reorder the sentence around it, even if it reads right to left."""
    return f"<bdi>{escape(name)}</bdi>"


def needs_tag(seat: Seat | None, opponent: Seat | None) -> bool:
    """Return whether to say what a player is. Two guests, or two personas, are not told apart by a tag."""
    if seat is None or seat.kind == Kind.PERSONA:
        return False
    if seat.kind != Kind.GUEST or opponent is None:
        return True
    return opponent.kind == Kind.MEMBER or seat.name.casefold() == shown_name(Kind.COMPUTER, "").casefold()
