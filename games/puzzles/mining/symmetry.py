from games.rules import Position


def essence(position: Position) -> tuple[object, ...]:
    """Return a value that two positions share if the marks of one are those of the other, turned or mirrored."""
    last = position.size - 1
    marks = [(cell, mark is position.turn) for cell, mark in position.rules.still_on_board(position.history)]
    forms = []
    for _ in range(4):
        marks = [((column, last - row), is_own) for (row, column), is_own in marks]
        mirrored = [((row, last - column), is_own) for (row, column), is_own in marks]
        forms += [marks, mirrored]
    # Only in Vanishing does the order of the marks matter.
    if position.variant != "vanishing":
        forms = [sorted(form) for form in forms]
    return position.variant, position.size, position.win_length, *min(forms)
