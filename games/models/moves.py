from functools import lru_cache

from games.models.terms import Terms
from games.rules import Mark, Position
from games.rules.notation import decode_moves


@lru_cache(maxsize=512)
def read_position(terms: Terms, first: str, moves: str) -> Position:
    """Rebuild a game from the moves that its row stores."""
    return Position.restore(terms.size, terms.win_length, Mark(first), decode_moves(moves), terms.variant)
