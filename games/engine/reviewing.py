"""Reviews any kind of game, given judges that know it.

It works back from the end, where proofs are cheap. Each helps with the step before: a move that led to its player's
forced win was itself a winning move, however quiet.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol

from games.engine.deadline import Deadline, OutOfTime
from games.engine.findings import Finding, Flaw, Review
from games.rules import Cell, Mark, Position

MOST_MISSED_WINS = 6


class Judge(Protocol):
    """Its wins are proved against every defence. Any question may raise OutOfTime."""

    @property
    def is_exact(self) -> bool:
        """Whether it finds every win."""

    def winning_move(self, position: Position, deadline: Deadline) -> Cell | None:
        """Return the start of a forced win for the side to move, and a short one if it can."""

    def holding_moves(self, position: Position, deadline: Deadline) -> Iterator[Cell]:
        """Return every move after which it finds no forced win for the other side, likeliest first."""

    def natural_move(self, position: Position, deadline: Deadline) -> Cell:
        """Return what a side that is lost might try."""


class Verdict(NamedTuple):
    winner: Mark | None
    cell: Cell | None
    """A move that wins, or else one that holds where the move played did not."""
    judge: Judge

    @property
    def is_certain(self) -> bool:
        return bool(self.winner) or self.judge.is_exact


def review_with(game: Position, rough: Sequence[Judge], exact: Judge, deadline: Deadline) -> Review:
    """Review a game with a family's judges. Each of the `rough` ones looks harder than the one before."""
    analysis = Analysis(game)
    # Each pass may use a share of the time that is left, and hands on what it does not need.
    analysis.examine(rough[:1], deadline.share(0.3))  # So that there is something to say of every step.
    analysis.examine([exact], deadline.share(0.6))
    analysis.examine(rough, deadline.share(0.3))
    analysis.examine(rough, deadline.share(0.85), only_near_wins=True)  # The rest is for the winning lines.
    return analysis.review(rough[0] if rough else exact, deadline)


class Analysis:
    def __init__(self, game: Position) -> None:
        self.game, self.last = game, len(game.moves)
        self.positions = [game.rewound(step) for step in range(self.last + 1)]
        self.verdicts: dict[int, Verdict] = {}

    def examine(self, judges: Iterable[Judge], deadline: Deadline, *, only_near_wins: bool = False) -> None:
        with suppress(OutOfTime):
            for judge in judges:
                for step in reversed(range(self.last + 1)):
                    known = self.verdicts.get(step)
                    if not (known and known.is_certain) and (not only_near_wins or self._is_near_a_win(step)):
                        self.verdicts[step] = self._judge(step, judge, deadline)

    def review(self, quickest: Judge, deadline: Deadline) -> Review:
        findings = []
        for finding in [*self._turning_point(), *self._missed_wins()[::-1][:MOST_MISSED_WINS]]:
            with suppress(OutOfTime):
                finding = finding._replace(line=self._winning_line(finding, quickest, deadline))
            findings.append(finding)
        steps = range(self.last + 1)
        return Review(
            findings=tuple(sorted(findings, key=lambda each: (each.number, each.step))),
            forced=tuple(map(self._winner, steps)),
            searched_from=min(self.verdicts, default=len(steps)),
            solved_from=max((step + 1 for step in steps if not self._is_certain(step)), default=0),
        )

    def _judge(self, step: int, judge: Judge, deadline: Deadline) -> Verdict:
        position, played = self.positions[step], self.game.moves[step : step + 1]
        if position.is_over:
            return Verdict(position.winner, None, judge)
        if self._winner(step + 1) is position.turn:
            return Verdict(position.turn, played[0], self.verdicts[step + 1].judge)
        deadline.check()
        holding = None
        if self._winner(step + 1) or not played:
            holding = next((cell for cell in judge.holding_moves(position, deadline) if cell not in played), None)
            if holding is None:
                return Verdict(position.turn.other, None, judge)
        if winning := judge.winning_move(position, deadline):
            return Verdict(position.turn, winning, judge)
        return Verdict(None, holding, judge)

    def _turning_point(self) -> list[Finding]:
        winner = self._winner(self.last)
        if not winner or not self.last:
            return []
        for step in reversed(range(self.last)):
            if self._winner(step) is not winner:
                better = self.verdicts[step].cell if step in self.verdicts else None
                return [Finding.at(self.game, step, Flaw.LOSING_MOVE, better, is_certain=self._is_certain(step))]
        return [Finding(1, winner, Flaw.FORCED_WIN, None)]

    def _missed_wins(self) -> list[Finding]:
        return [
            Finding.at(
                self.game, step, Flaw.MISSED_WIN, self.verdicts[step].cell, is_certain=self._is_certain(step + 1)
            )
            for step, (played, mark) in enumerate(self.game.history)
            if self._winner(step) is mark and self._winner(step + 1) is not mark and self.verdicts[step].cell != played
        ]

    def _winning_line(self, finding: Finding, quickest: Judge, deadline: Deadline) -> tuple[Cell, ...]:
        position, judge = self.positions[finding.step], quickest
        while not position.is_over:
            step, cell = len(position.moves), None
            if position.moves == self.game.moves[:step] and self._winner(step) is finding.attacker:
                _, cell, judge = self.verdicts[step]
            if position.turn is not finding.attacker:
                cell = judge.natural_move(position, deadline)
            elif step > finding.step or finding.flaw is not Flaw.MISSED_WIN:
                # The winner may have taken a longer way than they needed.
                cell = quickest.winning_move(position, deadline) or cell or judge.winning_move(position, deadline)
            if cell is None:
                return ()
            position = position.play(*cell)
        return position.moves[finding.step :] if position.winner is finding.attacker else ()

    def _winner(self, step: int) -> Mark | None:
        return self.verdicts[step].winner if step in self.verdicts else None

    def _is_certain(self, step: int) -> bool:
        return step in self.verdicts and self.verdicts[step].is_certain

    def _is_near_a_win(self, step: int) -> bool:
        """Return whether a closer look here could move the start of a forced win, or show that one was not missed."""
        return any(self._winner(other) for other in (step + 1, step - 1, step - 2))
