"""Reading the names in a list, as it is pasted from a spreadsheet, a register or a document.

It has to guess, so it also says what it left out, and a host sees all of that before anything is saved.
"""

import csv
import re
from collections import Counter
from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from games.clubs.roster import columns
from games.clubs.roster.words import Cells, is_about_the_list, is_heading, name_in
from games.models.names import MAX_NAME_LENGTH, clean_name, fold, told_apart

PLAIN_PUNCTUATION = str.maketrans(
    "\N{ARABIC COMMA}\N{FULLWIDTH COMMA}\N{FULLWIDTH COLON}\N{FULLWIDTH FULL STOP}", ",,:."
)
# What stands above a heading is a title, so one is looked for only near the top.
LAST_ROW_FOR_A_HEADING = 6


class Joining(StrEnum):
    """What to do with a name that comes in two parts."""

    AS_READ = ""
    SWAPPED = "swapped"
    FIRST_ONLY = "first"
    """Keep the part that was written first, since the other is something else."""


class Reading(NamedTuple):
    names: list[str]
    """Equal ones have a number, from the second on."""
    equal: list[str]
    """Those that the list has more than once."""
    known: list[str]
    """Those that the club has already, and that are left out of `names`."""
    skipped: list[str]
    """The lines that were not taken for names, and the words in other columns."""
    has_parts: bool
    """Whether any name came in two parts, which could have been joined wrongly."""


def read_roster(text: str, *, known: Collection[str] = (), joining: Joining = Joining.AS_READ) -> Reading:
    """Return the names in a list, less those that are known."""
    lines = text.translate(PLAIN_PUNCTUATION).splitlines(keepends=True)
    delimiter = _delimiter_of(lines)
    rows = _rows(lines, delimiter)
    heading = next(filter(is_heading, rows[:LAST_ROW_FOR_A_HEADING]), None)
    below = rows[rows.index(heading) :] if heading else rows
    body = [row for row in below if row != heading and not is_about_the_list(row)]
    if heading:
        used = columns.by_heading(heading, body)
    else:
        used = columns.by_looks(body, is_parted_by_commas=delimiter == ",")
    found = [(row, parts) for row in body if (parts := _parts_of(row, used))]
    named = [row for row, _parts in found]
    names = [_joined(parts, joining) for _row, parts in found]
    other_lines = [" ".join(filter(None, row)) for row in rows if row not in named]
    other_words = [cell for row in named for column, cell in enumerate(row) if column not in used and name_in(cell)]
    uses = Counter(map(fold, names))
    numbered = _numbered(names)
    in_the_club = set(map(fold, known))
    return Reading(
        names=[name for name in numbered if fold(name) not in in_the_club],
        equal=list({fold(name): name for name in names if uses[fold(name)] > 1}.values()),
        known=[name for name in numbered if fold(name) in in_the_club],
        skipped=list(dict.fromkeys(other_lines + other_words)),
        has_parts=any(len(parts) > 1 for _row, parts in found),
    )


def _delimiter_of(lines: list[str]) -> str:
    """Return what parts the columns. A comma comes last, since it may as well part a surname from a given name."""
    filled = [line for line in lines if line.strip()]
    uses = {each: sum(each in line for line in filled) for each in "\t;|,"}
    return next((each for each, count in uses.items() if 2 * count >= len(filled)), max(uses, key=uses.__getitem__))


def _rows(lines: list[str], delimiter: str) -> list[Cells]:
    """Return the rows that are not empty. One row of several names is taken as a column."""
    if "".join(lines).count('"') % 2:  # A stray one would swallow the rest of the list.
        lines = [line.replace('"', "") if line.count('"') % 2 else line for line in lines]
    split = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows = [row for row in ([clean_name(cell) for cell in cells] for cells in split) if any(row)]
    if len(rows) == 1 and not is_heading(rows[0]) and len(list(filter(name_in, rows[0]))) > 2:
        return [[cell] for cell in rows[0] if cell]
    return rows


def _parts_of(row: Cells, used: list[int]) -> dict[int, str]:
    """Return the parts of a row's name, the given name first, each by where it was written."""
    parts = {column: name_in(row[column]) for column in used if row[column:]}
    first = next(iter(parts.values()), "")
    if "," in first:
        family, given = first.split(",", 1)
        parts = {1: given, 0: family}
    return {place: part.strip(" ,") for place, part in parts.items() if part.strip(" ,")}


def _joined(parts: dict[int, str], joining: Joining) -> str:
    as_read = list(parts.values())
    as_written = [parts[place] for place in sorted(parts)]
    if joining is Joining.FIRST_ONLY:
        return as_written[0]
    is_an_initial = re.fullmatch(r"[A-Z]\.?", as_read[0])  # As in "Emma, B".
    joined = as_written if is_an_initial else as_read
    return " ".join(reversed(joined) if joining is Joining.SWAPPED else joined)


def _numbered(names: list[str]) -> list[str]:
    taken: dict[str, str] = {}
    for name in names:
        unique = told_apart(name, taken, MAX_NAME_LENGTH)
        taken[fold(unique)] = unique
    return list(taken.values())
