import random
from collections import Counter
from itertools import pairwise

import pytest

from games.engine import LEVELS, Flaw, choose_move, review_game
from games.engine.solved import misere, vanishing
from games.engine.solved.distances import merit
from games.rules import Mark, Position
from tests.rules.test_variants import ROUND_AND_ROUND, after, random_game


def wins_within(position, mark, moves):
    """By the rules alone."""
    if position.is_over or not moves:
        return position.winner is mark
    either = any if position.turn is mark else all
    return either(wins_within(position.play(*cell), mark, moves - 1) for cell in position.legal_moves)


def play_out(position, levels, rng):
    while not position.is_over:
        position = position.play(*choose_move(position, levels[position.turn], rng=rng, seconds=60))
    return position


def test_perfect_vanishing_is_won_on_move_13_from_an_edge():
    openings = vanishing.distances(Position(variant="vanishing"))
    assert openings == {(row, column): 13 * ((row + column) % 2) for row in range(3) for column in range(3)}
    assert max(vanishing._solve(frozenset()).values()) == 17
    end = play_out(Position(variant="vanishing"), dict.fromkeys(Mark, "best"), random.Random(1))
    assert (end.winner, len(end.moves)) == (Mark.X, 13)


def test_only_the_centre_keeps_miseres_tie():
    openings = misere.distances(Position(variant="misere"))
    assert {cell: distance for cell, distance in openings.items() if distance >= 0} == {(1, 1): 0}


@pytest.mark.parametrize(("variant", "solver"), [("vanishing", vanishing), ("misere", misere)])
def test_distances_agree_with_brute_force_and_best_takes_the_shortest_way(variant, solver):
    positions = [each for seed in range(12) for each in list(random_game(variant, seed))[3:-1]]
    for position in positions:
        distances = solver.distances(position)
        assert merit(distances[choose_move(position, "best")]) == max(map(merit, distances.values()))
        for cell, distance in distances.items():
            for mark, sign in ((position.turn, 1), (position.turn.other, -1)):
                for horizon in (1, 4, 5):
                    assert wins_within(position.play(*cell), mark, horizon - 1) == (0 < sign * distance <= horizon)


def test_a_move_that_repeats_for_the_third_time_is_known_to_tie():
    cells = (ROUND_AND_ROUND * 5)[:34]
    assert vanishing.distances(after("vanishing", cells[:5]))[cells[5]] != 0
    assert vanishing.distances(after("vanishing", cells[:-1]))[cells[-1]] == 0


@pytest.mark.parametrize(
    ("variant", "games", "levels"), [("vanishing", 40, LEVELS), ("misere", 60, LEVELS), ("ultimate", 10, LEVELS[:3])]
)
def test_each_level_beats_the_one_below(variant, games, levels):
    for weaker, stronger in pairwise(levels):
        winners = Counter()
        for seed in range(games):
            start = Position(first=list(Mark)[seed % 2], variant=variant)
            winners[play_out(start, {Mark.X: stronger, Mark.O: weaker}, random.Random(seed)).winner] += 1
        assert winners[Mark.X] > winners[Mark.O], (stronger, winners)


def test_ultimates_best_makes_legal_moves_however_short_of_time():
    for position in list(random_game("ultimate", 1))[:-1]:
        assert choose_move(position, "best", seconds=0.005) in position.legal_moves


def test_a_solved_games_review_is_exact():
    game = after("misere", [(1, 1), (0, 0), (2, 2), (0, 1), (2, 0), (0, 2)])
    review = review_game(game, seconds=60)
    assert (review.is_exact, review.turning_point[:3]) == (True, (6, Mark.O, Flaw.LOSING_MOVE))


def test_a_game_full_of_repetitions_is_reviewed_without_solving_it_over_and_over():
    vanishing._solve.cache_clear()
    assert review_game(after("vanishing", (ROUND_AND_ROUND * 5)[:34]), seconds=60).is_exact
    assert vanishing._solve.cache_info().misses <= 4


def test_what_ultimates_review_calls_proved_is_so_by_the_rules():
    checked = Counter()
    for seed in range(6):
        *_, game = random_game("ultimate", seed)
        for finding in review_game(game, seconds=0.1).findings:
            before = game.rewound(finding.number - 1)
            if finding.flaw is Flaw.LOOKS_WEAK:
                checked["estimates"] += 1
            elif finding.flaw is Flaw.LOSING_MOVE and finding.is_certain:
                assert not wins_within(before.play(*finding.better), finding.mark.other, 3)
            elif finding.flaw is Flaw.MISSED_WIN and len(game.moves) - finding.number < 4:
                checked["wins"] += 1
                assert any(wins_within(before.play(*finding.better), finding.mark, moves) for moves in range(0, 13, 2))
    assert checked.keys() == {"estimates", "wins"}
