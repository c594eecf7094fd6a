"""The names by which a change is announced. A topic says which of them it depends on."""

from games.queries.snapshot import Snapshot

CORRECTIONS = "corrections"


def player(player_id: int) -> str:
    """Name a change to any of a player's matches."""
    return f"player {player_id}"


def device(name: str) -> str:
    """Name a change to any match in which a device has been lent a seat."""
    return f"device {name}"


def review(game_id: int) -> str:
    return f"review {game_id}"


def of_match(snapshot: Snapshot) -> list[str]:
    """Return the subjects of every person and device that has a part in a match."""
    people = [player(seat.player_id) for seat in snapshot.people if not seat.level]
    return people + [device(name) for name, _mark in snapshot.match.lent_seats]
