"""Personas: names that a feature gives out, which play in its matches and nowhere else.

A browser holds one, or a member does wherever they sign in. Holding it gives its seats, and nothing more.
"""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import QuerySet

from games.live.bus import close_sockets_of
from games.models import Kind, Player
from games.models.player import new_browser_name
from games.services import seats


def create_all(names: Iterable[str]) -> list[Player]:
    """Make personas that nobody holds."""
    return Player.objects.bulk_create(Player(name=name, kind=Kind.PERSONA, is_forgotten=True) for name in names)


def give_to_browser(persona: Player, browser: str) -> None:
    """Move a persona to a browser, from any other. A member who holds it still does."""
    _move(persona, browser=browser, is_forgotten=False)


def take_from_browser(persona: Player) -> None:
    _move(persona, browser=new_browser_name(), is_forgotten=True)


def give_to_member(persona: Player, member: Player | None) -> None:
    """Have a member hold a persona, and no browser. With None, nobody does."""
    _move(persona, browser=new_browser_name(), is_forgotten=True, holder=member)


def release_for_good(personas: QuerySet[Player]) -> None:
    """Take personas that are about to be erased from whoever holds them. Their matches are about to end."""
    personas.update(browser=new_browser_name(), is_forgotten=True, holder=None)


def socket_key(persona_id: int) -> str:
    """Return the key by which the sockets that play a persona are closed."""
    return f"persona {persona_id}"


@transaction.atomic
def _move(persona: Player, **columns: object) -> None:
    """Change who holds a persona. Whoever had it loses its open sockets, and the seats that they lent."""
    Player.objects.filter(pk=persona.pk).update(**columns)
    persona.refresh_from_db()
    seats.take_every_seat_back(persona)
    transaction.on_commit(lambda: close_sockets_of(socket_key(persona.pk)), robust=True)
