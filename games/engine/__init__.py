"""Computer players, and reviews of finished games. Standard library only."""

from games.engine.families import LEVELS, Appraisal, appraise, choose_cell, choose_move, is_always_held, review_game
from games.engine.findings import Finding, Flaw, Review, Threat

__all__ = [
    "LEVELS",
    "Appraisal",
    "Finding",
    "Flaw",
    "Review",
    "Threat",
    "appraise",
    "choose_cell",
    "choose_move",
    "is_always_held",
    "review_game",
]
