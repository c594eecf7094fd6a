class IllegalMove(ValueError):
    """A move that the rules forbid. The board it was tried on is unchanged."""


class OffBoard(IllegalMove):
    """The row or the column is not on the board."""


class CellTaken(IllegalMove):
    """The cell already holds a mark."""


class WrongBoard(IllegalMove):
    """In Ultimate, the cell is not in a small board that may be played in now."""


class GameOver(IllegalMove):
    """The game has already been won or tied."""
