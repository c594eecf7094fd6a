"""How "hard" looks ahead: a short way, and with no fitted weights, so that it stays as easy to beat."""

import heapq
from collections.abc import Iterator
from contextlib import contextmanager

from games.engine.deadline import Deadline, OutOfTime
from games.engine.lines.counted import ME, THEM, CountedBoard

WON = 10**9
DEPTH = 2
ROOT_WIDTH = 16
WIDTH = 7
LONGEST_RUN = 12
LONGEST_RUN_AHEAD = 4


class Lookahead:
    def __init__(self, counted: CountedBoard, deadline: Deadline) -> None:
        self.counted = counted
        self.deadline = deadline

    def run_of_fours(self) -> int | None:
        """Return the first move of a win in which every move makes a four."""
        with self._within(0.5):
            return self._win_by_fours(ME, LONGEST_RUN)
        return None

    def best_move(self, ranked: list[int]) -> int:
        """Return the best of `ranked`, which is every free cell, most promising first.

        Neither side may have a four.
        """
        counted = self.counted
        if (stoppers := counted.fork_stoppers(THEM)) is not None:
            urgent = stoppers | counted.fours(ME).keys()
            ranked = [cell for cell in ranked if cell in urgent] or ranked
        moves = ranked[:ROOT_WIDTH]
        with self._within(1):
            for depth in range(1, DEPTH + 1):
                scores = {}
                best = -2 * WON
                for cell in moves:
                    counted.place(cell, ME)
                    scores[cell] = -self._negamax(THEM, depth - 1, -2 * WON, -best)
                    counted.undo()
                    best = max(best, scores[cell])
                if best <= -WON and depth > 1:
                    break  # Everything loses to best play, so keep the order that resisted longest.
                moves.sort(key=scores.__getitem__, reverse=True)
                if best >= WON:
                    break
        return moves[0]

    def _negamax(self, side: int, depth: int, alpha: int, beta: int) -> int:
        counted = self.counted
        self.deadline.check()
        if self._win_by_fours(side, LONGEST_RUN_AHEAD) is not None:
            return WON + depth
        # Forced moves are searched past the horizon, or a threat would look like a gain.
        if blocks := counted.winning_cells(1 - side):
            if len(blocks) > 1:
                return -WON - depth
            moves = list(blocks)
        elif (stoppers := counted.fork_stoppers(1 - side)) is not None and depth > -2:
            moves = [*stoppers, *(counted.fours(side) if depth > 0 or not stoppers else ())]
            depth -= 1
        elif depth > 0 and (moves := self._likely_moves(side)):
            depth -= 1
        else:
            return counted.advantage(side)

        best = -WON - depth
        for cell in moves:
            counted.place(cell, side)
            best = max(best, -self._negamax(1 - side, depth, -beta, -max(alpha, best)))
            counted.undo()
            if best >= beta:
                break
        return best

    def _win_by_fours(self, side: int, depth: int) -> int | None:
        counted = self.counted
        if wins := counted.winning_cells(side):
            return min(wins)
        fours = counted.fours(side)
        if blocks := counted.winning_cells(1 - side):
            fours = {cell: fours[cell] for cell in blocks if len(blocks) == 1 and cell in fours}
        for cell, wins in fours.items():
            if len(wins) > 1:
                return cell
        for cell, (block,) in fours.items() if depth > 1 else ():
            if blocks or self._leads_on(cell, block, side):
                self.deadline.check()
                counted.place(cell, side)
                counted.place(block, 1 - side)
                found = self._win_by_fours(side, depth - 1)
                counted.undo()
                counted.undo()
                if found is not None:
                    return cell
        return None

    def _leads_on(self, cell: int, block: int, side: int) -> bool:
        """Return whether a four leaves material for another. One that does not only spends a threat."""
        counted = self.counted
        own = counted.counts[side]
        other = counted.counts[1 - side]
        enough = counted.length - 3
        return any(
            own[stretch] >= enough and not other[stretch] and block not in counted.cells_of[stretch]
            for stretch in counted.through[cell]
        )

    def _likely_moves(self, side: int) -> list[int]:
        values = self.counted.values(side, least=max(1, self.counted.length - 3))
        if len(values) < WIDTH:
            values = self.counted.values(side)
        return heapq.nlargest(WIDTH, values, key=values.__getitem__)

    @contextmanager
    def _within(self, fraction: float) -> Iterator[None]:
        """Give a block a share of the time that is left, and leave the board as it was."""
        whole = self.deadline
        marks = len(self.counted.history)
        self.deadline = whole.share(fraction)
        try:
            yield
        except OutOfTime:
            self.counted.rewind(marks)
        finally:
            self.deadline = whole
