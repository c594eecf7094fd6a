"""A mutable board for searching, which counts each side's marks in every stretch where a line could be made.

Cells are numbers, `row * size + column`, and the sides are 0 and 1. The names come from five in a row, and
hold for any length: a *four* lacks one mark, and a *fork* is a move that makes two fours at once.
"""

from collections import defaultdict
from functools import lru_cache

from games.rules import Board, Mark
from games.rules.board import stretches

ME = 0
THEM = 1


@lru_cache(maxsize=16)
def _geometry(size: int, win_length: int) -> tuple[list[tuple[int, ...]], list[list[int]]]:
    """Return the cells of each stretch, and the stretches through each cell."""
    cells_of = [tuple(row * size + column for row, column in stretch) for stretch in stretches(size, win_length)]
    through: list[list[int]] = [[] for _ in range(size * size)]
    for stretch, cells in enumerate(cells_of):
        for cell in cells:
            through[cell].append(stretch)
    return cells_of, through


class CountedBoard:
    def __init__(self, board: Board, mark: Mark) -> None:
        """Count the marks of a board, which stays as it was given. `mark` becomes side ME."""
        self.board = board
        self.mark = mark
        self.size = board.size
        self.length = board.win_length
        self.cells_of, self.through = _geometry(self.size, self.length)
        self.is_free = [True] * self.size**2
        self.counts = [[0] * len(self.cells_of) for _ in (ME, THEM)]
        # open[side][n] holds the stretches with n of that side's marks and none of the other's, for n ≥ 1.
        self.open: list[list[set[int]]] = [[set() for _ in range(self.length + 1)] for _ in (ME, THEM)]
        self.history: list[tuple[int, int]] = []
        # What an open stretch is worth, by its count. Each of a line's last four marks makes it six times as much.
        self.worth = [0, *(n + 6 ** max(0, n - self.length + 4) for n in range(1, self.length + 1))]
        for side, owner in ((ME, mark), (THEM, mark.other)):
            for row, column in board.cells(owner):
                self.place(row * self.size + column, side)

    def place(self, cell: int, side: int) -> None:
        self.is_free[cell] = False
        self.history.append((cell, side))
        own = self.counts[side]
        other = self.counts[1 - side]
        own_open = self.open[side]
        other_open = self.open[1 - side]
        for stretch in self.through[cell]:
            count = own[stretch]
            own[stretch] = count + 1
            if not other[stretch]:
                if count:
                    own_open[count].remove(stretch)
                own_open[count + 1].add(stretch)
            elif not count:
                other_open[other[stretch]].remove(stretch)

    def undo(self) -> None:
        cell, side = self.history.pop()
        self.is_free[cell] = True
        own = self.counts[side]
        other = self.counts[1 - side]
        own_open = self.open[side]
        other_open = self.open[1 - side]
        for stretch in self.through[cell]:
            count = own[stretch] = own[stretch] - 1
            if not other[stretch]:
                own_open[count + 1].remove(stretch)
                if count:
                    own_open[count].add(stretch)
            elif not count:
                other_open[other[stretch]].add(stretch)

    def rewind(self, marks: int) -> None:
        """Undo until only `marks` marks are left, as after a search that ran out of time."""
        while len(self.history) > marks:
            self.undo()

    def free_cells(self) -> list[int]:
        return [cell for cell, free in enumerate(self.is_free) if free]

    def winning_cells(self, side: int) -> set[int]:
        fours = self.open[side][self.length - 1]
        is_free = self.is_free
        return {cell for stretch in fours for cell in self.cells_of[stretch] if is_free[cell]}

    def fours(self, side: int) -> dict[int, set[int]]:
        """Return each move that makes a four, with the cells that would then win. Two or more make it a fork."""
        moves: dict[int, set[int]] = defaultdict(set)
        is_free = self.is_free
        for stretch in self.open[side][self.length - 2]:
            one, other = [cell for cell in self.cells_of[stretch] if is_free[cell]]
            moves[one].add(other)
            moves[other].add(one)
        return moves

    def fork_stoppers(self, side: int) -> set[int] | None:
        """Return the cells that would stop every fork open to `side`, or None if it has no fork."""
        stoppers = None
        for cell, wins in self.fours(side).items():
            if len(wins) > 1:
                these = {cell, *wins} if len(wins) == 2 else {cell}
                stoppers = these if stoppers is None else stoppers & these
        return stoppers

    def values(self, side: int, *, least: int = 1) -> dict[int, int]:
        """Return what each cell builds for `side` and blocks for the other, in stretches of `least` marks or more."""
        values: dict[int, int] = defaultdict(int)
        is_free = self.is_free
        cells_of = self.cells_of
        worth = self.worth
        for count in range(least, self.length):
            gain = worth[count + 1] - worth[count]
            for stretches_held, value in (
                (self.open[side][count], gain),
                (self.open[1 - side][count], gain * 3 // 4),
            ):
                for stretch in stretches_held:
                    for cell in cells_of[stretch]:
                        if is_free[cell]:
                            values[cell] += value
        return values

    def advantage(self, side: int) -> int:
        """Return how good the position is for `side`, which is to move and so gets more out of its stretches."""
        own = self.open[side]
        other = self.open[1 - side]
        total = 0
        for count in range(1, self.length):
            total += self.worth[count] * (5 * len(own[count]) - 4 * len(other[count]))
        return total
