"""Each variant's rules, and its published counts."""

import random
from collections import Counter
from functools import cache

import pytest

from games.rules import VARIANTS, CellTaken, IllegalMove, Mark, Position, WrongBoard
from games.rules.variants.ultimate import place_of, small_boards
from tests.cast import STARTER_WINS, TIE

ROUND_AND_ROUND = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 1), (2, 0), (1, 0)]


def after(variant, cells):
    position = Position(variant=variant)
    for cell in cells:
        position = position.play(*cell)
    return position


def random_game(variant, seed):
    position, rng = Position(variant=variant), random.Random(seed)
    while not position.is_over:
        yield position
        position = position.play(*rng.choice(position.legal_moves))
    yield position


def lines_of_play(variant, depth, key):
    """Positions with the same key have the same future, so each is played on once."""
    layer, counts = {None: (Position(variant=variant), 1)}, []
    for _ in range(depth - 1):
        following = {}
        for position, ways in layer.values():
            for child in [position.play(*cell) for cell in position.legal_moves]:
                following[key(child)] = child, ways + following.get(key(child), (None, 0))[1]
        layer = following
        counts.append(sum(ways for _, ways in layer.values()))
    return [*counts, sum(ways * len(position.legal_moves) for position, ways in layer.values())]


def up_to_symmetry(cells, size):
    images = []
    for _ in range(4):
        cells = [(column, size - 1 - row) for row, column in cells]
        images += [cells, [(column, row) for row, column in cells]]
    return tuple(min(images))


def test_ultimates_lines_of_play():
    counts = lines_of_play("ultimate", 6, lambda position: up_to_symmetry(position.moves, 9))
    assert counts == [81, 720, 6_336, 55_080, 473_256, 4_020_960]


def test_vanishings_lines_of_play():
    counts = lines_of_play("vanishing", 9, lambda position: up_to_symmetry(position.moves[-6:], 3))
    assert counts == [9, 72, 504, 3_024, 15_120, 54_720, 148_176, 396_576, 1_059_984]


def test_miseres_games_are_the_classic_ones_with_the_winners_swapped():
    @cache
    def results(grid):
        position = positions[grid]
        if position.is_over:
            return Counter([position.winner])
        children = [position.play(*cell) for cell in position.legal_moves]
        positions.update({child.board.grid: child for child in children})
        return sum((results(child.board.grid) for child in children), Counter())

    positions = {Position().board.grid: Position(variant="misere")}
    assert results(Position().board.grid) == {Mark.O: 131_184, Mark.X: 77_904, None: 46_080}
    assert (after("misere", STARTER_WINS).winner, after("misere", TIE).winner) == (Mark.O, None)


@pytest.mark.parametrize("arguments", [(3, None, "ultimate"), (9, 9, "ultimate"), (4, 3, "misere"), (3, 3, "quantum")])
def test_a_board_that_a_variant_does_not_have(arguments):
    with pytest.raises(ValueError, match=arguments[2]):
        Position(*arguments[:2], variant=arguments[2])


def test_in_ultimate_the_cell_picks_the_next_board():
    position = after("ultimate", [(3, 5)])
    assert (position.size, position.variant, {*map(place_of, position.legal_moves)}) == (9, "ultimate", {(0, 2)})
    with pytest.raises(WrongBoard):
        position.play(4, 4)


def test_ultimate_ends_with_three_boards_in_a_line_or_no_move_left():
    endings = Counter()
    for seed in range(40):
        *_, end = random_game("ultimate", seed)
        boards = small_boards(end.board)
        endings[end.outcome.reason] += 1
        assert {boards[place_of(cell)].winner for cell in end.winning_cells} == {end.winner} - {None}
        assert end.winner or not any(board.is_open for board in boards.values())
    assert endings.keys() == {"line", "full"}


def test_the_oldest_mark_vanishes_before_lines_are_judged():
    position = after("vanishing", [(0, 0), (1, 0), (0, 1), (1, 1), (2, 2), (2, 1)])
    assert position.next_to_vanish == (0, 0)
    with pytest.raises(CellTaken):
        position.play(0, 0)
    position = position.play(0, 2)
    assert (position.is_over, position.board.at(0, 0)) == (False, None)


def test_vanishing_is_tied_by_a_third_repetition_with_the_same_player_to_move():
    # Seven cells in a ring: the marks and their ages are back after 7 moves, and the turn too after 14.
    cells = (ROUND_AND_ROUND * 5)[: 6 + 2 * 14]
    assert not after("vanishing", cells[:-1]).is_over
    assert after("vanishing", cells).outcome == ("repetition", None, ())


def test_vanishing_is_tied_by_its_200th_move():
    position, rng = Position(variant="vanishing"), random.Random(1)
    while len(position.moves) < 199:
        children = [position.play(*cell) for cell in position.legal_moves]
        going_on = [child for child in children if not child.is_over]
        position = rng.choice(going_on) if going_on else position.rewound(len(position.moves) - 2)
    assert {position.play(*cell).outcome.reason for cell in position.legal_moves} - {"line"} == {"limit"}


@pytest.mark.parametrize("variant", VARIANTS)
def test_legal_moves_are_those_that_play_takes_and_a_rewound_game_is_as_it_was(variant):
    def is_taken(position, cell):
        try:
            return bool(position.play(*cell))
        except IllegalMove:
            return False

    for seed in range(3):
        positions = list(random_game(variant, seed))
        every_cell = positions[0].legal_moves
        for count, position in enumerate(positions):
            assert position.legal_moves == tuple(cell for cell in every_cell if is_taken(position, cell))
            assert positions[-1].rewound(count) == position
