"""A finished game as shapes, each of which says between which steps it shows. So stepping needs no rules."""

from itertools import takewhile
from typing import NamedTuple

from games.presenting.looks import LOOKS, Shape
from games.presenting.looks.classic import mark_path
from games.rules import Position


class TimedShape(NamedTuple):
    shape: Shape
    first_step: int
    last_step: int


def timed_shapes(game: Position) -> list[TimedShape]:
    """The marks, and then whatever its look draws over them."""
    positions = [game.rewound(step) for step in range(len(game.moves) + 1)]
    shapes = []
    for step, ((row, column), mark) in enumerate(game.history, 1):
        lasts = sum(1 for _ in takewhile(bool, (later.board.grid[row][column] for later in positions[step:])))
        shapes.append(TimedShape(Shape(f"stroke {mark}", mark_path(row, column, mark)), step, step + lasts - 1))
    for step, position in enumerate(positions):
        shapes += [TimedShape(shape, step, step) for shape in LOOKS[game.variant].shapes(position)]
    return shapes
