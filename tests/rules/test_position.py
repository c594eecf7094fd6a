import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.rules import Board, CellTaken, GameOver, IllegalMove, Mark, OffBoard, Position, Score


def played(*moves, **options):
    position = Position(**options)
    for move in moves:
        position = position.play(*move)
    return position


def reference_winning_cells(cells, length):
    """Every cell of every run of `length` among `cells`, found the slow and obvious way."""
    found = set()
    for row, column in cells:
        for down, across in ((0, 1), (1, 0), (1, 1), (-1, 1)):
            run = {(row + down * i, column + across * i) for i in range(length)}
            if run <= cells:
                found |= run
    return found


@given(st.data(), st.integers(3, 19), st.sampled_from(Mark), st.randoms(use_true_random=True))
def test_any_board_agrees_with_a_plain_reference(data, size, first, rng):
    length = data.draw(st.integers(3, size))
    order = [(row, column) for row in range(size) for column in range(size)]
    rng.shuffle(order)
    position, held = Position(size, length, first), {Mark.X: set(), Mark.O: set()}
    while not position.is_over:
        mover, cell = position.turn, order.pop()
        position = position.play(*cell)
        held[mover].add(cell)

    expected = reference_winning_cells(held[mover], length)
    assert set(position.winning_cells) == expected
    assert position.winner == (mover if expected else None)
    assert expected or not order
    # No earlier line was overlooked.
    assert not reference_winning_cells(held[mover] - {cell}, length)
    assert not reference_winning_cells(held[mover.other], length)
    assert Position.restore(size, length, first, position.moves) == position


def test_playing_leaves_the_position_as_it_was():
    start = Position()
    after = start.play(0, 2)
    assert (start.moves, start.turn) == ((), Mark.X)
    assert (after.moves, after.turn) == (((0, 2),), Mark.O)
    with pytest.raises(AttributeError):
        after.moves = ()


@pytest.mark.parametrize(
    ("position", "cell", "error"),
    [
        (Position(), (3, 0), OffBoard),
        (Position(), (0, 3), OffBoard),
        (Position(), (-1, 0), OffBoard),
        (Position(), (0, -1), OffBoard),
        (played((1, 1)), (1, 1), CellTaken),
        (played((0, 0), (1, 0), (0, 1), (1, 1), (0, 2)), (2, 2), GameOver),
    ],
)
def test_each_illegal_move_has_its_own_error(position, cell, error):
    with pytest.raises(IllegalMove) as raised:
        position.play(*cell)
    assert raised.type is error


@pytest.mark.parametrize(("size", "length"), [(2, None), (20, None), (5, 2), (5, 6), (5, 0)])
def test_impossible_boards_are_refused(size, length):
    with pytest.raises(ValueError, match="must be from"):
        Position(size, length)


def test_a_line_made_by_the_last_free_cell_is_a_win():
    position = played((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (2, 1), (2, 0), (2, 2))
    assert position.board.is_full
    assert position.winner is Mark.X


def test_lines_do_not_wrap_around_an_edge():
    assert not played((0, 3), (4, 0), (0, 4), (4, 2), (1, 0), size=5, win_length=3).is_over
    assert not played((0, 3), (4, 0), (0, 4), (4, 2), (0, 0), size=5, win_length=3).is_over


def test_a_longer_line_wins_whole():
    position = played((0, 0), (4, 0), (0, 1), (4, 2), (0, 3), (4, 4), (0, 2), size=5, win_length=3)
    assert position.winning_cells == ((0, 0), (0, 1), (0, 2), (0, 3))


def test_room_for_a_line():
    board = Board.empty().filled(((i, i), Mark.X) for i in range(3))
    assert board.has_room_for_line(Mark.X)
    assert not board.has_room_for_line(Mark.O)


def test_score():
    score = Score().after(Mark.O).after(None)
    assert (score, score.games, score.leader) == ((0, 1, 1), 2, Mark.O)
    assert score.after(Mark.X).leader is None


def test_a_position_knows_who_played_what():
    empty = Position(first=Mark.O)
    one = empty.play(1, 1)
    three = one.play(0, 0).play(2, 2)
    assert three.history == (((1, 1), Mark.O), ((0, 0), Mark.X), ((2, 2), Mark.O))
    assert [each.last_mover for each in (empty, one, three.rewound(2))] == [None, Mark.O, Mark.X]
    assert [one.has_moved(mark) for mark in Mark] == [False, True]
    assert (three.taken_back(Mark.X), three.taken_back(Mark.O)) == (one, three.rewound(2))
