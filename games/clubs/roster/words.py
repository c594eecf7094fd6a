"""What a cell of a pasted list says: a name, a heading, or something else."""

import re

from games.models.names import fold

# The words that head a column, in the site's languages, without spaces or punctuation.
GIVEN = re.compile(
    r"(legal)?(first|given|preferred|christian|fore)names?|first|vorname|pr[ée]noms?|nombres?|名|الاسمالأول"
)
FAMILY = re.compile(
    r"(legal)?(last|family|sur)names?|last|(nach|familien)name|nomdefamille|apellidos?|姓|اللقب|اسمالعائلة"
)
WHOLE = re.compile(
    r"((student|pupil|member|player|employee|full|display|legal)s?)?names?(of\w+)?|surname(fore|first)name"
    r"|noms?|nomprénom|nombrecompleto|nombreyapellidos?|姓名|名字|الاسم|اسمالطالب"
)
# These may as well be what a column of roles says of each person.
ROLE = re.compile(r"(student|pupil|member|player|employee)s?|sch[üu]ler(in)?|[ée]l[èe]ves?|alumn[oa]s?|学生")
COUNTER = re.compile(r"no|nr|n|num|number|id")

# A title, a subheading or a total.
ABOUT_THE_LIST = re.compile(
    r"(klasse|classe|clase|year|grade|form|roster|register|list|liste|lista|total|count|\d+[a-z])\b.*"
    r"|.*\bclass\b.*|.*:.*|boys|girls|\d+ (pupils|students|members|people)",
    re.IGNORECASE,
)
NUMBERING = re.compile(r"^(?:[(#]?\d+(?:[.):、]+|\s+[-–]|(?=\s))|[-–•*·▪◦])\s*")
# After a name in its own cell: an address, a date, or a class and what follows that.
PARTICULARS = re.compile(r"\s(?:\S+@\S+|\d+[/.-]\d+|\d+[A-Za-z]\s).*")
# An address, a date, a number, a class such as 7B, or an id such as S1001.
NOT_A_NAME = re.compile(r".*@.*|[\W\d_]*|\W*\d.{0,3}|[A-Za-z]{0,3}-?\d{3,}\w?|\d.*\d.*")

Cells = list[str]


def name_in(cell: str) -> str:
    """Return as much of a cell as could be a name, or a part of one."""
    name = PARTICULARS.sub("", NUMBERING.sub("", cell))
    return "" if NOT_A_NAME.fullmatch(name) else name


def first_column_of(kind: re.Pattern[str], row: Cells) -> int | None:
    """Return where a row first has a heading word of this kind."""
    return next((column for column, cell in enumerate(row) if kind.fullmatch(_bare(cell))), None)


def is_heading(row: Cells) -> bool:
    cells = [part for cell in row for part in cell.split(",")]
    if any(first_column_of(kind, cells) is not None for kind in (GIVEN, FAMILY, WHOLE)):
        return True
    words = [cell for cell in cells if name_in(cell) and not COUNTER.fullmatch(_bare(cell))]
    return first_column_of(ROLE, words) == 0


def is_about_the_list(row: Cells) -> bool:
    words = [cell for cell in row if name_in(cell)]
    return len(words) == 1 and bool(ABOUT_THE_LIST.fullmatch(words[0]))


def _bare(cell: str) -> str:
    return re.sub(r"[\W_]", "", fold(cell))
