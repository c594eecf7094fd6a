import random
from functools import cache
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.ladder import play
from benchmarks.perfection import outcome
from games.engine import LEVELS, choose_move
from games.engine.deadline import Deadline
from games.engine.lines.counted import ME, THEM, CountedBoard
from games.engine.lines.proving import quick_win
from games.engine.lines.solver import Solver, needs_of
from games.engine.patterns.scene import Scene
from games.engine.patterns.search import Search
from games.engine.patterns.threats import ThreatSearch
from games.rules import Board, GameOver, Mark, Position

# Generous, so that a slow machine changes no answer. Every search here ends well before it.
AMPLE = 60


@cache
def minimax(board, mark):
    """1, 0 or -1 for the side to move, with no cleverness at all."""
    best = 0 if board.is_full else -1
    for cell in board.cells(None):
        after = board.place(*cell, mark)
        best = max(best, 1 if after.lines_through(*cell) else -minimax(after, mark.other))
        if best == 1:
            break
    return best


def value_of(position, cell):
    after = position.play(*cell)
    return 1 if after.winner else -minimax(after.board, after.turn)


def open_positions():
    seen, pending = {}, [Position()]
    while pending:
        position = pending.pop()
        if not position.is_over and position.board not in seen:
            seen[position.board] = position
            pending += [position.play(*cell) for cell in position.board.cells(None)]
    return list(seen.values())


def random_position(rng, size, length, free):
    """A game under way, in which nobody has been given a line."""
    position = Position(size, length)
    while size * size - len(position.moves) > free:
        quiet = [after for cell in position.board.cells(None) if not (after := position.play(*cell)).is_over]
        position = rng.choice(quiet) if quiet else Position(size, length)
    return position


def gomoku(x, o):
    return Position.restore(15, 5, Mark.X, [cell for pair in zip(x, o, strict=True) for cell in pair])


def test_best_is_perfect_in_every_3x3_position():
    positions, rng = open_positions(), random.Random(1)
    assert len(positions) == 5_478 - 958
    for position in positions:
        move = choose_move(position, "best", rng=rng, seconds=AMPLE)
        assert value_of(position, move) == minimax(position.board, position.turn), position.board


@pytest.mark.parametrize(("size", "length"), [(4, 3), (4, 4), (5, 4)])
def test_best_agrees_with_minimax_late_in_larger_games(size, length):
    rng = random.Random(size * length)
    for _ in range(25):
        position = random_position(rng, size, length, free=8)
        move = choose_move(position, "best", rng=rng, seconds=AMPLE)
        assert value_of(position, move) == minimax(position.board, position.turn), position.board


@pytest.mark.parametrize(
    ("size", "length", "first_player_wins"),
    [(3, 3, False), (4, 4, False), (4, 3, True), (5, 5, False), (10, 10, False)],
)
def test_the_solver_finds_the_published_results(size, length, first_player_wins):
    counted = CountedBoard(Board.empty(size, length), Mark.X)
    assert Solver(Deadline(AMPLE)).can_win(needs_of(counted, ME), needs_of(counted, THEM)) is first_player_wins


def test_every_win_by_threats_is_confirmed_by_the_solver():
    rng, confirmed = random.Random(2), 0
    for _ in range(150):
        position = random_position(rng, 5, 4, free=rng.choice((17, 18, 19, 20)))
        cell = ThreatSearch(Deadline(AMPLE)).win(Scene.of(position.board, position.turn), 4)
        if cell is not None and not (after := position.play(*divmod(cell, 5))).is_over:
            counted = CountedBoard(after.board, after.turn)
            assert Solver(Deadline(AMPLE)).is_lost(needs_of(counted, ME), needs_of(counted, THEM)), position.board
            confirmed += 1
    assert confirmed > 20


def test_best_varies_among_equal_moves():
    assert len({choose_move(Position(), "best", rng=random.Random(seed)) for seed in range(60)}) == 9
    assert len({choose_move(Position(15, 5), "best", rng=random.Random(seed), seconds=0.02) for seed in range(20)}) > 1


CORNERS = [(0, 0), (0, 14), (14, 0), (14, 14)]
FOUR = [(7, 3), (7, 4), (7, 6), (7, 7)]


