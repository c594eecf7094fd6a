"""The sentences that say how an attempt stands."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.presenting.cells import row_and_column
from games.presenting.looks import LOOKS
from games.puzzles.exercises import Exercise
from games.puzzles.models import Attempt, Outcome
from games.puzzles.presenting import Phase, Scene
from games.puzzles.problem import SOLVER, Line
from games.puzzles.puzzle import Puzzle
from games.rules import Cell

MOST_SQUARES_SHARED = 6


class Status(NamedTuple):
    headline: str
    detail: str


def puzzle_status(puzzle: Puzzle, scene: Scene, *, streak: int) -> Status:
    line = scene.line
    if scene.phase == Phase.SOLVED:
        return Status(_("Solved"), result(scene.attempt, streak=streak))
    if scene.phase == Phase.MISSED:
        return _how_it_went_wrong(line)
    if scene.phase == Phase.SHOWING:
        step = _("Solution: move %(number)d of %(total)d") % {"number": line.moves_made, "total": puzzle.win_in}
        return Status(step, _join(_move(line), _reply(line), _("X wins.") if line.is_solved else ""))
    if scene.hinted:
        return Status(_("Hint"), _hint(scene.hinted))
    if not line.path:
        return Status(_("Your turn"), _at_the_start(puzzle, scene))
    left = puzzle.win_in - line.moves_made
    headline = ngettext("Right. %(count)d move left", "Right. %(count)d moves left", left) % {"count": left}
    return Status(headline, _join(_reply(line), _note(line)))


def exercise_status(exercise: Exercise, scene: Scene) -> Status:
    line = scene.line
    if scene.phase == Phase.SOLVED:
        return Status(_("Well done"), str(exercise.when_right))
    if scene.phase == Phase.MISSED:
        return Status(_("Not quite"), _join(str(exercise.when_wrong), _reply(line)))
    if scene.hinted:
        return Status(_("Hint"), _join(str(exercise.task), _hint(scene.hinted)))
    return Status(_("Your turn, as X"), _reply(line) or str(exercise.task))


def result(attempt: Attempt, *, streak: int) -> str:
    """Say how a puzzle was solved."""
    if attempt.outcome != Outcome.SOLVED:
        return _("It does not count, since you had seen the solution.")
    parts = [ngettext("%(count)d try", "%(count)d tries", attempt.tries) % {"count": attempt.tries}]
    if attempt.had_hint:
        parts.append(_("with a hint"))
    if streak:
        parts.append(days_running(streak))
    return " · ".join(parts)


def days_running(streak: int) -> str:
    return ngettext("%(count)d day running", "%(count)d days running", streak) % {"count": streak}


def line_to_share(attempt: Attempt, *, streak: int, site_name: str, url: str) -> str:
    """Return a line about a solved puzzle. It names no move, so it spoils nothing."""
    title = _("Puzzle of %(date)s") % {"date": attempt.day.isoformat()} if attempt.day else _("Puzzle")
    squares = "🟥" * min(attempt.misses, MOST_SQUARES_SHARED) + "🟩"
    return f"{site_name} · {title} {squares} {result(attempt, streak=streak)} {url}"


def _at_the_start(puzzle: Puzzle, scene: Scene) -> str:
    if scene.attempt.outcome == Outcome.SOLVED:
        return _("You have solved this one before.")
    if scene.attempt.outcome == Outcome.SHOWN:
        return result(scene.attempt, streak=0)
    only_one = ngettext(
        "Just one first move wins in %(count)d move.", "Just one first move wins in %(count)d moves.", puzzle.win_in
    )
    return _note(scene.line) or only_one % {"count": puzzle.win_in}


def _how_it_went_wrong(line: Line) -> Status:
    position = line.position
    if position.winner is SOLVER.other:
        return Status(_("O wins"), _reply(line) or LOOKS[position.variant].explain_win(SOLVER))
    if position.is_over:
        return Status(_("O gets away"), _join(_reply(line), _("This line ends in a tie.")))
    return Status(_("O gets away"), _join(_reply(line), _("Now you cannot force a win in the moves left.")))


def _hint(cells: list[Cell]) -> str:
    if len(cells) == 1:
        return _("Try row %(row)d, column %(column)d.") % row_and_column(cells[0])
    rows = _span([row for row, _column in cells])
    columns = _span([column for _row, column in cells])
    return _("Look at the marked cells: row %(rows)s, column %(columns)s.") % {"rows": rows, "columns": columns}


def _span(numbers: list[int]) -> str:
    first = min(numbers) + 1
    last = max(numbers) + 1
    return str(first) if first == last else _("%(first)d to %(last)d") % {"first": first, "last": last}


def _move(line: Line) -> str:
    return _("X plays row %(row)d, column %(column)d.") % row_and_column(line.last_move) if line.last_move else ""


def _reply(line: Line) -> str:
    return (
        _("O answers at row %(row)d, column %(column)d.") % row_and_column(line.last_reply) if line.last_reply else ""
    )


def _note(line: Line) -> str:
    return LOOKS[line.position.variant].note(line.position)


def _join(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
