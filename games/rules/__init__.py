"""The rules of tic-tac-toe on any board from 3×3 to 19×19, and of its variants. Standard library only."""

from games.rules.board import MAX_SIZE, MIN_SIZE, Board, Cell
from games.rules.errors import CellTaken, GameOver, IllegalMove, OffBoard, WrongBoard
from games.rules.mark import Mark
from games.rules.position import Position
from games.rules.series import MAX_GAMES, Score
from games.rules.variants import VARIANTS

__all__ = [
    "MAX_GAMES",
    "MAX_SIZE",
    "MIN_SIZE",
    "VARIANTS",
    "Board",
    "Cell",
    "CellTaken",
    "GameOver",
    "IllegalMove",
    "Mark",
    "OffBoard",
    "Position",
    "Score",
    "WrongBoard",
]
