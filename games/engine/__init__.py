"""Computer players, and reviews of finished games. Standard library only."""

from games.engine.families import LEVELS, choose_cell, choose_move, review_game
from games.engine.findings import Finding, Flaw, Review, Threat

__all__ = ["LEVELS", "Finding", "Flaw", "Review", "Threat", "choose_cell", "choose_move", "review_game"]
