import random

from games.engine import Finding, Flaw, review_game
from games.rules import Mark, Position
from tests.engine.test_strength import minimax, value_of


def test_the_last_move_that_changed_the_result_is_found_in_any_3x3_game():
    rng = random.Random(5)
    for _ in range(300):
        position, expected = Position(), None
        while not position.is_over:
            cell = rng.choice(list(position.board.cells(None)))
            if value_of(position, cell) < minimax(position.board, position.turn):
                expected = position
            position = position.play(*cell)
        review = review_game(position, seconds=60)
        assert review.is_exact
        if expected is None:
            assert not review.findings
            continue
        (finding,) = [each for each in review.findings if each.number == len(expected.moves) + 1]
        assert value_of(expected, finding.better) == minimax(expected.board, expected.turn)
        assert (finding.flaw is Flaw.LOSING_MOVE) == (value_of(expected, finding.played) < 0)


def test_a_large_board_gets_only_what_is_proved():
    x = [(7, 0), (7, 1), (7, 2), (7, 3), (14, 14), (7, 4)]
    o = [(0, 0), (0, 2), (0, 4), (0, 6), (0, 8)]
    moves = [cell for pair in zip(x, o, strict=False) for cell in pair] + x[-1:]
    review = review_game(Position.restore(15, 5, Mark.X, moves))
    assert not review.is_exact
    assert review.findings == (
        Finding(8, Mark.O, Flaw.MISSED_BLOCK, (0, 6), (7, 4)),
        Finding(9, Mark.X, Flaw.MISSED_WIN, (14, 14), (7, 4)),
        Finding(10, Mark.O, Flaw.MISSED_BLOCK, (0, 8), (7, 4)),
    )


def test_a_review_without_time_claims_nothing():
    review = review_game(Position(5, 4).play(0, 0).play(2, 2), seconds=0)
    assert review == ((), False)
