from functools import cache

from games.engine.noughts import BITS, CELLS_IN, FULL, HAS_LINE
from games.engine.solved.distances import merit, one_move_earlier
from games.rules import Cell, Position


def distances(position: Position) -> dict[Cell, int]:
    mine, theirs = (
        sum(BITS[3 * row + column] for row, column in position.board.cells(mark))
        for mark in (position.turn, position.turn.other)
    )
    return {(row, column): _after(mine | BITS[3 * row + column], theirs) for row, column in position.legal_moves}


@cache
def _after(mine: int, theirs: int) -> int:
    """Return the distance of the move that left these marks."""
    if HAS_LINE[mine]:
        return -1
    replies = [_after(theirs | BITS[cell], mine) for cell in CELLS_IN[FULL & ~(mine | theirs)]]
    return one_move_earlier(max(replies, key=merit, default=0))
