"""Choosing a move on a board too large to solve: win by force if possible, else improve and stay safe."""

import heapq
from collections.abc import Iterator
from contextlib import contextmanager

from games.engine.deadline import Deadline, OutOfTime
from games.engine.lines.tally import ME, THEM, Tally
from games.engine.lines.threats import ThreatSearch

WON = 10**9
ROOT_WIDTH = 16
WIDTH = 7
MAX_THREAT_DEPTH = 12


class Search:
    def __init__(self, tally: Tally, deadline: Deadline) -> None:
        self.tally = tally
        self.deadline = deadline
        self.threats = ThreatSearch(tally, deadline)
        self._best_reply: dict[int, int] = {}

    def best_move(self, ranked: list[int]) -> int:
        """`ranked` is every free cell, most promising first. Neither side may have a four."""
        if (cell := self.forced_win(0.3)) is not None:
            return cell
        candidates = self.look_ahead(ranked, fraction=0.5)
        return self._first_safe(candidates + [cell for cell in ranked if cell not in candidates])

    def forced_win(self, fraction: float, max_depth: int = MAX_THREAT_DEPTH) -> int | None:
        with self._within(fraction):
            for depth in range(max_depth + 1):
                if (cell := self.threats.win_by_threats(ME, depth)) is not None:
                    return cell
        return None

    def look_ahead(self, ranked: list[int], *, fraction: float, max_depth: int = 8) -> list[int]:
        """The likeliest moves, best first, by an alpha-beta search that deepens while there is time."""
        tally = self.tally
        if (stoppers := tally.fork_stoppers(THEM)) is not None:
            urgent = stoppers | tally.fours(ME).keys()
            ranked = [cell for cell in ranked if cell in urgent] or ranked
        moves = ranked[:ROOT_WIDTH]
        with self._within(fraction):
            for depth in range(1, max_depth + 1):
                scores, best = {}, -2 * WON
                for cell in moves:
                    tally.place(cell, ME)
                    scores[cell] = -self._negamax(THEM, depth - 1, -2 * WON, -best)
                    tally.undo()
                    best = max(best, scores[cell])
                if best <= -WON and depth > 1:
                    break  # Everything loses to best play, so keep the order that resisted longest.
                moves.sort(key=scores.__getitem__, reverse=True)
                if best >= WON:
                    break
        return moves

    def _first_safe(self, moves: list[int]) -> int:
        """The first move that leaves the other side no forced win, or else the one that puts it off longest."""
        tally, choice = self.tally, 0
        with self._within(1):
            for depth in range(MAX_THREAT_DEPTH + 1):
                # Moves that a shallower search refuted stay refuted.
                for index in range(choice, len(moves)):
                    if not self._loses(moves[index], depth):
                        choice = index
                        break
                else:
                    break
        assert tally.is_free[moves[choice]]
        return moves[choice]

    def _loses(self, cell: int, depth: int) -> bool:
        tally = self.tally
        tally.place(cell, ME)
        blocks = tally.winning_cells(ME)
        if len(blocks) == 1:
            # A four only puts the question off, so judge what is left once it is blocked.
            tally.place(blocks.pop(), THEM)
            answers = tally.winning_cells(THEM) or tally.fork_stoppers(THEM)
            if answers is None:
                answers = set(self._likely_moves(ME))
            loses = bool(tally.free_cells()) and all(self._loses(answer, depth) for answer in answers)
            tally.undo()
        else:
            loses = self.threats.win_by_threats(THEM, depth) is not None
        tally.undo()
        return loses

    def _negamax(self, side: int, depth: int, alpha: int, beta: int) -> int:
        tally = self.tally
        self.deadline.check()
        if self.threats.win_by_fours(side, 4) is not None:
            return WON + depth
        # Forced moves are searched past the horizon, or a threat would look like a gain.
        if blocks := tally.winning_cells(1 - side):
            if len(blocks) > 1:
                return -WON - depth
            moves = list(blocks)
        elif (stoppers := tally.fork_stoppers(1 - side)) is not None and depth > -2:
            moves = [*stoppers, *(tally.fours(side) if depth > 0 or not stoppers else ())]
            depth -= 1
        elif depth > 0 and (moves := self._likely_moves(side)):
            depth -= 1
        else:
            return tally.standing(side)

        key, best = tally.key, -WON - depth
        if (remembered := self._best_reply.get(key)) in moves:
            moves.sort(key=lambda cell: cell != remembered)
        for cell in moves:
            tally.place(cell, side)
            score = -self._negamax(1 - side, depth, -beta, -max(alpha, best))
            tally.undo()
            if score > best:
                best = score
                self._best_reply[key] = cell
                if best >= beta:
                    break
        return best

    def _likely_moves(self, side: int) -> list[int]:
        values = self.tally.values(side, least=max(1, self.tally.length - 3))
        if len(values) < WIDTH:
            values = self.tally.values(side)
        return heapq.nlargest(WIDTH, values, key=values.__getitem__)

    @contextmanager
    def _within(self, fraction: float) -> Iterator[None]:
        """Give a block a share of the time that is left, and leave the board as it was."""
        whole, marks = self.deadline, len(self.tally.history)
        self.deadline = self.threats.deadline = whole.share(fraction)
        try:
            yield
        except OutOfTime:
            self.tally.rewind(marks)
        finally:
            self.deadline = self.threats.deadline = whole
