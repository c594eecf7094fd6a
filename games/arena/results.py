"""What the games and the checks add up to, for each player."""

from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from games.arena.checks import Check, Checkup
from games.arena.contestant import Problem
from games.arena.entrants import Entrant
from games.rules import Mark, Position

POINTS = {"wins": 1, "ties": 0.5, "losses": 0}
TOO_SLOW = "It is too slow to try every line against, so whether it can be beaten is not known."


class Terms(NamedTuple):
    empty: Position
    games: int
    """For each pairing."""
    seconds: float
    seed: int


class Game(NamedTuple):
    players: dict[Mark, Entrant]
    position: Position
    forfeits: dict[Mark, Problem]

    def outcome_for(self, mark: Mark) -> str:
        """Return the column of the table that it adds to. If both forfeit, both lose."""
        if self.forfeits:
            return "losses" if mark in self.forfeits else "wins"
        return {mark: "wins", None: "ties"}.get(self.position.winner, "losses")


class Verdict(StrEnum):
    NEVER_LOST = "never lost"
    CAN_BE_BEATEN = "can be beaten"
    FAILED = "failed"
    UNKNOWN = ""


@dataclass
class Standing:
    entrant: Entrant
    checkup: Checkup
    counts: Counter[str] = field(default_factory=Counter)
    """Of wins, ties and losses. A forfeit is a loss too."""
    forfeits: list[Problem] = field(default_factory=list)
    defeat: Position | None = None
    """A game that it lost on the board."""
    rank: int = 0

    @property
    def points(self) -> float:
        return sum(POINTS[outcome] * count for outcome, count in self.counts.items())

    @property
    def findings(self) -> dict[Check, Problem | None]:
        """Return what each check found, now that the games have been played too."""
        found = dict(self.checkup.findings)
        if self.entrant.student and self.counts and not self.checkup.unplayable:
            found[Check.NO_FORFEIT] = found.get(Check.NO_FORFEIT) or next(iter(self.forfeits), None)
        return found

    @property
    def verdict(self) -> Verdict:
        if self.forfeits or self.findings.get(Check.NO_FORFEIT) or not self.checkup.has_moved:
            return Verdict.FAILED
        if self.defeat:
            return Verdict.CAN_BE_BEATEN
        has_been_tried = self.counts or Check.NO_FORFEIT in self.findings
        return Verdict.NEVER_LOST if has_been_tried and not self.checkup.is_too_slow else Verdict.UNKNOWN

    @property
    def problems(self) -> list[Problem]:
        """Return the first time that each came up. One line of a file is one problem, whatever the board."""
        distinct: dict[object, Problem] = {}
        for problem in self.checkup.problems + self.forfeits:
            kind = problem.what.partition(":")[0].partition(",")[0]
            distinct.setdefault(kind if kind.startswith("It took more") else (problem.where, kind), problem)
        return list(distinct.values())

    @property
    def notes(self) -> list[Problem]:
        is_in_doubt = self.checkup.is_too_slow and self.verdict is Verdict.UNKNOWN
        return self.entrant.notes + ([Problem(TOO_SLOW)] if is_in_doubt else [])


class Results(NamedTuple):
    terms: Terms
    standings: list[Standing]
    games: list[Game]


def add_up(terms: Terms, checkups: dict[Entrant, Checkup], games: list[Game]) -> Results:
    _disallow_wins_without_a_move(checkups, games)
    standings = {entrant: Standing(entrant, checkup, defeat=checkup.defeat) for entrant, checkup in checkups.items()}
    for game in games:
        for mark, entrant in game.players.items():
            standing = standings[entrant]
            standing.counts[game.outcome_for(mark)] += 1
            if mark in game.forfeits:
                standing.forfeits.append(game.forfeits[mark])
            elif game.position.winner is mark.other:
                standing.defeat = standing.defeat or game.position
    points = [each.points for each in standings.values()]
    for standing in standings.values():
        standing.rank = 1 + sum(other > standing.points for other in points)
    ranked = sorted(standings.values(), key=lambda each: (each.rank, each.entrant.label.casefold()))
    return Results(terms, ranked, games)


def _disallow_wins_without_a_move(checkups: dict[Entrant, Checkup], games: list[Game]) -> None:
    """Make a player that never moved forfeit every game, even those in which its opponent failed first."""
    movers = {game.players[mark] for game in games for _, mark in game.position.history}
    for game in games:
        for mark, entrant in game.players.items():
            checkup = checkups[entrant]
            if not checkup.has_moved and entrant not in movers:
                game.forfeits.setdefault(mark, checkup.problems[0])
