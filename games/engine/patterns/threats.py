"""Wins by force: runs of threats that leave the other side no time for anything else.

A win found here is proved, because every answer to a threat is tried, counter-threats included. Not every attack is
tried, so a win can be missed. Each attacking move spends *effort*, and more if it does not follow on from the last.
"""

from itertools import compress
from typing import TypeVar

from games.engine.deadline import Deadline
from games.engine.patterns.scene import Scene, cells_with
from games.engine.patterns.shapes import CROSSING_THREES, FIVE, FORK, FOUR, FOUR_AND_THREE

T = TypeVar("T")

MAX_REMEMBERED = 50_000
MAX_FOURS = 12
MOST_EFFORT = 12
ANYWHERE = -1
# The effort of an attack that is in no line with the last. Any other costs 1.
STRAY = 2


class ThreatSearch:
    """Every method raises OutOfTime once the deadline has passed. What it has learned by then is kept."""

    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        # By the side to move and the marks: a move that wins, or the most effort that has been spent in vain.
        self._wins: tuple[dict[bytes, int], ...] = ({}, {})
        self._in_vain: tuple[dict[bytes, int], ...] = ({}, {})
        self._refutation: dict[int, int] = {}

    def win_by_fours(self, scene: Scene, last: int = ANYWHERE, depth: int = MAX_FOURS) -> int | None:
        """Return the first move of a win in which every move makes a four."""
        mine, theirs = scene.mine, scene.theirs
        if FIVE in mine:
            return mine.find(FIVE)
        if FIVE in theirs:
            block = theirs.find(FIVE)
            if mine[block] < FOUR or theirs.count(FIVE) > 1:
                return None
            if mine[block] == FORK:
                return block
            fours = [block]
        elif FORK in mine:
            return mine.find(FORK)
        else:
            fours = cells_with(FOUR_AND_THREE, mine)
            if FOUR in mine:
                # A four that crosses no three only spends a threat.
                building, near = scene.building(scene.side), scene.grid.near[last]
                fours += [
                    cell
                    for cell in cells_with(FOUR, mine)
                    if building[cell] in CROSSING_THREES and (cell in near or last == ANYWHERE)
                ]
        for cell in fours if depth else ():
            self.deadline.check()
            after = scene.play(cell)
            if self.win_by_fours(after.play(after.theirs.find(FIVE)), cell, depth - 1) is not None:
                return cell
        return None

    def easiest_win(self, scene: Scene, most_effort: int) -> int | None:
        wins = (self.win(scene, effort) for effort in range(most_effort + 1))
        return next((cell for cell in wins if cell is not None), None)

    def win(self, scene: Scene, effort: int, last: int = ANYWHERE) -> int | None:
        """Return the first move of a win in which every move makes a four or threatens a fork."""
        wins, in_vain = self._wins[scene.side], self._in_vain[scene.side]
        if (cell := wins.get(scene.marks)) is not None:
            return cell
        spent = in_vain.get(scene.marks, -1)
        if spent >= effort:
            return None
        self.deadline.check()
        if spent < 0 and (cell := self.win_by_fours(scene)) is not None:
            return remember(wins, scene, cell)
        for cell, left, lead in self._attacks(scene, effort, last):
            if self.is_lost(scene.play(cell), left, lead):
                return remember(wins, scene, cell)
        remember(in_vain, scene, effort)
        return None

    def is_lost(self, scene: Scene, effort: int, last: int = ANYWHERE) -> bool:
        """Return whether the side to move is under a threat, and every answer to it loses."""
        answers = answers_to_threat(scene)
        if answers is None:
            return False
        if (known := self._refutation.get(last)) in answers:
            answers.sort(key=lambda cell: cell != known)
        for cell in answers:
            if self.win(scene.play(cell), effort, last) is None:
                self._refutation[last] = cell
                return False
        return True

    def _attacks(self, scene: Scene, effort: int, last: int) -> list[tuple[int, int, int]]:
        """Return the moves worth trying, best first.

        Each comes with the effort left, and the move to follow on from.
        """
        mine, theirs = scene.mine, scene.theirs
        if FIVE in theirs:
            return [(theirs.find(FIVE), effort, last)] if theirs.count(FIVE) == 1 else []
        if not effort:
            return []
        cells, building = list(compress(scene.grid.cells, mine)), scene.building(scene.side)
        if FORK in theirs:
            cells = [cell for cell in cells if mine[cell] >= FOUR or theirs[cell] >= FOUR]
        if effort == 1:
            cells = [cell for cell in cells if building[cell] in CROSSING_THREES]
        cells.sort(key=building.__getitem__, reverse=True)
        near = scene.grid.near[last]
        costs = [(cell, 1 if last == ANYWHERE or cell in near else STRAY) for cell in cells]
        return [(cell, effort - cost, cell) for cell, cost in costs if cost == 1 or effort > cost]


def answers_to_threat(scene: Scene) -> list[int] | None:
    """Return every move that does not lose at once to a four or a fork.

    None if the side to move need answer neither.
    """
    mine, theirs = scene.mine, scene.theirs
    if FIVE in mine:
        return None
    if FIVE in theirs:
        return [theirs.find(FIVE)] if theirs.count(FIVE) == 1 else []
    if FORK not in theirs or FORK in mine:
        return None
    stoppers = scene.fork_stoppers()
    answers = sorted(stoppers, key=scene.building(scene.side).__getitem__, reverse=True)
    if FOUR in mine or FOUR_AND_THREE in mine:
        answers += [cell for cell in scene.fours() if cell not in stoppers]
    return answers


def remember(table: dict[bytes, T], scene: Scene, value: T) -> T:
    if len(table) >= MAX_REMEMBERED:
        table.clear()
    table[scene.marks] = value
    return value
