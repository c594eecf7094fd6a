"""Takes any free cell. Copy this file, and make `makemove` cleverer."""

import random

from games import classic


class Player(classic.Player):
    def makemove(self, board: classic.Board) -> bool:
        free = board.free_cells()
        if not free:
            return False
        row, column = random.choice(free)
        board.setval(row, column, self.playernum)
        return True
