import json
import random
from collections import Counter

import pytest

from games.engine import Flaw, Review, Threat, choose_move, review_game
from games.engine.deadline import Deadline
from games.engine.patterns.judge import ThreatJudge
from games.engine.patterns.threats import MOST_EFFORT, ThreatSearch
from games.rules import Mark, Position
from tests.cast import IGNORED_THREE
from tests.engine.test_strength import AMPLE, minimax, value_of


def played_out(position, rng, levels=("easy", "medium")):
    while not position.is_over:
        position = position.play(*choose_move(position, rng.choice(levels), rng=rng))
    return position


def end_of_line(game, finding):
    position = game.rewound(finding.step)
    for cell in finding.line:
        position = position.play(*cell)
    return position


def test_a_3x3_review_agrees_with_minimax_at_every_move():
    rng = random.Random(5)
    for _ in range(200):
        game = played_out(Position(), rng, ["easy"])
        steps = [game.rewound(step) for step in range(len(game.moves))]
        forced = [{1: each.turn, -1: each.turn.other}.get(minimax(each.board, each.turn)) for each in steps]
        review = review_game(game, seconds=AMPLE)
        assert (review.is_exact, review.forced) == (True, (*forced, game.winner))
        assert bool(review.turning_point) == bool(game.winner)
        for finding in review.findings:
            before = steps[finding.number - 1]
            achieved = value_of(before, game.moves[finding.number - 1])
            assert achieved < value_of(before, finding.better) == minimax(before.board, before.turn)
            assert achieved < 0 or finding.flaw is Flaw.MISSED_WIN


def test_ignoring_an_open_three_is_the_turning_point():
    review = review_game(Position.restore(15, 5, Mark.X, IGNORED_THREE), seconds=AMPLE)
    (finding,) = review.findings
    assert finding[:3] == (6, Mark.O, Flaw.LOSING_MOVE)
    assert finding.better in ((7, 4), (7, 8))
    assert (finding.threat, len(finding.line), finding.is_certain) == (Threat.OPEN_FOUR, 3, False)
    assert {row for stretch in finding.stretches for row, _ in stretch} == {7}
    assert review.forced == (None,) * 6 + (Mark.X,) * 4


def test_a_win_that_was_missed_is_named_and_so_is_the_next_chance_to_hold():
    moves = [*IGNORED_THREE[:6], (14, 0), (14, 14), *IGNORED_THREE[6:]]
    review = review_game(Position.restore(15, 5, Mark.X, moves), seconds=0.3)
    assert [finding[:3] for finding in review.findings] == [
        (7, Mark.X, Flaw.MISSED_WIN),
        (8, Mark.O, Flaw.LOSING_MOVE),
    ]


def test_a_four_that_only_puts_off_the_loss_is_not_said_to_hold():
    x, o = [(7, 5), (7, 6), (0, 0), (5, 7), (6, 7), (7, 7)], [(0, 1), (0, 2), (0, 3), (14, 0), (14, 14)]
    position = Position.restore(15, 5, Mark.X, [*(cell for pair in zip(x, o, strict=False) for cell in pair), x[-1]])
    assert not list(ThreatJudge(ThreatSearch(Deadline(AMPLE)), 2).holding_moves(position, Deadline(AMPLE)))


def test_a_resignation_in_a_lost_position_has_a_turning_point_and_one_in_a_level_position_has_none():
    game = Position.restore(15, 5, Mark.X, IGNORED_THREE)
    assert review_game(game.rewound(7), seconds=0.3).turning_point.number == 6
    assert review_game(game.rewound(4), seconds=0.3).findings == ()


def beats_every_defence(position, attacker, attack, seen):
    """The defender knows only the rules, and tries every cell."""
    if position.is_over:
        return position.winner is attacker
    if position.board not in seen:
        if position.turn is attacker:
            moves = [attack(position)]
        else:
            moves = position.legal_moves
        seen[position.board] = all(
            cell and beats_every_defence(position.play(*cell), attacker, attack, seen) for cell in moves
        )
    return seen[position.board]


@pytest.mark.parametrize(("size", "length", "games"), [(6, 4, 6), (7, 5, 12), (8, 5, 4)])
def test_every_forced_win_that_is_claimed_beats_a_brute_force_defender(size, length, games):
    rng, deadline, lengths = random.Random(size), Deadline(10 * AMPLE), Counter()
    for _ in range(games):
        game = played_out(Position(size, length), rng)
        judge = ThreatJudge(ThreatSearch(deadline), MOST_EFFORT)
        played = {game.rewound(step).board: cell for step, cell in enumerate(game.moves)}

        def attack(position, judge=judge, played=played):
            return judge.winning_move(position, deadline) or played.get(position.board)

        seen = {}
        for finding in review_game(game, seconds=0.1).findings:
            # A longer one takes the defender too long.
            if 0 < len(finding.line) <= 7:
                lengths[len(finding.line)] += 1
                start = game.rewound(finding.step).play(*finding.line[0])
                assert beats_every_defence(start, finding.attacker, attack, seen), (game.moves, finding)
    assert lengths[5] + lengths[7]


@pytest.mark.parametrize(
    "board",
    [
        {},
        {"size": 4, "win_length": 3},
        {"size": 9, "win_length": 4},
        *({"variant": each} for each in ("ultimate", "vanishing", "misere")),
    ],
    ids=str,
)
def test_a_winning_line_is_legal_ends_in_its_sides_win_and_survives_being_stored(board):
    rng, lines = random.Random(6), 0
    for _ in range(4):
        game = played_out(Position(**board), rng)
        review = review_game(game, seconds=0.3)
        assert Review.from_data(json.loads(json.dumps(review))) == review
        for finding in filter(lambda each: each.line, review.findings):
            lines += 1
            assert end_of_line(game, finding).winner is finding.attacker is review.forced[finding.step]
    assert lines


def test_a_review_without_time_claims_nothing():
    review = review_game(Position(5, 4).play(0, 0).play(2, 2), seconds=-1)
    assert (review.findings, review.forced, review.searched_from) == ((), (None, None, None), 3)
