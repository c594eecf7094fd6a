"""The results at the prompt, and as a marks sheet."""

import csv
import io
from textwrap import indent

from games.arena.checks import Check
from games.arena.reports import wording
from games.arena.results import Results, Standing
from games.text import never_a_formula

COLUMNS = ("rank", "name", *wording.FIGURES, "problem", "student", "verdict", *Check)
ALIGNMENTS = "><>>>>><<"


def as_text(results: Results) -> str:
    findings = [
        f"{each.entrant.label}\n{indent(text, '  ')}\n"
        for each in results.standings
        if (text := "\n".join(wording.findings_in_words(each)))
    ]
    rows = [list(map(str, row)) for row in wording.table_of(results)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    table = ["  ".join(map("{:{}{}}".format, row, ALIGNMENTS, widths)).rstrip() for row in rows]
    return "\n".join([*findings, wording.terms_in_words(results.terms), "", *table])


def as_csv(results: Results) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    writer.writerows(map(never_a_formula, _row_of(each)) for each in results.standings)
    # Without a byte-order mark, Excel misreads accents.
    return ("" if text.getvalue().isascii() else "\ufeff") + text.getvalue()


def _row_of(standing: Standing) -> list[object]:
    entrant = standing.entrant
    problems = " | ".join(map(str, standing.problems[: wording.MOST_PROBLEMS_SHOWN]))
    checks = [wording.outcome_of(standing, check) for check in Check]
    figures = wording.figures_of(standing)
    return [standing.rank, entrant.name, *figures, problems, entrant.student, standing.verdict, *checks]
