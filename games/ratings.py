"""Ratings from results, by a Bradley–Terry fit. The order of the games makes no difference to it.

The first mover's expected score is `1 / (1 + exp(-(r_first - r_second + h)))`, with a tie as half a win. Each player
has a strength `r`, and each board an advantage `h`. The fit is their most probable values, given the prior N(0, 1).
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from math import exp, log, sqrt
from statistics import fmean
from typing import NamedTuple

AVERAGE_POINTS = 1500
POINTS_PER_STRENGTH = 400 / log(10)
# So that beating one friend again and again proves little.
MOST_GAMES_FOR_A_PAIR = 5
# Games against one opponent never narrow a margin this far. About seven even games against two can.
WIDEST_SURE_MARGIN = 110
# With this prior, no strength is further from its answer than the steepest slope is from level: a fifth of a point.
LEVEL_ENOUGH = 0.001
# Fewer players are quick to fit far more exactly, so that equal records are not rounded apart.
MANY_PLAYERS = 10_000
LONGEST_STEP = 1
MOST_SWEEPS = 1000


class Result(NamedTuple):
    """Any number of games on one board, as they went for the player who moved first in them."""

    first: int
    second: int
    board: str
    wins: int
    ties: int
    losses: int


class Rating(NamedTuple):
    """A player's strength, in whole points."""

    points: int
    margin: int
    """One standard error."""

    @classmethod
    def of(cls, strength: float, error: float) -> "Rating":
        return cls(round(AVERAGE_POINTS + POINTS_PER_STRENGTH * strength), round(POINTS_PER_STRENGTH * error))

    @property
    def at_least(self) -> int:
        """What players are ranked by, so that one lucky game does not lead."""
        return self.points - self.margin

    @property
    def is_provisional(self) -> bool:
        return self.margin > WIDEST_SURE_MARGIN


UNRATED = Rating.of(strength=0, error=1)


class Fit(NamedTuple):
    strengths: Mapping[int, float]
    errors: Mapping[int, float]
    """The standard error of each strength, with all the others taken as known."""
    advantages: Mapping[str, float]

    def ratings(self) -> dict[int, Rating]:
        return {player: Rating.of(strength, self.errors[player]) for player, strength in self.strengths.items()}


NO_FIT = Fit({}, {}, {})


def fit(results: Collection[Result], *, start: Fit = NO_FIT) -> Fit:
    """Return the most probable strength of everyone who has a game. An earlier fit as `start` only saves time."""
    players, boards = _unknowns_in([result for result in results if _games_in(result)])
    for player, unknown in players.items():
        unknown.value = start.strengths.get(player, 0)
    for board, unknown in boards.items():
        unknown.value = start.advantages.get(board, 0)
    if players:
        _settle(players.values(), boards.values())
    return Fit(
        strengths={player: unknown.value for player, unknown in players.items()},
        errors={player: 1 / sqrt(unknown.curvature) for player, unknown in players.items()},
        advantages={board: unknown.value for board, unknown in boards.items()},
    )


@dataclass(slots=True, eq=False)
class _Unknown:
    """A player's strength, or a board's advantage."""

    value: float = 0
    curvature: float = 1
    meetings: list[tuple["_Unknown", "_Unknown", "_Unknown", float, float]] = field(default_factory=list)
    """For each result that it has a part in: both players, the board, the games and the first mover's score."""

    def improve(self) -> float:
        """Take one Newton step, with every other unknown held still. Return how steep the slope was."""
        slope = -self.value
        curvature = 1.0
        for first, second, board, games, score in self.meetings:
            expected = 1 / (1 + exp(second.value - first.value - board.value))
            surprise = score - games * expected
            slope += -surprise if second is self else surprise
            curvature += games * expected * (1 - expected)
        self.value += max(-LONGEST_STEP, min(LONGEST_STEP, slope / curvature))
        self.curvature = curvature
        return abs(slope)


def _unknowns_in(results: Iterable[Result]) -> tuple[dict[int, _Unknown], dict[str, _Unknown]]:
    """Return the players and the boards, each with its meetings. These are weighed down for a pair who play much."""
    games_between: Counter[tuple[int, int]] = Counter()
    for result in results:
        games_between[_pair_in(result)] += _games_in(result)
    players: dict[int, _Unknown] = defaultdict(_Unknown)
    boards: dict[str, _Unknown] = defaultdict(_Unknown)
    for result in results:
        weight = min(1, MOST_GAMES_FOR_A_PAIR / games_between[_pair_in(result)])
        unknowns = (players[result.first], players[result.second], boards[result.board])
        meeting = (*unknowns, weight * _games_in(result), weight * (result.wins + result.ties / 2))
        for unknown in unknowns:
            unknown.meetings.append(meeting)
    return players, boards


def _settle(players: Collection[_Unknown], boards: Collection[_Unknown]) -> None:
    level_enough = LEVEL_ENOUGH * min(1, len(players) / MANY_PLAYERS)
    for _ in range(MOST_SWEEPS):
        for board in boards:
            board.improve()
        steepest = max([player.improve() for player in players])
        # The answer averages zero, and single steps would take very long to move everyone there together.
        average = fmean(player.value for player in players)
        for player in players:
            player.value -= average
        if steepest < level_enough:
            return


def _games_in(result: Result) -> int:
    return result.wins + result.ties + result.losses


def _pair_in(result: Result) -> tuple[int, int]:
    return (result.first, result.second) if result.first < result.second else (result.second, result.first)
