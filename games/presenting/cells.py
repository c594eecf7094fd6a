from games.rules import Cell


def row_and_column(cell: Cell) -> dict[str, int]:
    """Return the values for a sentence that names a cell. People count from 1."""
    return {"row": cell[0] + 1, "column": cell[1] + 1}