@pytest.mark.parametrize("level", ["medium", "hard", "best"])
def test_a_win_is_taken_and_a_loss_is_blocked(level):
    assert choose_move(gomoku(FOUR, [(9, 3), (9, 4), (9, 5), (9, 6)]), level) == (7, 5)
    assert choose_move(gomoku(CORNERS, FOUR), level) == (7, 5)


def test_best_makes_a_double_three():
    position = gomoku([(7, 5), (7, 6), (5, 7), (6, 7)], CORNERS)
    rng = random.Random(3)
    while not position.is_over:
        position = position.play(
            *choose_move(position, "best" if position.turn == "X" else "hard", rng=rng, seconds=5)
        )
    assert position.winner is Mark.X
    assert len(position.moves) == 8 + 5


def test_best_sees_a_double_three_coming():
    position = gomoku(CORNERS, [(7, 4), (7, 5), (4, 7), (5, 7)])
    assert ThreatSearch(Deadline(AMPLE)).win(Scene.of(position.board, Mark.O), 1) is not None
    after = position.play(*choose_move(position, "best", seconds=1))
    assert ThreatSearch(Deadline(AMPLE)).win(Scene.of(after.board, Mark.O), 1) is None


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVELS)))
def test_each_level_clearly_beats_the_one_below_on_3x3(weaker, stronger):
    levels = {Mark.X: stronger, Mark.O: weaker}
    starts = [Position(first=mark) for mark in Mark] * 100
    winners = [play(start, levels, random.Random(seed))[0] for seed, start in enumerate(starts)]
    assert winners.count(Mark.X) > 20 + 2 * winners.count(Mark.O)


def test_a_beginner_can_beat_easy():
    """The beginner takes a win when they see one, and otherwise plays anywhere."""
    rng, wins = random.Random(4), 0
    for _ in range(100):
        position = Position()
        while not position.is_over:
            options = [position.play(*cell) for cell in position.board.cells(None)]
            if position.turn is Mark.X:
                position = next((after for after in options if after.winner), rng.choice(options))
            else:
                position = position.play(*choose_move(position, "easy", rng=rng))
        wins += position.winner is Mark.X
    assert wins > 45


@given(st.data(), st.integers(3, 19), st.sampled_from(LEVELS), st.randoms(use_true_random=True))
def test_every_level_finds_a_free_cell_on_any_board_even_without_time(data, size, level, rng):
    position = Position(size, data.draw(st.integers(3, size)))
    for _ in range(data.draw(st.integers(0, size * size - 1))):
        after = position.play(*rng.choice(list(position.board.cells(None))))
        position = position if after.is_over else after
    seconds = data.draw(st.sampled_from((0, 0.02)))
    assert position.board.at(*choose_move(position, level, rng=rng, seconds=seconds)) is None


def test_a_search_stops_at_its_deadline():
    ticks = iter(range(10**6))
    scene = Scene.of(gomoku([(7, 7), (8, 8)], [(7, 8), (6, 6)]).board, Mark.X)
    free = list(scene.free_cells())
    assert Search(Deadline(500, clock=lambda: next(ticks))).best_move(scene, free) in free
    assert next(ticks) < 520


def test_bad_questions():
    with pytest.raises(ValueError, match="easy, medium, hard, best"):
        choose_move(Position(), "grandmaster")
    with pytest.raises(GameOver):
        choose_move(Position.restore(3, 3, Mark.X, [(0, 0), (1, 0), (0, 1), (1, 1), (0, 2)]), "best")


@pytest.mark.parametrize(
    "moves", [[(0, 3), (2, 0)], [(4, 2), (0, 2), (2, 4), (3, 0)], [(1, 0), (0, 4), (0, 1), (3, 4)]]
)
def test_a_quick_win_on_5x5_is_confirmed_by_the_full_solver(moves):
    position = Position.restore(5, 4, Mark.X, tuple(moves))
    counted = CountedBoard(position.board, position.turn)
    won = position.play(*divmod(quick_win(counted, counted.free_cells(), Deadline(AMPLE)), 5))
    assert outcome(Solver(Deadline(AMPLE)), won) == -1


def test_the_slowest_opening_win_on_5x5_is_found_with_no_time_at_all():
    position = Position(5, 4, Mark.O).play(4, 1).play(0, 3)
    assert outcome(Solver(Deadline(AMPLE)), position.play(*choose_move(position, "best", seconds=0))) == -1
