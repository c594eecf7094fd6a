"""Computer players, and reviews of finished games. Standard library only."""

from games.engine.levels import LEVELS, choose_cell, choose_move
from games.engine.review import Finding, Flaw, Review, review_game

__all__ = ["LEVELS", "Finding", "Flaw", "Review", "choose_cell", "choose_move", "review_game"]
