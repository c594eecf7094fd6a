"""Ratings from results, by a Bradley–Terry fit. The order of the games makes no difference to it.

The first mover's expected score is `1 / (1 + exp(-(r_first - r_second + h)))`, with a tie as half a win. Each player
has a strength `r`, and each board an advantage `h`. The fit is their most probable values, given the prior N(0, 1).
"""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from games.ratings import Rating, Result

# So that beating one friend again and again proves little.
MOST_GAMES_FOR_A_PAIR = 5
# With this prior, the answer is no further off than the slope is from level.
LEVEL_ENOUGH = 1e-7
MOST_STEPS = 100
# A step need not be exact, since the next makes up for it.
STEP_TOLERANCE = 0.01

Numbers = NDArray[np.float64]


def fit(results: Iterable[Result]) -> dict[int, Rating]:
    """Return the rating of everyone who has a game. Each margin takes all the other strengths as known."""
    played = [result for result in results if result.wins or result.ties or result.losses]
    if not played:
        return {}
    meetings = _Meetings(played)
    values = _most_probable(meetings)
    errors = meetings.curvatures(meetings.variances(values)) ** -0.5
    ratings = map(Rating.of, values.tolist(), errors.tolist())
    return dict(zip(meetings.players, ratings, strict=False))


class _Meetings:
    """Results as arrays. The unknowns are numbered: every player's strength, then each board's advantage."""

    def __init__(self, results: Sequence[Result]) -> None:
        first, second, board, wins, ties, losses = map(np.array, zip(*results, strict=True))
        players, seats = np.unique([first, second], return_inverse=True)
        boards, board_numbers = np.unique(board, return_inverse=True)
        self.players: list[int] = players.tolist()
        self.unknowns = len(players) + len(boards)
        self._first, self._second = seats.reshape(2, -1)
        self._board = len(players) + board_numbers

        games = wins + ties + losses
        pairs = np.minimum(self._first, self._second) * len(players) + np.maximum(self._first, self._second)
        _, pair_numbers = np.unique(pairs, return_inverse=True)
        games_of_pair = np.bincount(pair_numbers, games)[pair_numbers]
        weights = np.minimum(1, MOST_GAMES_FOR_A_PAIR / games_of_pair)
        self._games: Numbers = weights * games
        self._scores: Numbers = weights * (wins + ties / 2)

    def leads(self, values: Numbers) -> Numbers:
        """Return how far the first mover is ahead in each result."""
        leads: Numbers = values[self._first] - values[self._second] + values[self._board]
        return leads

    def variances(self, values: Numbers) -> Numbers:
        """Return how much each result's score could vary by chance."""
        expected = self._expected(values)
        return self._games * expected * (1 - expected)

    def slope(self, values: Numbers) -> Numbers:
        """Return the gradient of the log probability."""
        surprises = self._scores - self._games * self._expected(values)
        return self._sums(surprises, for_second=-surprises) - values

    def curvatures(self, variances: Numbers) -> Numbers:
        """Return how sharply the log probability bends along each unknown."""
        return self._sums(variances, for_second=variances) + 1

    def bend(self, variances: Numbers, step: Numbers) -> Numbers:
        """Return how much a step would lessen the slope."""
        changes = variances * self.leads(step)
        return self._sums(changes, for_second=-changes) + step

    def _expected(self, values: Numbers) -> Numbers:
        odds_against: Numbers = np.exp(-self.leads(values))
        return 1 / (1 + odds_against)

    def _sums(self, amounts: Numbers, *, for_second: Numbers) -> Numbers:
        """Add up an amount from each result for the three unknowns that have a part in it."""
        sums = np.zeros(self.unknowns)
        for unknowns, parts in ((self._first, amounts), (self._second, for_second), (self._board, amounts)):
            sums += np.bincount(unknowns, parts, self.unknowns)
        return sums


def _most_probable(meetings: _Meetings) -> Numbers:
    """Find the unknowns by Newton's method."""
    values = np.zeros(meetings.unknowns)
    for _ in range(MOST_STEPS):
        slope = meetings.slope(values)
        if np.abs(slope).max() < LEVEL_ENOUGH:
            break
        step = _step_to_level(meetings, slope, meetings.variances(values))
        # Shortened like this, a step never overshoots on a logistic curve.
        reach = max(np.abs(meetings.leads(step)).max(), LEVEL_ENOUGH)
        values += step * np.log1p(reach) / reach
    return values


def _step_to_level(meetings: _Meetings, slope: Numbers, variances: Numbers) -> Numbers:
    """Solve `bend(step) = slope` by conjugate gradients, which need no matrix of every player by every player."""
    curvatures = meetings.curvatures(variances)
    step = np.zeros_like(slope)
    left = slope.copy()
    direction = left / curvatures
    error = first_error = np.sum(left**2 / curvatures)
    for _ in range(meetings.unknowns):
        bend = meetings.bend(variances, direction)
        length = error / np.sum(direction * bend)
        step += length * direction
        left -= length * bend
        last_error, error = error, np.sum(left**2 / curvatures)
        if error < first_error * STEP_TOLERANCE**2:
            break
        direction = left / curvatures + direction * error / last_error
    return step
