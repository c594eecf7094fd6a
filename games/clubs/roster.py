"""Reading the names in a list, as it is pasted from a spreadsheet, a register or a document."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable
from itertools import islice
from typing import NamedTuple

from games.models.names import MAX_NAME_LENGTH, clean_name, fold

# The words that head a column, in the site's languages, without spaces or punctuation.
GIVEN = re.compile(
    r"(first|given|preferred|christian)names?|first|forenames?|vorname|pr[ée]noms?|nombres?|名|الاسمالأول"
)
FAMILY = re.compile(r"(last|family|sur)names?|last|nachname|familienname|nomdefamille|apellidos?|姓|اللقب|اسمالعائلة")
WHOLE = re.compile(
    r"((student|pupil|member|player|employee|full|display)s?)?names?"
    r"|noms?|nombrecompleto|nombreyapellidos?|姓名|名字|الاسم|اسمالطالب"
)
# These may as well be what a column of roles says of each person.
ROLE = re.compile(r"(student|pupil|member|player|employee)s?|sch[üu]ler(in)?|[ée]l[èe]ves?|alumn[oa]s?|学生")
COUNTER = re.compile(r"no|nr|n|num|number|id")
# A line that is about the list: its title, or its total.
ABOUT_THE_LIST = re.compile(
    r"(class|klasse|classe|clase|year|grade|form|roster|register|list|liste|lista|total|count)\b.*|.*:(\s*\d+)?",
    re.IGNORECASE,
)
NUMBERING = re.compile(r"^(?:[(#]?\d+(?:[.):、]+|\s+[-–]|(?=\s))|[-–•*·▪◦])\s*")
# An address, a date, a number, a class such as 7B, or an id such as S1001.
NOT_A_NAME = re.compile(r".*@.*|[\W\d_]*|\W*\d.{0,3}|[A-Za-z]{0,3}-?\d{3,}\w?|\d.*\d.*")
PLAIN_PUNCTUATION = str.maketrans(
    "\N{ARABIC COMMA}\N{FULLWIDTH COMMA}\N{FULLWIDTH COLON}\N{FULLWIDTH FULL STOP}", ",,:."
)
# A column needs this many rows before its repeats show that it is not of names.
ROWS_TO_JUDGE_BY = 4
LAST_ROW_FOR_A_HEADING = 6

Cells = list[str]


class Reading(NamedTuple):
    names: list[str]
    """Equal ones have a number, from the second on."""
    equal: list[str]
    """Those that the list has more than once."""
    known: list[str]
    """Those that the club has already, and that are left out of `names`."""
    skipped: list[str]
    """The lines that were not taken for names."""
    has_parts: bool
    """Whether any name was put together from two parts, whose order could be wrong."""


def read_roster(text: str, *, known: Collection[str] = (), swapped: bool = False) -> Reading:
    """Return the names in a list. With `swapped`, a name that comes in two parts is joined the other way round."""
    lines = text.translate(PLAIN_PUNCTUATION).splitlines(keepends=True)
    delimiter = _delimiter_of(lines)
    rows = _rows(lines, delimiter)
    # What stands above a heading is a title, so one is looked for only near the top.
    heading = next(filter(_is_heading, rows[:LAST_ROW_FOR_A_HEADING]), None)
    below = islice(enumerate(rows), rows.index(heading) if heading else 0, None)
    body = {index: row for index, row in below if row != heading and not _is_about_the_list(row)}
    if heading:
        columns = _headed_columns(heading, list(body.values()))
    else:
        columns = _likely_columns(list(body.values()), is_family_first=delimiter == ",")
    parts = {index: found for index, row in body.items() if (found := _name_in(row, columns))}
    names = [" ".join(each[::-1] if swapped else each) for each in parts.values()]
    uses = Counter(map(fold, names))
    numbered = _numbered(names)
    in_the_club = set(map(fold, known))
    return Reading(
        names=[name for name in numbered if fold(name) not in in_the_club],
        equal=list({fold(name): name for name in names if uses[fold(name)] > 1}.values()),
        known=[name for name in numbered if fold(name) in in_the_club],
        skipped=[" ".join(filter(None, row)) for index, row in enumerate(rows) if index not in parts],
        has_parts=any(len(each) > 1 for each in parts.values()),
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
    if len(rows) == 1 and not _is_heading(rows[0]) and sum(map(_could_be_a_name, rows[0])) > 2:
        return [[cell] for cell in rows[0] if cell]
    return rows


def _could_be_a_name(cell: str) -> bool:
    return not NOT_A_NAME.fullmatch(NUMBERING.sub("", cell))


def _heads(kind: re.Pattern[str], row: Cells) -> int | None:
    """Return the first column that a row heads with a word of this kind."""
    return next((column for column, cell in enumerate(row) if kind.fullmatch(_bare(cell))), None)


def _bare(cell: str) -> str:
    return re.sub(r"[\W_]", "", fold(cell))


def _is_heading(row: Cells) -> bool:
    cells = [part for cell in row for part in cell.split(",")]
    if any(_heads(kind, cells) is not None for kind in (GIVEN, FAMILY, WHOLE)):
        return True
    words = [cell for cell in cells if _could_be_a_name(cell) and not COUNTER.fullmatch(_bare(cell))]
    return _heads(ROLE, words) == 0


def _is_about_the_list(row: Cells) -> bool:
    words = [cell for cell in row if _could_be_a_name(cell)]
    return len(words) == 1 and bool(ABOUT_THE_LIST.fullmatch(words[0]))


def _headed_columns(heading: Cells, body: list[Cells]) -> list[int]:
    """Return the columns that make a name, the given name's first."""
    given, family, whole = (_heads(kind, heading) for kind in (GIVEN, FAMILY, WHOLE))
    if given is None and family is None and whole is None:
        whole = _heads(ROLE, heading)
    # Beside "Vorname" or "Prénom", a plain "Name" is the family's; and beside "Surname" it is the given one.
    pair = [whole if column is None else column for column in (given, family)]
    columns = list(dict.fromkeys(column for column in pair if column is not None))
    if not columns or any(len(row) > len(heading) for row in body):  # A name's own comma has split it.
        return _likely_columns(body, is_family_first=True)
    return columns


