"""An immutable position that knows the shapes in every cell, and is cheap to play on.

Cells are numbers, `row * size + column`. What one line adds to every cell's codes is kept as one long integer, a byte
to a code. A move changes four lines, so it takes four lookups and a few sums, which Python does at the speed of C.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import compress

from games.engine.patterns.shapes import FIVE, FORK, FOUR, THREAT_OF, codes_along
from games.rules import Board, Mark
from games.rules.board import DIRECTIONS

MARKS = (b"X", b"O")
MAX_LINES_REMEMBERED = 30_000

_IS_FREE = bytes(code == 0 for code in range(256))
_IS_FOUR = bytes(threat >= FOUR for threat in range(256))


class Line(dict[bytes, int]):
    """What one row, column or diagonal adds to the codes, by the marks that it holds."""

    def __init__(self, grid: "Grid", cut: slice) -> None:
        self.grid, self.cut = grid, cut

    def __missing__(self, marks: bytes) -> int:
        grid, cut = self.grid, self.cut
        grid.make_room()
        planes = [bytearray(grid.area) for _ in range(4)]
        for side in (0, 1):
            runs = [codes_along(run, grid.length) for run in marks.split(MARKS[1 - side])]
            planes[side][cut] = b"\0".join([forcing for forcing, _ in runs])
            planes[2 + side][cut] = b"\0".join([building for _, building in runs])
        codes = self[marks] = int.from_bytes(b"".join(planes))
        return codes


class Grid:
    """The lines of one kind of board. What they have worked out is kept from move to move."""

    def __init__(self, size: int, length: int) -> None:
        self.size, self.length, self.area = size, length, size * size
        self.cells = tuple(range(self.area))
        self.lines: list[Line] = []
        self.through: list[list[tuple[slice, Line]]] = [[] for _ in self.cells]
        self.near: list[set[int]] = [set() for _ in self.cells]
        """The cells that could be in one winning line with each cell."""
        self._remembered = 0
        inside = {divmod(cell, size): cell for cell in self.cells}
        for row, column in inside:
            for down, across in DIRECTIONS:
                if (row - down, column - across) not in inside:
                    places = [(row + i * down, column + i * across) for i in range(size)]
                    self._add_line([inside[place] for place in places if place in inside])

    def make_room(self) -> None:
        self._remembered += 1
        if self._remembered > MAX_LINES_REMEMBERED * 15**2 // max(self.area, 15**2):
            self._remembered = 1
            for line in self.lines:
                line.clear()

    def _add_line(self, cells: list[int]) -> None:
        if len(cells) >= self.length:
            line = Line(self, slice(cells[0], cells[-1] + 1, cells[1] - cells[0]))
            self.lines.append(line)
            for index, cell in enumerate(cells):
                self.through[cell].append((line.cut, line))
                self.near[cell].update(cells[max(0, index - self.length + 1) : index + self.length])


_grid = lru_cache(maxsize=1)(Grid)


class Scene:
    __slots__ = ("_codes", "grid", "marks", "mine", "planes", "side", "theirs")

    def __init__(self, grid: Grid, marks: bytes, side: int, codes: int) -> None:
        self.grid, self.marks, self.side, self._codes = grid, marks, side, codes
        area = grid.area
        planes = self.planes = codes.to_bytes(4 * area)
        # The threat that the side to move would make in each cell, and the same for the other side.
        threats = planes[: 2 * area].translate(THREAT_OF)
        if side:
            self.mine, self.theirs = threats[area:], threats[:area]
        else:
            self.mine, self.theirs = threats[:area], threats[area:]

    @classmethod
    def of(cls, board: Board, mover: Mark) -> "Scene":
        grid = _grid(board.size, board.win_length)
        marks = "".join(mark or "\0" for row in board.grid for mark in row).encode()
        return cls(grid, marks, MARKS.index(mover.encode()), sum(line[marks[line.cut]] for line in grid.lines))

    def play(self, cell: int) -> "Scene":
        before, codes = self.marks, self._codes
        marks = before[:cell] + MARKS[self.side] + before[cell + 1 :]
        for cut, line in self.grid.through[cell]:
            codes += line[marks[cut]] - line[before[cut]]
        return Scene(self.grid, marks, 1 - self.side, codes)

    def passed(self) -> "Scene":
        return Scene(self.grid, self.marks, 1 - self.side, self._codes)

    def building(self, side: int) -> bytes:
        """Return the building sum of each cell."""
        start = (2 + side) * self.grid.area
        return self.planes[start : start + self.grid.area]

    def free_cells(self) -> Iterable[int]:
        return compress(self.grid.cells, self.marks.translate(_IS_FREE))

    def fours(self) -> Iterable[int]:
        """Return the cells where the side to move would make a four or more."""
        return compress(self.grid.cells, self.mine.translate(_IS_FOUR))

    def fork_stoppers(self) -> set[int]:
        """Return the cells that would stop every fork of the other side, which must have one and no winning cell."""
        attacker, stoppers = self.passed(), None
        for fork in cells_with(FORK, self.theirs):
            wins = cells_with(FIVE, attacker.play(fork).theirs)
            these = {fork, *wins} if len(wins) == 2 else {fork}
            stoppers = these if stoppers is None else stoppers & these
            if not stoppers:
                break
        return stoppers or set()


def cells_with(threat: int, threats: bytes) -> list[int]:
    cells, cell = [], -1
    while (cell := threats.find(threat, cell + 1)) >= 0:
        cells.append(cell)
    return cells
