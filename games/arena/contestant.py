from typing import Protocol

from games.rules import Board, Cell, Mark


class Forfeit(Exception):
    """A player did something that loses it the game. The message tells its author what."""


class Contestant(Protocol):
    """Anything that can be asked for a move."""

    def begin(self, board: Board, mark: Mark) -> None:
        """Get ready for a new game on such a board, or raise Forfeit."""

    def move(self, board: Board) -> Cell:
        """Return a free cell, or raise Forfeit."""

    def close(self) -> None:
        """Leave nothing running. Another game may still begin."""
