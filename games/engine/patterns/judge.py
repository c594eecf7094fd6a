"""The threat search, as a judge for reviews."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine.deadline import Deadline
from games.engine.patterns.scene import Scene
from games.engine.patterns.shapes import FIVE, FORK, FOUR
from games.engine.patterns.threats import ThreatSearch, answers_to_threat
from games.engine.patterns.weights import appeal
from games.rules import Cell, Position

QUIET_MOVES_FIRST = 20


@dataclass
class ThreatJudge:
    search: ThreatSearch
    effort: int
    is_exact = False

    def winning_move(self, position: Position, deadline: Deadline) -> Cell | None:
        self.search.deadline = deadline
        cell = self._win(Scene.of(position.board, position.turn))
        return None if cell is None else divmod(cell, position.size)

    def holding_moves(self, position: Position, deadline: Deadline) -> Iterator[Cell]:
        self.search.deadline = deadline
        return (divmod(cell, position.size) for cell in self._holding(Scene.of(position.board, position.turn)))

    def natural_move(self, position: Position, deadline: Deadline) -> Cell:
        scene = Scene.of(position.board, position.turn)
        blocks = [cell for cell in _defences(scene) if scene.mine[cell] < FOUR]
        # Where no one move stops every threat, stop the worst.
        return divmod(blocks[0] if blocks else max(scene.free_cells(), key=scene.theirs.__getitem__), position.size)

    def _win(self, scene: Scene) -> int | None:
        self.search.deadline.check()
        cell = self.search.easiest_win(scene, self.effort)
        if cell is None and scene.theirs.count(FIVE) == 1:
            # A four may only put the question off, so judge what is left once it is blocked.
            after = scene.play(block := scene.theirs.find(FIVE))
            if 0 in after.marks and next(self._holding(after), None) is None:
                return block
        return cell

    def _holding(self, scene: Scene) -> Iterator[int]:
        return (cell for cell in _defences(scene) if scene.mine[cell] == FIVE or self._win(scene.play(cell)) is None)


def _defences(scene: Scene) -> list[int]:
    """Return every move that might hold.

    Quiet ones come first, since a threat that seems to hold may only gain time.
    """
    answers = answers_to_threat(scene)
    cells = sorted(scene.free_cells() if answers is None else answers, key=appeal(scene).__getitem__, reverse=True)
    wins = [cell for cell in cells if scene.mine[cell] >= FORK]
    quiet = [cell for cell in cells if not scene.mine[cell]]
    return list(dict.fromkeys([*wins, *quiet[:QUIET_MOVES_FIRST], *cells]))
