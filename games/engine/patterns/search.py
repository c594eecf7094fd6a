"""Looking ahead by alpha-beta: deep along likely moves and threats, and briefly along the rest."""

from contextlib import suppress

from games.engine.deadline import Deadline, OutOfTime
from games.engine.patterns.scene import Scene
from games.engine.patterns.shapes import FIVE, FORK
from games.engine.patterns.threats import MOST_EFFORT, ThreatSearch, answers_to_threat, remember
from games.engine.patterns.weights import appeal, likely_moves, standing

WON = 100_000
DECIDED = WON - 1_000
# A win by threats scores less than a shorter one that the search has seen to its end.
BY_THREATS = 20
THREAT_SHARE = 0.1

# Depth is counted in halves of a move, and answering a threat costs only one.
MOVE = 2
ANSWER = 1
MAX_DEPTH = 60
ROOT_WIDTH = 24
LEAST_WIDTH = 4
# How much less deeply a move is first searched, by its rank. Any later one is treated as the last.
REDUCTIONS = (0, 0, 1, 2, 2, 3, 3, 3, 4)
# How much of a lead each unit of depth could take away.
MARGIN = 150


class Search:
    def __init__(self, deadline: Deadline) -> None:
        self.deadline = deadline
        self.threats = ThreatSearch(deadline)
        self.score = 0
        """How the chosen move stands, at the greatest depth reached."""
        # By the marks: the depth searched, the least and the most that the score can be, and the best move.
        self._known: dict[bytes, tuple[int, int, int, int]] = {}

    def best_move(self, scene: Scene, ranked: list[int]) -> int:
        """Return the best of `ranked`, which is every free cell and settles ties.

        Neither side may have a winning cell.
        """
        self.threats.deadline = self.deadline.share(THREAT_SHARE)
        with suppress(OutOfTime):
            if (cell := self.threats.easiest_win(scene, MOST_EFFORT)) is not None:
                self.score = WON
                return cell
        self.threats.deadline = self.deadline
        moves = sorted(ranked, key=appeal(scene).__getitem__, reverse=True)
        answers = answers_to_threat(scene)
        moves = [cell for cell in moves if cell in answers] if answers else moves[:ROOT_WIDTH]
        with suppress(OutOfTime):
            for depth in range(MOVE, MAX_DEPTH + 1, MOVE):
                self._rank(scene, moves, depth)
                if len(moves) == 1 or abs(self.score) > DECIDED:
                    break
        return moves[0]

    def _rank(self, scene: Scene, moves: list[int], depth: int) -> None:
        """Keep the best move first, so that the search can stop at any time. Drop those that lose."""
        best = -WON - 1
        for rank, cell in enumerate(list(moves)):
            score = self._after(scene.play(cell), depth - MOVE, min(rank, 3), best, WON + 1, 1)
            if score < -DECIDED and len(moves) > 1:
                moves.remove(cell)
            elif score > best:
                moves.insert(0, moves.pop(moves.index(cell)))
            if score > best:
                best, self.score, longest_stand = score, score, cell
        if best < -DECIDED:
            moves[:] = [longest_stand]

    def _after(self, scene: Scene, depth: int, rank: int, alpha: int, beta: int, ply: int) -> int:
        """Return the score of the move that led to `scene`.

        Any but the first has to beat `alpha` in a cheap search.
        """
        reduction = REDUCTIONS[rank if rank < len(REDUCTIONS) else -1]
        if reduction or (rank and beta - alpha > 1):
            score = -self._score(scene, depth - reduction, -alpha - 1, -alpha, ply)
            if score <= alpha or (depth <= 0 and score >= beta):
                return score
        return -self._score(scene, depth, -beta, -alpha, ply)

    def _score(self, scene: Scene, depth: int, alpha: int, beta: int, ply: int) -> int:
        """Settle what needs no choice of moves: fours, forks, the horizon, and a lead too large to lose."""
        mine, theirs = scene.mine, scene.theirs
        if FIVE in mine:
            return WON - ply
        if FIVE in theirs:
            if theirs.count(FIVE) > 1:
                return ply + 1 - WON
            return -self._score(scene.play(theirs.find(FIVE)), depth, -beta, -alpha, ply + 1)
        if FORK in mine:
            return WON - ply - 2
        depth = max(depth, 0)
        if FORK not in theirs and depth <= 2 * MOVE:
            score = standing(scene)
            if score - MARGIN * depth >= beta:
                return score
            if not depth:
                return score if self.threats.win_by_fours(scene) is None else WON - ply - BY_THREATS
        return self._best_score(scene, depth, alpha, beta, ply)

    def _best_score(self, scene: Scene, depth: int, alpha: int, beta: int, ply: int) -> int:
        searched, least, most, first = self._known.get(scene.marks, (-1, -WON, WON, -1))
        if searched >= depth:
            if least >= beta or least == most:
                return least
            if most <= alpha:
                return most
        effort = max(0, depth // MOVE - 1)
        if self.threats.win(scene, effort) is not None:
            return WON - ply - BY_THREATS - 2 * effort
        self.deadline.check()

        if is_threatened := FORK in scene.theirs:
            # Past the horizon a four is tried only if nothing else helps, or fours would put off every reckoning.
            moves = ([] if depth else list(scene.fork_stoppers())) or answers_to_threat(scene) or []
        elif not (moves := likely_moves(scene)):
            return 0
        if first in moves:
            moves.insert(0, moves.pop(moves.index(first)))
        best, width = ply + 3 - WON, LEAST_WIDTH + depth
        for rank, cell in enumerate(moves[: 2 * width]):
            if best >= beta or (rank >= width and best > -DECIDED):
                break
            if is_threatened:
                score = self._after(scene.play(cell), depth - ANSWER, min(rank, 1), max(alpha, best), beta, ply + 1)
            else:
                score = self._after(scene.play(cell), depth - MOVE, rank, max(alpha, best), beta, ply + 1)
            if score > best:
                best, first = score, cell
        remember(self._known, scene, (depth, best if best > alpha else -WON, best if best < beta else WON, first))
        return best
