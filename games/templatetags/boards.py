"""Drawing boards as SVG, one unit to a cell."""

from itertools import cycle
from typing import Any

from django import template

from games.models import BoardKind
from games.models.terms import PRESETS
from games.presenting.board import RenderedBoard, draw
from games.presenting.looks import LOOKS, ClassicLook
from games.presenting.looks.classic import LARGEST_OPEN_GRID, line_path, mark_path
from games.rules import Mark, Position

register = template.Library()


@register.filter
def paper(size: int) -> str:
    return "open" if size <= LARGEST_OPEN_GRID else "squared"


@register.filter
def coordinates(size: int) -> range:
    """Return the numbers along a board's edge. An open grid is small enough to count."""
    return range(1, size + 1) if size > LARGEST_OPEN_GRID else range(0)


@register.filter
def grid_path(size: int) -> str:
    if size > LARGEST_OPEN_GRID:
        return "".join(f"M{i} 0V{size}M0 {i}H{size}" for i in range(1, size))
    # Bowed a little, and stopping short of the edge, as if drawn by hand.
    middle = size / 2
    end = size - 0.08
    bows = zip(range(1, size), cycle((0.035, -0.03)))
    return "".join(
        f"M{i} .08Q{i + bow:g} {middle:g} {i} {end:g}M.08 {i}Q{middle:g} {i - bow:g} {end:g} {i}" for i, bow in bows
    )


register.filter("strike_path", line_path)


@register.inclusion_tag("match/picture.html")
def board_picture(position: Position, label: str = "") -> dict[str, Any]:
    """Draw a still board. Each side's marks are one path, so that a page of large boards renders quickly."""
    strokes = {mark: "".join(mark_path(*cell, mark) for cell in position.board.cells(mark)) for mark in Mark}
    # Ultimate's frames would swamp a small picture, whereas the mark that vanishes next is what shows Vanishing.
    shapes = [shape for shape in LOOKS[position.variant].shapes(position) if "playable" not in shape.classes]
    return {"position": position, "strokes": strokes.items(), "shapes": shapes, "label": label}


@register.filter
def look(variant: str) -> ClassicLook:
    return LOOKS[variant]


@register.filter
def sample(board: BoardKind) -> Position:
    """Return a position that shows what a board is about."""
    return Position.restore(board.size, board.win_length, Mark.X, LOOKS[board.variant].sample(), board.variant)


@register.inclusion_tag("shared/preset.html")
def preset(board: BoardKind) -> dict[str, Any]:
    """Draw a board's picture, name and caption, for choosing it."""
    return {"board": board, "sample": sample(board), "caption": LOOKS[board.variant].caption(board)}


@register.simple_tag
def other_presets(board: BoardKind) -> list[BoardKind]:
    return [each for each in PRESETS.values() if each != board]


@register.filter
def empty(board: BoardKind) -> RenderedBoard:
    return draw(board.empty(), has_signs=False)
