from collections import Counter
from itertools import combinations
from random import Random

import pytest
from tiebreak_core import GameRecord, PlayerTiebreakData, calculate_all_strict

from games.tournaments.formats import pairing, standings
from games.tournaments.formats.results import PairingOutcome, Result

SIZES = range(2, 65)


def played(number, pairs, rng, outcomes=(PairingOutcome.X, PairingOutcome.O, PairingOutcome.LEVEL)):
    return [Result(number, x, o, PairingOutcome.X if o is None else rng.choice(outcomes)) for x, o in pairs]


def everyone_in(pairs):
    return sorted(player for pair in pairs for player in pair if player is not None)


def test_a_round_robin_gives_everyone_everyone_once():
    for size in SIZES:
        players = list(range(1, size + 1))
        rounds = [pairing.round_robin(players, number + 1) for number in range(pairing.round_robin_rounds(size))]
        assert all(everyone_in(pairs) == players and all(x for x, _ in pairs) for pairs in rounds)
        met = sorted(tuple(sorted(pair)) for pairs in rounds for pair in pairs if pair[1])
        assert met == list(combinations(players, 2))


def test_a_knockout_has_its_byes_in_the_first_round_and_one_winner():
    for size in SIZES:
        players, rng, last, results = list(range(1, size + 1)), Random(size), [], []
        for number in range(1, pairing.knockout_rounds(size) + 1):
            pairs = pairing.knockout(players, last)
            assert everyone_in(pairs) == (sorted(result.winner for result in last) or players)
            assert all(x and (o or number == 1) for x, o in pairs)
            results += (last := played(number, pairs, rng, (PairingOutcome.X, PairingOutcome.O)))
        table = standings.by_round_reached(players, results)
        assert [(row.rank, row.player) for row in table if row.rank == 1] == [(1, last[0].winner)]
        assert sum(row.points for row in table) == size - 1


def test_where_both_lose_the_next_opponent_has_a_bye():
    assert pairing.knockout([], [Result(1, 1, 2, PairingOutcome.NEITHER), Result(1, 3, 4, PairingOutcome.O)]) == [
        (4, None)
    ]


@pytest.mark.parametrize("comings_and_goings", [False, True])
def test_a_swiss_never_repeats_a_pairing_or_gives_an_unfair_bye(comings_and_goings):
    for size in SIZES:
        rng, present, away, results = Random(size), list(range(1, size + 1)), [], []
        for number in range(1, pairing.swiss_rounds(size) + 1):
            if (pairs := pairing.swiss(present, results, rng)) is None:
                assert comings_and_goings
                assert len(present) <= 2 * number  # With more, there is always a way.
                break
            assert everyone_in(pairs) == sorted(present)
            byes = Counter(result.x for result in results if result.o is None)
            assert all(byes[x] == min(byes[each] for each in present) for x, o in pairs if o is None)
            results += played(number, pairs, rng)
            if comings_and_goings:
                present.append(away.pop() if away and rng.random() < 0.5 else 100 + number)
                away += [
                    present.pop(rng.randrange(len(present))) for _ in range(min(len(present) - 2, rng.randrange(3)))
                ]
        met = [frozenset(result.players) for result in results if result.o]
        assert len(met) == len(set(met))


def test_a_swiss_pairs_by_score_and_stops_when_it_runs_out_of_opponents():
    rng, players = Random(1), list(range(1, 65))
    results = played(1, pairing.swiss(players, [], rng), rng, (PairingOutcome.X,))
    points = standings.points_by_player(results)
    assert all(points[x] == points[o] for x, o in pairing.swiss(players, results, rng))
    assert pairing.swiss([1, 2], [Result(1, 1, 2, PairingOutcome.X)], rng) is None


@pytest.mark.parametrize("size", [4, 10, 32])
def test_tie_breaks_agree_with_an_independent_library(size):
    rng, players, results = Random(size), list(range(1, size + 1)), []
    for number in (1, 2, 3):
        results += played(number, pairing.swiss(players, results, rng), rng)
    scores = {PairingOutcome.X: (1.0, 0.0), PairingOutcome.O: (0.0, 1.0), PairingOutcome.LEVEL: (0.5, 0.5)}
    games = {player: [] for player in players}
    for number, x, o, outcome in results:
        games[x].append(GameRecord(o, 1500, scores[outcome][0], "white", number, kind="played"))
        games[o].append(GameRecord(x, 1500, scores[outcome][1], "black", number, kind="played"))
    data = {pk: PlayerTiebreakData(pk, 1500, sum(game.score for game in own), own) for pk, own in games.items()}
    for player in players:
        theirs = calculate_all_strict(data[player], data, ["buchholz", "sonneborn_berger"], 3, ruleset="fide-2026")
        assert list(theirs.values()) == [
            standings.buchholz(results)[player],
            standings.sonneborn_berger(results)[player],
        ]


@pytest.mark.parametrize(
    ("size", "rounds", "events"),
    [(6, 4, 60), (6, 5, 20), (5, 5, 20), (7, 7, 10), (8, 7, 10), (12, 11, 5), (20, 19, 2)],
)
def test_a_swiss_keeps_the_rounds_that_were_asked_for_possible(size, rounds, events):
    for seed in range(events):
        rng, players, results = Random(seed), list(range(1, size + 1)), []
        for number in range(1, rounds + 1):
            pairs = pairing.swiss(players, results, rng, rounds - number + 1)
            assert everyone_in(pairs or []) == players
            results += played(number, pairs, rng)
        met = [frozenset(result.players) for result in results]
        assert len(met) == len(set(met))
