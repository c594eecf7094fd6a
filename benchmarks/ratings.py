"""`make bench-ratings`: how well the standings follow true strength, in simulated offices."""

import argparse
import random
import statistics
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from math import exp, log
from typing import NamedTuple

from games.ratings import Result
from games.ratings.fitting import fit

FEWEST_PLAYERS = 8
MOST_PLAYERS = 30
FEWEST_GAMES = 5
MOST_GAMES = 200
SPREAD_OF_STRENGTH = 0.6
FAVOURITES = 3
SHARE_WITH_FAVOURITES = 0.5
FARMED_WINS = 100
LEAST_CORRELATION = 0.83


class Office(NamedTuple):
    """The first mover wins if their lead in strength, their advantage and N(0, 1) luck add up to more than `tie`."""

    advantage: float
    tie: float


OFFICES = {"Most games tie": Office(0.45, 1.05), "The first mover usually wins": Office(0.7, 0.15)}


class Findings(NamedTuple):
    correlation: float
    """Spearman's, of true strength with the order of the standings."""
    correlation_of_points: float
    """The same, with the ratings alone."""
    farmer_leads: float
    """How often the median player comes first after beating one friend again and again."""


def simulate(office: Office, *, offices: int, seed: int = 1) -> Findings:
    rng = random.Random(seed)
    each = [_one_office(office, rng) for _ in range(offices)]
    return Findings(*map(statistics.fmean, zip(*each, strict=True)))


def _one_office(office: Office, rng: random.Random) -> Findings:
    players = range(rng.randint(FEWEST_PLAYERS, MOST_PLAYERS))
    strengths = [rng.gauss(0, SPREAD_OF_STRENGTH) for _ in players]
    results = _play(office, strengths, rng)
    ratings = fit(results)

    farmer = sorted(players, key=strengths.__getitem__)[len(players) // 2]
    friend = rng.choice([player for player in players if player != farmer])
    half = FARMED_WINS // 2
    farmed = fit([*results, Result(farmer, friend, "", half, 0, 0), Result(friend, farmer, "", 0, 0, half)])
    return Findings(
        _rank_correlation(strengths, [ratings[player].at_least for player in players]),
        _rank_correlation(strengths, [ratings[player].points for player in players]),
        farmer_leads=max(players, key=lambda player: farmed[player].at_least) == farmer,
    )


def _play(office: Office, strengths: Sequence[float], rng: random.Random) -> list[Result]:
    outcomes: dict[tuple[int, int], Counter[str]] = defaultdict(Counter)
    for pair in _pairings(range(len(strengths)), rng):
        first, second = rng.sample(pair, 2)
        lead = rng.gauss(strengths[first] - strengths[second] + office.advantage, 1)
        outcome = "win" if lead > 0 else "loss"
        outcomes[first, second]["tie" if abs(lead) < office.tie else outcome] += 1
    return [Result(*pair, "", count["win"], count["tie"], count["loss"]) for pair, count in outcomes.items()]


def _pairings(players: range, rng: random.Random) -> Iterator[tuple[int, int]]:
    """Pair players until each has had their own, log-uniform, number of games, or nobody is left to play them."""
    left = Counter({player: round(exp(rng.uniform(log(FEWEST_GAMES), log(MOST_GAMES)))) for player in players})
    favourites = [rng.sample([other for other in players if other != player], FAVOURITES) for player in players]
    while len(left) > 1:
        (player,) = rng.choices(list(left), list(left.values()))
        others = [other for other in left if other != player]
        if rng.random() < SHARE_WITH_FAVOURITES:
            others = [other for other in others if other in favourites[player]] or others
        (opponent,) = rng.choices(others, [left[other] for other in others])
        left -= Counter([player, opponent])
        yield player, opponent


def _rank_correlation(one: Sequence[float], other: Sequence[float]) -> float:
    return statistics.correlation(_ranks(one), _ranks(other))


def _ranks(values: Sequence[float]) -> list[float]:
    """Return each value's rank. Equals share the mean of their places."""
    return [sum(other < value for other in values) + values.count(value) / 2 for value in values]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--offices", type=int, default=1000)
    options = parser.parse_args()
    print(f"{'':30}{'Standings':>12}{'Ratings':>12}{'Farmer leads':>14}")
    findings = {name: simulate(office, offices=options.offices) for name, office in OFFICES.items()}
    for name, found in findings.items():
        print(f"{name:30}{found.correlation:>12.3f}{found.correlation_of_points:>12.3f}{found.farmer_leads:>14.0%}")
    if any(found.correlation < LEAST_CORRELATION for found in findings.values()):
        raise SystemExit(f"The standings' correlation is under {LEAST_CORRELATION}.")


if __name__ == "__main__":
    main()
