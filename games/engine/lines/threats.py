"""Wins by force: runs of threats that leave the other side no time for anything else.

A win found here is proved, because every answer to a threat is tried, counter-threats included.
"""

from collections import defaultdict

from games.engine.deadline import Deadline
from games.engine.lines.tally import Tally

MAX_FOURS = 12
MAX_REMEMBERED = 200_000


class ThreatSearch:
    def __init__(self, tally: Tally, deadline: Deadline) -> None:
        self.tally = tally
        self.deadline = deadline
        # The greatest depth at which each position has been searched in vain.
        self._no_fours: dict[tuple[int, int], int] = {}
        self._no_threats: dict[tuple[int, int], int] = {}

    def win_by_fours(self, side: int, depth: int = MAX_FOURS) -> int | None:
        """The first move of a win in which every move makes a four, for `side` to move."""
        tally = self.tally
        if wins := tally.winning_cells(side):
            return min(wins)
        fours = tally.fours(side)
        if blocks := tally.winning_cells(1 - side):
            fours = {cell: fours[cell] for cell in blocks if len(blocks) == 1 and cell in fours}
        for cell, wins in fours.items():
            if len(wins) > 1:
                return cell
        position = (tally.key, side)
        if not fours or self._no_fours.get(position, 1) >= depth:
            return None
        self.deadline.check()
        for cell, (block,) in fours.items():
            if not blocks and not self._leads_on(cell, block, side):
                continue
            tally.place(cell, side)
            tally.place(block, 1 - side)
            found = self.win_by_fours(side, depth - 1)
            tally.undo()
            tally.undo()
            if found is not None:
                return cell
        _remember(self._no_fours, position, depth)
        return None

    def win_by_threats(self, side: int, depth: int) -> int | None:
        """The first move of a win in which every move makes a four or threatens a fork, for `side` to move."""
        tally = self.tally
        position = (tally.key, side)
        if self._no_threats.get(position, -1) >= depth:
            return None
        self.deadline.check()
        if (cell := self.win_by_fours(side)) is not None:
            return cell
        for cell, cost in self._threats(side) if depth else ():
            tally.place(cell, side)
            wins = self._beats_every_answer(side, depth - cost)
            tally.undo()
            if wins:
                return cell
        _remember(self._no_threats, position, depth)
        return None

    def _leads_on(self, cell: int, block: int, side: int) -> bool:
        """Whether a four leaves material for another. One that does not only spends a threat."""
        tally = self.tally
        own, other, enough = tally.counts[side], tally.counts[1 - side], tally.length - 3
        return any(
            own[stretch] >= enough and not other[stretch] and block not in tally.cells_of[stretch]
            for stretch in tally.through[cell]
        )

    def _threats(self, side: int) -> list[tuple[int, int]]:
        """The moves worth trying, best first, each with the depth that it costs."""
        tally = self.tally
        if blocks := tally.winning_cells(1 - side):
            return [(cell, 0) for cell in blocks if len(blocks) == 1]
        # A fork needs two stretches that are two marks short, so a threat to fork adds to two, or to a four's.
        promise: dict[int, int] = defaultdict(int)
        for stretch in tally.open[side][tally.length - 3]:
            for cell in tally.cells_of[stretch]:
                if tally.is_free[cell]:
                    promise[cell] += 1
        fours = tally.fours(side)
        moves = [cell for cell, count in promise.items() if count > 1 or cell in fours]
        if (stoppers := tally.fork_stoppers(1 - side)) is not None:
            moves = [cell for cell in moves if cell in stoppers or cell in fours]
        return [(cell, 1) for cell in sorted(moves, key=promise.__getitem__, reverse=True)]

    def _beats_every_answer(self, side: int, depth: int) -> bool:
        tally, defender = self.tally, 1 - side
        if tally.winning_cells(defender):
            return False
        if wins := tally.winning_cells(side):
            if len(wins) > 1:
                return True
            answers = list(wins)
        elif (stoppers := tally.fork_stoppers(side)) is not None:
            answers = [*stoppers, *(cell for cell in tally.fours(defender) if cell not in stoppers)]
        else:
            return False
        for answer in answers:
            tally.place(answer, defender)
            # A counter-four must be blocked whatever depth is left.
            floor = 1 if tally.open[defender][tally.length - 1] else 0
            found = self.win_by_threats(side, max(depth, floor))
            tally.undo()
            if found is None:
                return False
        return True


def _remember(table: dict[tuple[int, int], int], position: tuple[int, int], depth: int) -> None:
    if len(table) >= MAX_REMEMBERED:
        table.clear()
    table[position] = depth
