"""What "Show best moves" says, against a plain search of every move."""

import random
from itertools import islice

import pytest

from games.engine import appraise, is_always_held
from games.engine.solved.distances import merit, one_move_earlier
from games.rules import Mark, Position
from games.rules.variants.ultimate import place_of, small_board
from tests.cast import IGNORED_THREE


def plain_distances(position):
    return {cell: distance_of(position.play(*cell)) for cell in position.legal_moves}


def distance_of(position):
    if position.is_over:
        return {position.last_mover: 1, position.turn: -1, None: 0}[position.winner]
    return one_move_earlier(max(plain_distances(position).values(), key=merit))


def late_position(start, moves_back, rng):
    """Return a random game, some moves before its end."""
    while not start.is_over:
        start = start.play(*rng.choice(start.legal_moves))
    return start.rewound(max(0, len(start.moves) - moves_back))


def cells_in_open_boards(position):
    return sum(small_board(position.board, place_of(cell)).is_open for cell in position.board.cells(None))


@pytest.mark.parametrize(
    "start",
    [Position(), Position(4, 3), Position(4, 4), Position(5, 4), Position(variant="misere")],
    ids=["3x3", "4x4 with three", "4x4", "5x5 with four", "misere"],
)
def test_every_move_has_the_distance_that_a_plain_search_finds(start):
    rng = random.Random(1)
    positions = (late_position(start, rng.randint(1, 6), rng) for _ in range(3000))
    for position in islice((each for each in positions if len(each.legal_moves) <= 6), 25):
        assert appraise(position, seconds=60).distances == plain_distances(position), position.moves


def test_the_end_of_ultimate_is_solved_too():
    rng = random.Random(2)
    positions = (late_position(Position(variant="ultimate"), rng.randint(1, 5), rng) for _ in range(3000))
    found = set()
    for position in islice((each for each in positions if cells_in_open_boards(each) <= 7), 20):
        distances = appraise(position, seconds=60).distances
        assert distances == plain_distances(position), position.moves
        found.update(distances.values())
    assert {-2, 0, 1, 3} <= found


def test_the_openings_of_small_boards():
    assert set(appraise(Position(), seconds=60).distances.values()) == {0}
    assert appraise(Position(4, 3), seconds=60).distances[1, 1] == 5
    after_an_edge = appraise(Position().play(1, 1).play(0, 1), seconds=60).distances
    assert (after_an_edge[0, 0], after_an_edge[2, 1]) == (5, 0)


@pytest.mark.parametrize(
    "position",
    [Position.restore(15, 5, Mark.X, IGNORED_THREE[:8]), Position(variant="ultimate")],
    ids=["15x15", "ultimate"],
)
def test_a_position_that_cannot_be_solved_gets_an_estimate(position):
    appraisal = appraise(position, seconds=0.1)
    assert (appraisal.distances, appraisal.estimate in position.legal_moves) == ({}, True)


@pytest.mark.parametrize(
    "start",
    [Position(), Position(4, 3), Position(4, 4), Position(variant="misere"), Position(variant="vanishing")],
    ids=["3x3", "4x4 with three", "4x4", "misere", "vanishing"],
)
def test_a_board_is_said_to_be_held_only_if_nobody_can_force_a_win(start):
    is_a_tie = max(appraise(start, seconds=60).distances.values(), key=merit) == 0
    assert is_always_held(start.variant, start.size, start.win_length) == is_a_tie