def _likely_columns(body: list[Cells], *, is_family_first: bool) -> list[int]:
    """Return the one or two columns that look like names, the given name's first."""
    width = max(map(len, body), default=0)
    by_column = {column: [row[column] for row in body if row[column:] and row[column]] for column in range(width)}
    wordy = [column for column, cells in by_column.items() if _mostly(map(_could_be_a_name, cells))]
    varied = [column for column in wordy if not _is_a_label(by_column[column], rows=len(body))] or wordy
    if not varied:
        return []
    if varied[:1] == wordy[1:2] and not _has_whole_names(by_column[varied[0]]):
        varied = wordy[:2]  # What many share before a lone given name is a surname.
    first = varied[0]
    is_a_table = len(by_column.get(first + 1, ())) == len(body) > 1
    if first + 1 not in varied or (_has_whole_names(by_column[first]) and is_a_table and not is_family_first):
        return [first]
    return [first + 1, first] if is_family_first else [first, first + 1]


def _has_whole_names(cells: Cells) -> bool:
    return _mostly(re.search("[ ,]", NUMBERING.sub("", cell)) for cell in cells)


def _is_a_label(cells: Cells, *, rows: int) -> bool:
    """Return whether a column has what many share, such as a class, a house or a single letter."""
    is_repeated = len(cells) >= ROWS_TO_JUDGE_BY and 2 * len(set(cells)) <= len(cells)
    is_constant = len(cells) == rows > 1 and len(set(cells)) == 1
    is_roles = any(ROLE.fullmatch(_bare(cell)) for cell in cells)
    return is_repeated or is_constant or is_roles or all(len(cell) == 1 and cell.isascii() for cell in cells)


def _mostly(answers: Iterable[object]) -> bool:
    counts = Counter(map(bool, answers))
    return counts[True] > counts[False]


def _name_in(row: Cells, columns: list[int]) -> Cells:
    """Return the parts of a row's name, the given name first."""
    cells = [NUMBERING.sub("", row[column]) for column in columns if row[column:] and _could_be_a_name(row[column])]
    if cells and "," in cells[0]:
        cells = cells[0].split(",", 1)[::-1]
    return [part for cell in cells if (part := cell.strip(" ,"))]


def _numbered(names: list[str]) -> list[str]:
    taken: dict[str, str] = {}
    for name in names:
        unique = name
        number = 1
        while fold(unique) in taken:
            number += 1
            suffix = f" ({number})"
            unique = name[: MAX_NAME_LENGTH - len(suffix)] + suffix
        taken[fold(unique)] = unique
    return list(taken.values())
