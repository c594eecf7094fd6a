"""Proofs, for as far as there is time to look, and estimates for the moves before the game was decided."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from games.engine.deadline import Deadline, OutOfTime
from games.engine.findings import Finding, Flaw, Review
from games.engine.reviewing import review_with
from games.engine.ultimate.search import WIN, Move, Search, cell_of
from games.rules import Cell, Position

PROVING_SHARE = 0.7
ROUGH_DEPTHS = (3, 5, 7, 9, 11, 13)
WHOLE_GAME = 81
QUICK_ENDING = 7
ESTIMATE_DEPTH = 4
# About a third of what a small board is worth in the opening.
NOTICEABLE_LOSS = 0.1
MOST_ESTIMATES = 3


def review(game: Position, deadline: Deadline) -> Review:
    rough = [DepthJudge(depth) for depth in ROUGH_DEPTHS]
    proved = review_with(game, rough, DepthJudge(WHOLE_GAME), deadline.share(PROVING_SHARE))
    losses: list[tuple[float, Finding]] = []
    with suppress(OutOfTime):
        for index in reversed(range(min(proved.solved_from, len(game.moves)))):
            if not any(proved.forced[index : index + 2]):
                losses.append(_estimate(game, index, deadline))
    worst = sorted(losses, key=lambda loss: -loss[0])[:MOST_ESTIMATES]
    estimates = [finding for loss, finding in worst if loss >= NOTICEABLE_LOSS]
    return proved._replace(findings=tuple(sorted([*estimates, *proved.findings], key=lambda each: each.number)))


def distances(position: Position, deadline: Deadline) -> dict[Cell, int]:
    """Solve every move, which there is time for only near the end."""
    search = Search(position, deadline)
    return {cell_of(move): _distance(search, move) for move in search.moves}


def _distance(search: Search, move: Move) -> int:
    for depth in range(1, WHOLE_GAME + 1, 2):
        if search.wins(move, depth):
            return depth
        if search.loses(move, depth + 1):
            return -(depth + 1)
        # A tie shows at no depth, so it is asked about once the quick endings are ruled out.
        if depth == QUICK_ENDING and not (search.wins(move, WHOLE_GAME) or search.loses(move, WHOLE_GAME)):
            break
    return 0


@dataclass
class DepthJudge:
    depth: int
    """The most moves in a win that it finds."""

    @property
    def is_exact(self) -> bool:
        return self.depth >= WHOLE_GAME

    def winning_move(self, position: Position, deadline: Deadline) -> Cell | None:
        search = Search(position, deadline)
        depths = [*(depth for depth in (1, *ROUGH_DEPTHS) if depth < self.depth), self.depth]
        moves = sorted(search.moves, reverse=True)
        return next((cell_of(move) for depth in depths for move in moves if search.wins(move, depth)), None)

    def holding_moves(self, position: Position, deadline: Deadline) -> Iterator[Cell]:
        search = Search(position, deadline)
        return (cell_of(move) for move in sorted(search.moves, reverse=True) if not search.loses(move, self.depth + 1))

    def natural_move(self, position: Position, deadline: Deadline) -> Cell:
        search = Search(position, deadline)
        return cell_of(max(search.moves, key=lambda move: search.score(move, ESTIMATE_DEPTH)))


def _estimate(game: Position, index: int, deadline: Deadline) -> tuple[float, Finding]:
    search = Search(game.rewound(index), deadline)
    moves = {cell_of(move): move for move in sorted(search.moves, reverse=True)}
    better = game.moves[index]
    achieved = best = search.score(moves.pop(better), ESTIMATE_DEPTH)
    for cell, move in moves.items():
        if (score := search.score(move, ESTIMATE_DEPTH, best)) > best:
            best, better = score, cell
    return _capped(best) - _capped(achieved), Finding.at(game, index, Flaw.LOOKS_WEAK, better, is_certain=False)


def _capped(score: float) -> float:
    """Return a score in which a quicker win is no better than a slower one."""
    return max(-WIN, min(WIN, score))
