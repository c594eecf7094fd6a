"""Reviews of the classic game: by the solver where it can reach, and elsewhere by searching for runs of threats."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from games.engine.deadline import Deadline, OutOfTime
from games.engine.findings import Finding, Review, Threat
from games.engine.lines.counted import ME, THEM, CountedBoard
from games.engine.lines.proving import easiest_first, replies_to
from games.engine.lines.solver import Needs, Solver, is_within_reach, needs_of
from games.engine.patterns import shapes
from games.engine.patterns.judge import ThreatJudge
from games.engine.patterns.scene import Scene
from games.engine.patterns.threats import MOST_EFFORT, ThreatSearch, answers_to_threat
from games.engine.reviewing import review_with
from games.rules import Cell, Position
from games.rules.board import Line, stretches

LEAST_EFFORT = 2
THREATS = {
    shapes.FIVE: Threat.WIN,
    shapes.FORK: Threat.FORK,
    shapes.FOUR_AND_THREE: Threat.FOUR_AND_THREE,
    shapes.DOUBLE_THREE: Threat.DOUBLE_THREE,
    shapes.FOUR: Threat.SINGLE,
    shapes.THREE: Threat.SINGLE,
}


def review(game: Position, deadline: Deadline) -> Review:
    search = ThreatSearch(deadline)
    rough = [ThreatJudge(search, effort) for effort in range(LEAST_EFFORT, MOST_EFFORT + 1)]
    found = review_with(game, rough, SolverJudge(Solver(deadline), rough[0]), deadline)
    return found._replace(findings=tuple(_with_threat(game, finding) for finding in found.findings))


@dataclass
class SolverJudge:
    solver: Solver
    rough: ThreatJudge
    is_exact = True

    def winning_move(self, position: Position, deadline: Deadline) -> Cell | None:
        counted = self._counted(position, deadline)
        if not self.solver.can_win(needs_of(counted, ME), needs_of(counted, THEM)):
            return None
        # The solver would take any win, however slow.
        wins = (cell for cell, needs in _replies(counted) if self.solver.is_lost(*needs))
        return self.rough.winning_move(position, deadline) or next(wins)

    def holding_moves(self, position: Position, deadline: Deadline) -> Iterator[Cell]:
        replies = _replies(self._counted(position, deadline))
        return (cell for cell, (theirs, mine) in replies if 0 in mine or not self.solver.can_win(theirs, mine))

    def natural_move(self, position: Position, deadline: Deadline) -> Cell:
        return self.rough.natural_move(position, deadline)

    def _counted(self, position: Position, deadline: Deadline) -> CountedBoard:
        counted = CountedBoard(position.board, position.turn)
        self.solver.deadline = deadline
        if not is_within_reach(counted):
            raise OutOfTime
        return counted


def _replies(counted: CountedBoard) -> Iterator[tuple[Cell, tuple[Needs, Needs]]]:
    replies = replies_to(counted, easiest_first(counted, counted.free_cells()))
    return ((divmod(cell, counted.size), needs) for cell, needs in replies.items())


def _with_threat(game: Position, finding: Finding) -> Finding:
    """Name what the first move of its line makes, and find the lines of the first move that threatens."""
    position = game.rewound(finding.step)
    threat = None
    for cell in finding.line:
        scene = Scene.of(position.board, position.turn)
        position = position.play(*cell)
        if position.last_mover is not finding.attacker:
            continue
        made = scene.mine[cell[0] * game.size + cell[1]]
        if made == shapes.QUIET:
            threat = threat or (Threat.QUIET if answers_to_threat(scene) is None else Threat.BLOCK)
            continue
        lines = _lines_through(position, cell, {shapes.FIVE: 0, shapes.FORK: 1, shapes.FOUR: 1}.get(made, 2))
        if made == shapes.FORK and len({each for line in lines for each in line}) == game.win_length + 1:
            threat = threat or Threat.OPEN_FOUR
        return finding._replace(threat=threat or THREATS[made], stretches=lines)
    return finding


def _lines_through(position: Position, cell: Cell, most_lacking: int) -> tuple[Line, ...]:
    """Return the stretches in which the last move threatens something.

    One that lacks two marks needs room to move in.
    """
    by_kind: dict[tuple[int, int, int], list[Line]] = defaultdict(list)
    for stretch in stretches(position.size, position.win_length):
        if cell in stretch and position.turn not in (marks := [position.board.at(*each) for each in stretch]):
            (top, left), (row, column) = stretch[:2]
            by_kind[marks.count(None), row - top, column - left].append(stretch)
    return tuple(
        stretch
        for (lacking, _, _), found in by_kind.items()
        if lacking <= min(most_lacking, len(found))
        for stretch in found
    )
