"""A game's board as a picture, for the preview of a link. Chat apps take no SVG."""

from functools import lru_cache
from io import BytesIO

from PIL import Image, ImageDraw

from games.presenting.looks import LOOKS
from games.presenting.looks.classic import LARGEST_OPEN_GRID
from games.rules import Cell, Mark, Position

WIDTH = 1200
HEIGHT = 630
BOARD = 560
# Pillow smooths no edges, so the board is drawn larger and then reduced.
ENLARGEMENT = 2
PAPER = "#f8f2e6"
INK = "#544f48"
PENCIL = "#cbc3b5"
COLOURS = {Mark.X: "#bf3a20", Mark.O: "#1c5fa6"}
HIGHLIGHTERS = {Mark.X: "#eac6b6", Mark.O: "#c3cfd7"}

Point = tuple[float, float]
"""Down and across, one unit to a cell."""


@lru_cache(maxsize=64)
def draw_preview(position: Position) -> bytes:
    """Return a PNG. Its size is fixed, so the largest board costs little more than the smallest."""
    sheet = Sheet(position.size)
    for line in position.winning_lines:
        width = 0.42 if position.size <= LARGEST_OPEN_GRID else 0.8
        sheet.stroke(_middle(line[0]), _middle(line[-1]), HIGHLIGHTERS[position.turn.other], width)
    _draw_grid(sheet, position)
    block = position.rules.block
    large_marks = LOOKS[position.variant].large_marks(position)
    for mark in Mark:
        for row, column in position.board.cells(mark):
            if (row // block, column // block) not in large_marks:
                sheet.mark(mark, (row, column), cells=1)
    for (row, column), mark in large_marks.items():
        sheet.mark(mark, (row * block, column * block), cells=block)
    return sheet.as_png()


def _draw_grid(sheet: "Sheet", position: Position) -> None:
    size = position.size
    block = position.rules.block
    is_squared = size > LARGEST_OPEN_GRID
    if is_squared:
        sheet.grid(PENCIL, 0.003 * size, every=1)
    if block > 1 or not is_squared:
        sheet.grid(INK, 0.01 * size, every=block)


def _middle(cell: Cell) -> Point:
    return cell[0] + 0.5, cell[1] + 0.5


class Sheet:
    """Paper for a board of some size, to draw on by its cells."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._unit = BOARD * ENLARGEMENT / size
        self._image = Image.new("RGB", (BOARD * ENLARGEMENT, BOARD * ENLARGEMENT), PAPER)
        self._pen = ImageDraw.Draw(self._image)

    def stroke(self, start: Point, end: Point, colour: str, width: float) -> None:
        """Draw a straight line with round ends."""
        ends = [self._pixel(start), self._pixel(end)]
        self._pen.line(ends, colour, round(width * self._unit))
        for each in ends:
            self._pen.circle(each, width * self._unit / 2, colour)

    def grid(self, colour: str, width: float, *, every: int) -> None:
        end = self._size - 0.08
        for at in range(every, self._size, every):
            self.stroke((at, 0.08), (at, end), colour, width)
            self.stroke((0.08, at), (end, at), colour, width)

    def mark(self, mark: Mark, corner: Cell, *, cells: int) -> None:
        """Draw a mark in the square of `cells` cells a side that has this corner."""
        top, left = (each + 0.25 * cells for each in corner)
        bottom, right = (each + 0.75 * cells for each in corner)
        width = 0.1 * cells
        if mark is Mark.X:
            self.stroke((top, left), (bottom, right), COLOURS[mark], width)
            self.stroke((top, right), (bottom, left), COLOURS[mark], width)
        else:
            centre = self._pixel(((top + bottom) / 2, (left + right) / 2))
            self._pen.circle(centre, 0.33 * cells * self._unit, outline=COLOURS[mark], width=round(width * self._unit))

    def as_png(self) -> bytes:
        picture = Image.new("RGB", (WIDTH, HEIGHT), PAPER)
        picture.paste(self._image.reduce(ENLARGEMENT), ((WIDTH - BOARD) // 2, (HEIGHT - BOARD) // 2))
        file = BytesIO()
        picture.save(file, "PNG", compress_level=3)
        return file.getvalue()

    def _pixel(self, point: Point) -> tuple[float, float]:
        return point[1] * self._unit, point[0] * self._unit
