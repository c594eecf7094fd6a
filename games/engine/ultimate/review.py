"""Proofs, working back from the end for as long as there is time, and estimates for the moves before those."""

from contextlib import suppress

from games.engine.deadline import Deadline, OutOfTime
from games.engine.findings import Finding, Flaw, Review
from games.engine.ultimate.search import WIN, Search, cell_of
from games.rules import Cell, Position

PROVING_SHARE = 0.6
ESTIMATE_DEPTH = 4
# About a third of what a small board is worth in the opening.
NOTICEABLE_LOSS = 0.1
MOST_ESTIMATES = 3


def review(game: Position, deadline: Deadline) -> Review:
    proofs: list[Finding] = []
    unproved, proving = len(game.moves), deadline.share(PROVING_SHARE)
    forced_win = _start_of_forced_win(game, proving.share(0.3))
    with suppress(OutOfTime):
        while unproved:
            if finding := _prove(game, unproved - 1, proving, is_last=not proofs):
                proofs.insert(0, finding)
            unproved -= 1
    proofs = proofs or forced_win
    losses: list[tuple[float, Finding]] = []
    with suppress(OutOfTime):
        for index in reversed(range(min([unproved, *(each.number - 1 for each in forced_win)]))):
            losses.append(_estimate(game, index, deadline))
    worst = sorted(losses, key=lambda loss: -loss[0])[:MOST_ESTIMATES]
    estimates = [finding for loss, finding in worst if loss >= NOTICEABLE_LOSS]
    return Review(tuple(sorted(estimates + proofs, key=lambda each: each.number)), is_exact=not unproved)


def _start_of_forced_win(game: Position, deadline: Deadline) -> list[Finding]:
    """The earliest of the winner's last moves that are each proved to win. This is far cheaper than `_prove`."""
    found: list[Finding] = []
    with suppress(OutOfTime):
        for index in reversed([index for index, (_, mark) in enumerate(game.history) if mark is game.winner]):
            search, played = Search(game.rewound(index), deadline), game.moves[index]
            if search.result(next(move for move in search.moves if cell_of(move) == played)) < 1:
                break
            found = [Finding.at(game, index, Flaw.FORCED_WIN, played)] if index < len(game.moves) - 1 else []
    return found


def _prove(game: Position, index: int, deadline: Deadline, *, is_last: bool) -> Finding | None:
    search = Search(game.rewound(index), deadline)
    moves = {cell_of(move): move for move in sorted(search.moves, reverse=True)}
    achieved = search.result(moves.pop(game.moves[index]))
    best: tuple[int, Cell] = achieved, game.moves[index]
    for cell, move in moves.items():
        if best[0] < 1 and (result := search.result(move)) > best[0]:
            best = result, cell
    if achieved < 0 <= best[0] and is_last:
        return Finding.at(game, index, Flaw.LOSING_MOVE, best[1])
    return Finding.at(game, index, Flaw.MISSED_WIN, best[1]) if achieved < 1 == best[0] else None


def _estimate(game: Position, index: int, deadline: Deadline) -> tuple[float, Finding]:
    search = Search(game.rewound(index), deadline)
    moves = {cell_of(move): move for move in sorted(search.moves, reverse=True)}
    better = game.moves[index]
    achieved = best = search.score(moves.pop(better), ESTIMATE_DEPTH)
    for cell, move in moves.items():
        if (score := search.score(move, ESTIMATE_DEPTH, best)) > best:
            best, better = score, cell
    return _capped(best) - _capped(achieved), Finding.at(game, index, Flaw.LOOKS_WEAK, better)


def _capped(score: float) -> float:
    """A quicker win is no better than a slower one."""
    return max(-WIN, min(WIN, score))
