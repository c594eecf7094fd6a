"""Looks at every way that the game could go, so it never loses. Only 3×3 is small enough for that."""

from games import classic

known: dict[tuple[str, int], int] = {}


class Player(classic.Player):
    def makemove(self, board: classic.Board) -> bool:
        free = board.free_cells()
        if not free:
            return False
        row, column = max(free, key=lambda cell: score(board, cell, self.playernum))
        board.setval(row, column, self.playernum)
        return True


def score(board: classic.Board, cell: tuple[int, int], playernum: int) -> int:
    """1 if taking the cell wins, 0 if it ties, and -1 if it loses, when both play their best."""
    after = board.copy()
    after.setval(*cell, playernum)
    key = (str(after), playernum)
    if key not in known:
        if Player(playernum).has_won(after):
            known[key] = 1
        else:
            known[key] = -max((score(after, reply, 3 - playernum) for reply in after.free_cells()), default=0)
    return known[key]
