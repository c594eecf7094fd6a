"""A 3×3 board as nine bits, one for each cell, row by row."""

from games.rules.board import stretches

LINES = [tuple(3 * row + column for row, column in line) for line in stretches(3, 3)]
BITS = [1 << cell for cell in range(9)]
FULL = 511

_MASKS = [sum(BITS[cell] for cell in line) for line in LINES]
HAS_LINE = [any(marks & mask == mask for mask in _MASKS) for marks in range(FULL + 1)]
CELLS_IN = [[cell for cell in range(9) if marks & BITS[cell]] for marks in range(FULL + 1)]
