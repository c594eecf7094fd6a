"""The fit itself, which needs no Django."""

import random
from itertools import combinations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.ratings import OFFICES, simulate
from games.ratings import UNRATED, Result
from games.ratings.fitting import fit
from tests.optimiser import best_fit

COUNTS = st.integers(0, 12)
PAIRS = st.lists(st.integers(1, 7), min_size=2, max_size=2, unique=True)
RESULTS = st.lists(
    st.builds(lambda pair, *rest: Result(*pair, *rest), PAIRS, st.sampled_from("ab"), COUNTS, COUNTS, COUNTS),
    max_size=14,
)


def by_scipy(results):
    games = [
        (first, second, board, score)
        for first, second, board, *counts in results
        for score, count in zip((1, 0.5, 0), counts, strict=True)
        for _ in range(count)
    ]
    return {player: pytest.approx(rating, abs=0.51) for player, rating in best_fit(games).items()}


@settings(max_examples=40)
@given(RESULTS)
def test_it_agrees_with_an_independent_optimiser_in_any_order(results):
    expected = by_scipy(results)
    assert fit(results) == expected
    assert fit(results[::-1]) == expected


def test_it_settles_for_two_offices_that_never_meet_and_a_champion_who_always_wins():
    rng = random.Random(1)
    offices = [range(1, 13), range(13, 25)]
    results = [Result(*pair, "a", rng.randint(0, 3), 1, 1) for each in offices for pair in combinations(each, 2)]
    results += [Result(other, 0, "b", 0, 0, 5) for other in offices[0]]
    assert fit(results) == by_scipy(results)


def test_the_unbeaten_lead_whoever_only_ties_with_more_people():
    unbeaten, tier = 1, 2
    results = [Result(unbeaten, tier, "a", 1, 0, 0), Result(tier, unbeaten, "a", 0, 0, 1)]
    results += [Result(tier, other, "a", 0, 1, 0) for other in range(3, 8)]
    ratings = fit(results)
    assert max(ratings, key=lambda player: ratings[player].at_least) == unbeaten


def test_a_hundred_wins_over_one_friend_are_worth_five_and_stay_provisional():
    five, hundred = (fit([Result(1, 2, "a", wins, 0, 0)]) for wins in (5, 100))
    assert hundred == five
    even = [Result(1, 2, "a", 50, 0, 50), Result(1, 3, "a", 0, 2, 0)]
    assert [fit(even[:count])[1].is_provisional for count in (1, 2)] == [True, False]


def test_a_win_from_second_counts_for_more_where_the_first_mover_usually_wins():
    usual = [Result(one, other, "a", 2, 0, 0) for one, other in ((1, 2), (2, 1))]
    ratings = fit([*usual, Result(3, 4, "a", 1, 0, 0), Result(5, 6, "a", 0, 0, 1)])
    assert ratings[6].points > ratings[3].points > UNRATED.points


@pytest.mark.parametrize("office", OFFICES.values(), ids=OFFICES)
def test_the_simulation_finds_the_strong(office):
    """The benchmark has more offices, and so the exact figure."""
    assert simulate(office, offices=10).correlation > 0.75
