from collections.abc import Sequence

from games.models import BoardKind
from games.presenting.looks.classic import ClassicLook
from games.presenting.translation import gettext as _
from games.rules import Cell, Position


class MisereLook(ClassicLook):
    def caption(self, board: BoardKind) -> str:
        return _("a line loses")

    def sample(self) -> Sequence[Cell]:
        return (2, 0), (0, 1), (1, 1), (2, 2), (0, 2)

    def rules(self) -> str:
        return _("Whoever makes three in a row loses.")

    def more_rules(self) -> Sequence[str]:
        return (
            _("You have to move, so try to leave your opponent no safe cell."),
            _("A full board without a line is a tie."),
        )

    def note(self, position: Position) -> str:
        return _("Avoid three in a row.")

    def explain_win(self, loser: str) -> str:
        return _("%(name)s made a line.") % {"name": loser}
