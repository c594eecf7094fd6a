"""A review in words. A sentence that is not proved says so."""

from itertools import groupby
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.engine import Finding, Flaw, Review, Threat
from games.models import Game
from games.presenting.cells import row_and_column
from games.presenting.names import Names
from games.queries.snapshot import Snapshot
from games.rules import Cell, Mark, Position

# An open line of one mark is nothing to speak of.
WITH_LINES_OF_THREE = {
    Threat.OPEN_FOUR: Threat.FORK,
    Threat.FOUR_AND_THREE: Threat.SINGLE,
    Threat.DOUBLE_THREE: Threat.SINGLE,
}


class Lesson(NamedTuple):
    key: int
    """Its place among the review's findings."""
    finding: Finding
    heading: SafeString
    better: SafeString
    """What to have played instead, if anything."""
    why: SafeString


class Summary(NamedTuple):
    text: str
    step: int | None = None
    """Where the replay shows it."""


class Spell(NamedTuple):
    """Steps in a row at which one side had a forced win."""

    mark: Mark
    first: int
    last: int
    length: int


def spells(review: Review) -> list[Spell]:
    runs = ((mark, [each[0] for each in run]) for mark, run in groupby(enumerate(review.forced), lambda each: each[1]))
    return [Spell(mark, steps[0], steps[-1], len(steps)) for mark, steps in runs if mark]


def in_one_line(review: Review, snapshot: Snapshot) -> Summary | None:
    """Return what the review of a match's newest game comes to, if it has anything to say."""
    finding = review.main_finding
    if finding is None:
        is_flawless = review.is_exact and snapshot.position.is_over
        return Summary(_("Neither side made a mistake")) if is_flawless else None
    if finding.number <= (snapshot.match.given_moves or 0):
        return None
    if finding.flaw is Flaw.MISSED_WIN:
        sentence = _("Move %(number)d missed a win")
    elif finding.flaw is Flaw.FORCED_WIN:
        sentence = _("The first move could force a win")
    elif finding.is_certain and snapshot.winner is finding.attacker:
        sentence = _("Move %(number)d decided it")
    else:
        sentence = _("Move %(number)d was the turning point")
    return Summary(sentence % {"number": finding.number}, finding.shown_at)


def lessons(review: Review, game: Game, names: Names) -> list[Lesson]:
    """Return one for each move that the review speaks of, the main one first."""
    main = review.main_finding
    found = []
    for key, finding in enumerate(review.findings):
        is_covered = main and finding.number == main.number
        if finding == review.turning_point or not (_was_given(finding, game) or (is_covered and finding != main)):
            values = {"number": finding.number, "name": names[finding.mark], "attacker": names[finding.attacker]}
            texts = (_heading(finding, game), _better(finding, review, game.position), _why(finding, game))
            found.append(Lesson(key, finding, *(mark_safe(text % values) for text in texts)))
    return sorted(found, key=lambda lesson: lesson.finding != main)


def _was_given(finding: Finding, game: Game) -> bool:
    return finding.number <= (game.match.given_moves or 0)


def _heading(finding: Finding, game: Game) -> str:
    if finding.flaw is Flaw.FORCED_WIN:
        return _("%(name)s was winning from the start")
    if finding.flaw is Flaw.LOOKS_WEAK:
        return _("Move %(number)d looks weak for %(name)s")
    if finding.flaw is Flaw.MISSED_WIN and finding.is_certain:
        return _("On move %(number)d, %(name)s missed a win")
    if finding.flaw is Flaw.MISSED_WIN:
        return _("On move %(number)d, %(name)s seems to have missed a win")
    if _was_given(finding, game):
        return _("The turning point was move %(number)d, before this practice began")
    if not finding.is_certain:
        return _("Move %(number)d, by %(name)s, was the turning point")
    if game.winner == finding.attacker:
        return _("Move %(number)d lost the game for %(name)s")
    # It ended some other way: by a clock, a resignation, an agreement or a correction.
    return _("Move %(number)d left %(name)s in a lost position")


def _better(finding: Finding, review: Review, game: Position) -> str:
    if finding.better is None:
        return ""
    if finding.flaw is Flaw.LOOKS_WEAK:
        sentence = _("The computer prefers row %(row)d, column %(column)d.")
    elif finding.flaw is Flaw.MISSED_WIN:
        return _how_it_wins(finding, finding.better, game)
    elif review.forced[finding.number - 1] is finding.mark:
        sentence = _("Row %(row)d, column %(column)d would have won instead.")
    elif finding.is_certain:
        sentence = _("Row %(row)d, column %(column)d would have saved the game.")
    else:
        sentence = _("Row %(row)d, column %(column)d was probably safe: the computer found no way to beat it.")
    return sentence % row_and_column(finding.better)


def _why(finding: Finding, game: Game) -> str:
    """Return the rest of a lesson, with its names still to be filled in."""
    position = game.position
    sentences = []
    if finding.flaw is Flaw.FORCED_WIN:
        sentences.append(_("%(attacker)s had a forced win before the first move, and never let it go."))
    elif finding.flaw is not Flaw.LOSING_MOVE:
        return ""
    elif position.is_over and finding.step == len(position.moves):
        sentences.append(_("The move that was played lost at once."))
    else:
        sentences.append(_("After the move that was played, %(attacker)s could win against any defence."))
        if finding.line:
            sentences.append(_how_it_wins(finding, finding.line[0], position))
    if finding.flaw is Flaw.LOSING_MOVE and not finding.better:
        sentences.append(_("The computer found nothing better, so the game may have been lost earlier."))
    if game.winner != finding.attacker and not position.is_over:
        sentences.append(_("%(attacker)s could still win when the game ended."))
    return " ".join(sentences)


def _how_it_wins(finding: Finding, start: Cell, game: Position) -> str:
    threat = finding.threat if game.win_length > 3 else WITH_LINES_OF_THREE.get(finding.threat, finding.threat)
    if game.rewound(finding.step).play(*start).is_over:
        threat = Threat.WIN
    return _threat(threat) % (row_and_column(start) | {"three": game.win_length - 2})


def _threat(threat: Threat) -> str:
    sentences = {
        Threat.WIN: _("Row %(row)d, column %(column)d wins at once."),
        Threat.OPEN_FOUR: _(
            "There were %(three)d in a line, open at both ends. "
            "Row %(row)d, column %(column)d then leaves two cells that win, and only one can be blocked."
        ),
        Threat.FORK: _("Row %(row)d, column %(column)d leaves two cells that win, and only one can be blocked."),
        Threat.FOUR_AND_THREE: _(
            "Row %(row)d, column %(column)d makes a line that must be blocked at once, "
            "and an open line of %(three)d beside it, which is then too late to stop."
        ),
        Threat.DOUBLE_THREE: _(
            "Row %(row)d, column %(column)d makes two open lines of %(three)d. Blocking one leaves the other."
        ),
        Threat.SINGLE: _(
            "Row %(row)d, column %(column)d starts it: each threat must be blocked, until there are two at once."
        ),
        Threat.BLOCK: _("Row %(row)d, column %(column)d blocks, and leaves more threats to come than can be met."),
        Threat.QUIET: _("Row %(row)d, column %(column)d threatens nothing yet, but prepares more than can be met."),
        Threat.OTHER: _("It starts at row %(row)d, column %(column)d, and every answer to that loses."),
    }
    return sentences[threat]
