"""A review in words, each sentence marked as proof or as opinion."""

from itertools import groupby
from typing import NamedTuple

from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext as _

from games.engine import Finding, Flaw, Review, Threat
from games.models import Game
from games.presenting.wording import Names
from games.rules import Cell, Mark, Position

# An open line of one mark is nothing to speak of.
WITH_LINES_OF_THREE = {
    Threat.OPEN_FOUR: Threat.FORK,
    Threat.FOUR_AND_THREE: Threat.SINGLE,
    Threat.DOUBLE_THREE: Threat.SINGLE,
}


class Claim(NamedTuple):
    text: SafeString
    is_proved: bool


class Lesson(NamedTuple):
    key: int
    """Its place among the review's findings."""
    finding: Finding
    heading: SafeString
    claims: list[Claim]


class Spell(NamedTuple):
    """Steps in a row at which one side had a forced win."""

    mark: Mark
    first: int
    last: int
    length: int


def spells(review: Review) -> list[Spell]:
    runs = ((mark, [each[0] for each in run]) for mark, run in groupby(enumerate(review.forced), lambda each: each[1]))
    return [Spell(mark, steps[0], steps[-1], len(steps)) for mark, steps in runs if mark]


def lessons(review: Review, game: Game, names: Names) -> list[Lesson]:
    """The turning point first."""
    found = []
    position = game.position
    for index, finding in enumerate(review.findings):
        if _was_given(finding, game) and finding != review.turning_point:
            continue
        values: dict[str, object] = {
            "number": finding.number,
            "name": names[finding.mark],
            "attacker": names[finding.attacker],
            "three": position.win_length - 2,
        }
        claims = [
            Claim(mark_safe(sentence % (values | _place(cell))), is_proved)
            for sentence, cell, is_proved in _claims(finding, position)
        ]
        if finding == review.turning_point and game.winner != finding.attacker and not position.is_over:
            claims.append(Claim(mark_safe(_("%(attacker)s could still win when the game ended.") % values), True))
        found.append(Lesson(index, finding, mark_safe(_heading(finding, game) % values), claims))
    return sorted(found, key=lambda lesson: lesson.finding != review.turning_point)


def _was_given(finding: Finding, game: Game) -> bool:
    return finding.number <= (game.match.given_moves or 0)


def _heading(finding: Finding, game: Game) -> str:
    if finding.flaw is Flaw.FORCED_WIN:
        return _("%(name)s was winning from the start")
    if finding.flaw is Flaw.LOOKS_WEAK:
        return _("Move %(number)d looks weak for %(name)s")
    if finding.flaw is Flaw.MISSED_WIN and finding.is_certain:
        return _("On move %(number)d, %(name)s missed a forced win")
    if finding.flaw is Flaw.MISSED_WIN:
        return _("On move %(number)d, %(name)s seems to have missed a forced win")
    if _was_given(finding, game):
        return _("The turning point was move %(number)d, before this practice began")
    if not finding.is_certain:
        return _("Move %(number)d, by %(name)s, was the turning point")
    if game.winner == finding.attacker:
        return _("Move %(number)d lost the game for %(name)s")
    # It ended some other way: by a clock, a resignation, an agreement or a correction.
    return _("Move %(number)d left %(name)s in a lost position")


def _claims(finding: Finding, game: Position) -> list[tuple[str, Cell | None, bool]]:
    """Each sentence, the cell that it speaks of, and whether it is proved."""
    better = finding.better
    is_certain = finding.is_certain
    threat = _threat(
        finding.threat if game.win_length > 3 else WITH_LINES_OF_THREE.get(finding.threat, finding.threat)
    )
    if finding.flaw is Flaw.LOOKS_WEAK:
        return [(_("Estimate: row %(row)d, column %(column)d looks better."), better, False)]
    if finding.flaw is Flaw.FORCED_WIN:
        return [(_("%(attacker)s had a forced win before the first move, and never let it go."), None, True)]
    if finding.flaw is Flaw.MISSED_WIN:
        caveat = [] if is_certain else [(_("After the move that was played, no forced win was found."), None, False)]
        return [(threat, better, True), *caveat]
    start = finding.line[0] if finding.line else None
    win = _("After it, %(attacker)s had a forced win.") + (f" {threat}" if start else "")
    if game.is_over and finding.step == len(game.moves):
        win = _("It lost at once.")
    if better:
        return [(win, start, True), (_("Row %(row)d, column %(column)d would have held."), better, is_certain)]
    none = _("No cell that would have held was found, so the game may have been lost earlier.")
    return [(win, start, True), (none, None, False)]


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
            "Row %(row)d, column %(column)d makes a threat. Every answer leads to more, until two come at once."
        ),
        Threat.BLOCK: _("Row %(row)d, column %(column)d blocks, and leaves more threats to come than can be met."),
        Threat.QUIET: _("Row %(row)d, column %(column)d threatens nothing yet, but prepares more than can be met."),
        Threat.OTHER: _("It starts at row %(row)d, column %(column)d, and every answer to that loses."),
    }
    return sentences[threat]


def _place(cell: Cell | None) -> dict[str, object]:
    return {"row": cell[0] + 1, "column": cell[1] + 1} if cell else {}
