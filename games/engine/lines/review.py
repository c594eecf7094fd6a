"""What went wrong in a finished game. Only what has been proved is reported."""

from contextlib import suppress

from games.engine.deadline import Deadline, OutOfTime
from games.engine.findings import Finding, Flaw, Review
from games.engine.lines.solver import Needs, Solver, after, is_within_reach, needs_of
from games.engine.lines.tally import ME, THEM, Tally
from games.rules import Board, Position


def review(position: Position, deadline: Deadline) -> Review:
    findings = {finding.number: finding for finding in _oversights(position)}
    is_exact = False
    with suppress(OutOfTime):
        is_exact = _solve_backwards(position, Solver(deadline), findings)
    return Review(tuple(findings[number] for number in sorted(findings)), is_exact)


def _oversights(position: Position) -> list[Finding]:
    """Lines that were one move away, and were neither made nor blocked."""
    tally, findings = Tally(Board.empty(position.size, position.win_length), position.first), []
    for index, (cell, side) in enumerate(_cells_and_sides(position)):
        wins, blocks = tally.winning_cells(side), tally.winning_cells(1 - side)
        # Two cells to block are one too many, so then no cell was better.
        urgent = wins or (blocks if len(blocks) == 1 else set())
        if urgent and cell not in urgent:
            flaw = Flaw.MISSED_WIN if wins else Flaw.MISSED_BLOCK
            findings.append(_finding(position, index, flaw, min(urgent)))
        tally.place(cell, side)
    return findings


def _solve_backwards(position: Position, solver: Solver, findings: dict[int, Finding]) -> bool:
    """Find the last move that changed the result of perfect play, starting from the end, where it is cheap."""
    tally = Tally(Board.empty(position.size, position.win_length), position.first)
    for cell, side in _cells_and_sides(position):
        tally.place(cell, side)
    for index in reversed(range(len(position.moves))):
        played, side = tally.history[-1]
        tally.undo()
        if not is_within_reach(tally):
            return False
        mover, other = needs_of(tally, side), needs_of(tally, 1 - side)
        achieved = _outcome(solver, played, mover, other)
        if achieved == 1 or (solver.is_lost(mover, other) if achieved < 0 else not solver.can_win(mover, other)):
            continue
        possible = 1 if solver.can_win(mover, other) else 0
        values = tally.values(side)
        cells = sorted(tally.free_cells(), key=lambda cell: values.get(cell, 0), reverse=True)
        cells = sorted(tally.winning_cells(side)) + cells
        better = next(cell for cell in cells if _outcome(solver, cell, mover, other) == possible)
        flaw = Flaw.LOSING_MOVE if achieved < 0 else Flaw.MISSED_WIN
        findings[index + 1] = _finding(position, index, flaw, better)
        break
    return True


def _outcome(solver: Solver, cell: int, mover: Needs, other: Needs) -> int:
    """1 if a move wins against perfect play, -1 if it loses, and 0 if it ties."""
    mover, other = after(1 << cell, mover, other)
    if solver.is_lost(other, mover):
        return 1
    return -1 if solver.can_win(other, mover) else 0


def _cells_and_sides(position: Position) -> list[tuple[int, int]]:
    """The moves, as a Tally of the first player's numbers them."""
    sides = {position.first: ME, position.first.other: THEM}
    return [(row * position.size + column, sides[mark]) for (row, column), mark in position.history]


def _finding(position: Position, index: int, flaw: Flaw, better: int) -> Finding:
    return Finding.at(position, index, flaw, divmod(better, position.size))
