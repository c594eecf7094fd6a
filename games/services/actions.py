from typing import NamedTuple

from games.rules import Cell


class Action(NamedTuple):
    """What a player asks for, and what they were looking at when they asked."""

    name: str
    cell: Cell | None = None
    turn: int = 0
    """The turn token: ties a move or a take-back to one position."""
    game: int = 0
    """The game's number: ties everything else to one game."""
    offer: int = 0
    """The offer's token: ties an answer to one offer."""
