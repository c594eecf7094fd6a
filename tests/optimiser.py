"""The ratings' model, written out again and maximised by SciPy. It shares no code with games/ratings/."""

from collections import Counter

import numpy
from scipy.optimize import minimize
from scipy.special import expit, log_expit


def best_fit(games):
    """Take each game as (first, second, board, the first mover's score). Return each player's points and margin."""
    if not games:
        return {}
    players = sorted({player for game in games for player in game[:2]})
    columns = [*players, *sorted({board for _, _, board, _ in games})]
    design = numpy.zeros((len(games), len(columns)))
    for row, (first, second, board, _) in zip(design, games, strict=True):
        row[[columns.index(first), columns.index(second), columns.index(board)]] = 1, -1, 1
    scores = numpy.array([game[3] for game in games])
    played = Counter(frozenset(game[:2]) for game in games)
    weights = numpy.array([min(1, 5 / played[frozenset(game[:2])]) for game in games])

    def cost(values):
        leads = design @ values
        return values @ values / 2 - weights @ (scores * log_expit(leads) + (1 - scores) * log_expit(-leads))

    values = minimize(cost, numpy.zeros(len(columns)), jac="3-point").x
    expected = expit(design @ values)
    errors = (1 + (weights * expected * (1 - expected)) @ design**2) ** -0.5
    scale = 400 / numpy.log(10)
    return {player: (1500 + scale * values[index], scale * errors[index]) for index, player in enumerate(players)}
