from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from games.rules.errors import CellTaken, OffBoard
from games.rules.mark import Mark

MIN_SIZE = 3
MAX_SIZE = 19
DIRECTIONS = ((0, 1), (1, 0), (1, 1), (1, -1))

Cell = tuple[int, int]
"""A row and a column, counted from zero."""

Line = tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class Board:
    """An immutable square grid of marks. It knows lines, and nothing of turns."""

    grid: tuple[tuple[Mark | None, ...], ...]
    win_length: int

    @classmethod
    def empty(cls, size: int = 3, win_length: int | None = None) -> "Board":
        """Raise ValueError unless 3 ≤ `win_length` ≤ `size` ≤ 19."""
        if win_length is None:
            win_length = size
        if not MIN_SIZE <= size <= MAX_SIZE:
            raise ValueError(f"The size must be from {MIN_SIZE} to {MAX_SIZE}, not {size}.")
        if not MIN_SIZE <= win_length <= size:
            raise ValueError(f"The win length must be from {MIN_SIZE} to the size, {size}, not {win_length}.")
        return cls(((None,) * size,) * size, win_length)

    def __str__(self) -> str:
        rule = "\n" + "+".join(["---"] * self.size) + "\n"
        return rule.join("|".join(f" {mark or ' '} " for mark in row) for row in self.grid)

    @property
    def size(self) -> int:
        return len(self.grid)

    @property
    def is_full(self) -> bool:
        return all(None not in row for row in self.grid)

    def contains(self, row: int, column: int) -> bool:
        size = len(self.grid)
        return 0 <= row < size and 0 <= column < size

    def at(self, row: int, column: int) -> Mark | None:
        if not self.contains(row, column):
            raise OffBoard(f"({row}, {column}) is off the {self.size}×{self.size} board.")
        return self.grid[row][column]

    def cells(self, mark: Mark | None) -> Iterator[Cell]:
        """Return the cells that hold `mark`, row by row; the free ones for None."""
        for row, marks in enumerate(self.grid):
            for column, held in enumerate(marks):
                if held is mark:
                    yield row, column

    def differences(self, other: "Board") -> Iterator[Cell]:
        """Return the cells that hold something else on another board of this size."""
        for row, (ours, theirs) in enumerate(zip(self.grid, other.grid, strict=True)):
            if ours != theirs:
                yield from ((row, column) for column, held in enumerate(ours) if held is not theirs[column])

    def place(self, row: int, column: int, mark: Mark) -> "Board":
        """Return the board with one more mark, or raise OffBoard or CellTaken."""
        if self.at(row, column) is not None:
            raise CellTaken(f"({row}, {column}) is taken.")
        marks = self.grid[row]
        changed = (*marks[:column], mark, *marks[column + 1 :])
        return Board((*self.grid[:row], changed, *self.grid[row + 1 :]), self.win_length)

    def filled(self, marks: Iterable[tuple[Cell, Mark | None]]) -> "Board":
        """Return the board with many marks written at once, unchecked."""
        grid = [list(row) for row in self.grid]
        for (row, column), mark in marks:
            grid[row][column] = mark
        return Board(tuple(map(tuple, grid)), self.win_length)

    def lines_through(self, row: int, column: int) -> tuple[Line, ...]:
        """Return every unbroken run of `win_length` or more equal marks through a cell, end to end."""
        mark = self.at(row, column)
        if mark is None:
            return ()
        lines = []
        for down, across in DIRECTIONS:
            behind = self._reach(row, column, -down, -across)
            ahead = self._reach(row, column, down, across)
            if behind + 1 + ahead >= self.win_length:
                lines.append(tuple((row + i * down, column + i * across) for i in range(-behind, ahead + 1)))
        return tuple(lines)

    def has_line(self, mark: Mark) -> bool:
        return any(self.lines_through(*cell) for cell in self.cells(mark))

    def has_room_for_line(self, mark: Mark) -> bool:
        """Return whether any stretch of `win_length` cells is still free of the other mark."""
        blocked = set(self.cells(mark.other))
        return any(blocked.isdisjoint(stretch) for stretch in stretches(self.size, self.win_length))

    def _reach(self, row: int, column: int, down: int, across: int) -> int:
        """Return how many equal marks follow this one in a direction."""
        mark, count = self.grid[row][column], 0
        while self.contains(row := row + down, column := column + across) and self.grid[row][column] is mark:
            count += 1
        return count


@lru_cache(maxsize=16)
def stretches(size: int, win_length: int) -> tuple[Line, ...]:
    """Return every straight run of exactly `win_length` cells: the places where a line can be made."""
    last = win_length - 1
    return tuple(
        tuple((row + i * down, column + i * across) for i in range(win_length))
        for row in range(size)
        for column in range(size)
        for down, across in DIRECTIONS
        if row + last * down < size and 0 <= column + last * across < size
    )
