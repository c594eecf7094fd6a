"""Drawing boards as SVG, one unit to a cell."""

from itertools import cycle
from typing import Any

from django import template

from games.rules import Mark, Position
from games.rules.board import Line
from games.web.scores import board_name

register = template.Library()
register.simple_tag(board_name)

LARGEST_OPEN_GRID = 5
OVERSHOOT = 0.2


@register.filter
def paper(size: int) -> str:
    return "open" if size <= LARGEST_OPEN_GRID else "squared"


@register.filter
def coordinates(size: int) -> range:
    """The numbers along a board's edge. An open grid is small enough to count."""
    return range(1, size + 1) if size > LARGEST_OPEN_GRID else range(0)


@register.filter
def grid_path(size: int) -> str:
    if size > LARGEST_OPEN_GRID:
        return "".join(f"M{i} 0V{size}M0 {i}H{size}" for i in range(1, size))
    # Bowed a little, and stopping short of the edge, as if drawn by hand.
    middle, end = size / 2, size - 0.08
    bows = zip(range(1, size), cycle((0.035, -0.03)))
    return "".join(
        f"M{i} .08Q{i + bow:g} {middle:g} {i} {end:g}M.08 {i}Q{middle:g} {i - bow:g} {end:g} {i}" for i, bow in bows
    )


@register.filter
def strike_path(line: Line) -> str:
    (top, left), (bottom, right) = line[0], line[-1]
    down, across = (OVERSHOOT * (b - a) for a, b in zip(line[0], line[1], strict=True))
    return f"M{left + 0.5 - across:g} {top + 0.5 - down:g}L{right + 0.5 + across:g} {bottom + 0.5 + down:g}"


@register.filter
def stroke(cell: tuple[int, int], mark: str) -> str:
    row, column = cell
    if mark == "X":
        return f"M{column}.27 {row}.27l.46 .46m0-.46l-.46 .46"
    return f"M{column}.5 {row}.24a.26 .26 0 1 0 .001 0"


@register.inclusion_tag("match/picture.html")
def board_picture(position: Position, label: str = "") -> dict[str, Any]:
    """A still board. Each side's marks are one path, so that a page of large boards renders quickly."""
    strokes = {mark: "".join(stroke(cell, mark) for cell in position.board.cells(mark)) for mark in Mark}
    return {"position": position, "strokes": strokes.items(), "label": label}
