from typing import TYPE_CHECKING

from games.rules.mark import Mark
from games.rules.variants.classic import Classic, Outcome

if TYPE_CHECKING:
    from games.rules.position import Position


class Misere(Classic):
    name = "misere"
    in_words = "Whoever makes a line loses."
    only_board = (3, 3)

    def outcome(self, position: "Position") -> Outcome | None:
        outcome = super().outcome(position)
        return outcome._replace(winner=outcome.winner.other) if outcome and outcome.winner else outcome

    def could_still_win(self, position: "Position", mark: Mark) -> bool:
        return super().could_still_win(position, mark.other)
