"""What "Show best moves" draws on a replay's board."""

from typing import NamedTuple

from django.utils.translation import gettext as _

from games.engine import Appraisal
from games.engine.solved.distances import merit
from games.rules import Cell, Mark


class Verdict(NamedTuple):
    """What one cell would lead to, for the side to move."""

    cell: Cell
    result: str
    """One of "win", "tie" and "loss"."""
    moves: int
    """How many that side then makes before the end, this one included. A tie has none."""
    is_best: bool

    @property
    def word(self) -> str:
        return {"win": _("Win"), "tie": _("Tie"), "loss": _("Loss")}[self.result]

    @property
    def sign(self) -> str:
        """The same in brief, for small cells."""
        return {"win": f"+{self.moves}", "tie": "=", "loss": f"\N{MINUS SIGN}{self.moves}"}[self.result]


def verdicts(appraisal: Appraisal) -> list[Verdict]:
    best = max(map(merit, appraisal.distances.values()), default=0)
    return [
        Verdict(cell, _result(distance), (abs(distance) + 1) // 2, merit(distance) == best)
        for cell, distance in appraisal.distances.items()
    ]


def proved_winner(appraisal: Appraisal, turn: Mark) -> Mark | None:
    """Return who can force a win, if the position was solved and anyone can."""
    best = max(appraisal.distances.values(), key=merit, default=0)
    return {"win": turn, "tie": None, "loss": turn.other}[_result(best)]


def _result(distance: int) -> str:
    if distance == 0:
        return "tie"
    return "win" if distance > 0 else "loss"
