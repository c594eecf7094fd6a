"""Wins if it can, blocks if it must, and otherwise takes any free cell."""

import random

from games import classic


class Player(classic.Player):
    def makemove(self, board: classic.Board) -> bool:
        free = board.free_cells()
        if not free:
            return False
        wins = winning_cells(board, self.playernum)
        blocks = winning_cells(board, 3 - self.playernum)
        row, column = random.choice(wins or blocks or free)
        board.setval(row, column, self.playernum)
        return True


def winning_cells(board: classic.Board, playernum: int) -> list[tuple[int, int]]:
    cells = []
    for row, column in board.free_cells():
        trial = board.copy()
        trial.setval(row, column, playernum)
        if Player(playernum).has_won(trial):
            cells.append((row, column))
    return cells
