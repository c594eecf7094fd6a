"""Which columns of a list make its names. Each function returns one or two, the given name's first."""

import re
from collections import Counter
from collections.abc import Iterable

from games.clubs.roster.words import FAMILY, GIVEN, ROLE, WHOLE, Cells, first_column_of, name_in

# A column needs this many rows before its repeats show that it is not of names.
ROWS_TO_JUDGE_BY = 4
# A column of surnames is this full at least. An emptier one has notes.
SHARE_FILLED = 0.9


def by_heading(heading: Cells, body: list[Cells]) -> list[int]:
    given, family, whole = (first_column_of(kind, heading) for kind in (GIVEN, FAMILY, WHOLE))
    if given is None and family is None and whole is None:
        whole = first_column_of(ROLE, heading)
    # Beside "Vorname" or "Prénom", a plain "Name" is the family's; and beside "Surname" it is the given one.
    pair = [whole if column is None else column for column in (given, family)]
    columns = list(dict.fromkeys(column for column in pair if column is not None))
    if not columns or any(len(row) > len(heading) for row in body):  # A name's own comma has split it.
        return by_looks(body, is_parted_by_commas=True)
    return columns


def by_looks(body: list[Cells], *, is_parted_by_commas: bool) -> list[int]:
    """Go by what the cells hold. Two parts are "Surname, Given" around a comma, and otherwise as they stand."""
    width = max(map(len, body), default=0)
    filled = {column: [row[column] for row in body if row[column:] and row[column]] for column in range(width)}
    wordy = [column for column, cells in filled.items() if _mostly(map(name_in, cells))]
    if not wordy:
        return []
    # A class or a house may stand before whole names. Before lone given names, what many share is a surname.
    starts_with_a_label = wordy[1:] and _is_a_label(filled[wordy[0]]) and _has_whole_names(filled[wordy[1]])
    first = wordy[1] if starts_with_a_label else wordy[0]
    second = first + 1
    if second not in wordy or first_column_of(ROLE, filled[second]) is not None:
        return [first]
    if is_parted_by_commas:
        is_extra = _has_whole_names(filled[first]) and _is_a_label(filled[second])
        return [first] if is_extra else [second, first]
    is_sparse = len(filled[second]) < SHARE_FILLED * len(body)
    is_extra = is_sparse or _has_whole_names(filled[first]) or _is_a_label(filled[second])
    return [first] if is_extra else [first, second]


def _has_whole_names(cells: Cells) -> bool:
    return _mostly(re.search("[ ,]", name_in(cell)) for cell in cells)


def _is_a_label(cells: Cells) -> bool:
    """Return whether a column has what many share, such as a class or a house."""
    different = len(set(cells))
    return different == 1 < len(cells) or (len(cells) >= ROWS_TO_JUDGE_BY and 2 * different <= len(cells))


def _mostly(answers: Iterable[object]) -> bool:
    counts = Counter(map(bool, answers))
    return counts[True] > counts[False]
