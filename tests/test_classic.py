import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.classic import Board, Player
from harness.site import ROOT

CELLS = [(r, c) for r in range(3) for c in range(3)]


def values(board):
    return [board.getval(*cell) for cell in CELLS]


def test_reading_and_writing(capsys):
    board = Board()
    assert values(board) == [0] * 9
    assert (board.setval(0, 1, 1), board.setval(2, 2, 2), board.setval(1, 1, 2)) == (1, 2, 2)
    board.print()
    assert capsys.readouterr().out == "   | X |   \n---+---+---\n   | O |   \n---+---+---\n   |   | O \n"


@pytest.mark.parametrize(
    "arguments", [(0, 0, 2), (1, 1, 0), (1, 1, 3), (1, 1, "1"), (3, 0, 1), (0, -1, 1), (1.5, 0, 1)]
)
def test_a_bad_setval_changes_nothing(arguments):
    board = Board()
    board.setval(0, 0, 1)
    assert board.setval(*arguments) == -1
    assert values(board) == [1] + [0] * 8


def test_a_copy_can_be_played_on_without_changing_the_board():
    board = Board(4, 3)
    board.setval(0, 0, 1)
    trial = board.copy()
    trial.setval(0, 1, 2)
    assert (trial.size, trial.win_length, trial.getval(0, 0)) == (4, 3, 1)
    assert (board.free_cells()[0], trial.free_cells()[0], len(trial.free_cells())) == ((0, 1), (0, 2), 14)


def test_off_the_board():
    assert [Board(4, 3).getval(*cell) for cell in ((3, 3), (4, 0), (-1, 0), (0, -1))] == [0, -1, -1, -1]


@pytest.mark.parametrize("arguments", [(0,), (3,), ("1",), (1, "clever")])
def test_a_bad_player(arguments):
    with pytest.raises(ValueError, match="must be"):
        Player(*arguments)


@given(st.lists(st.sampled_from((0, 1, 2)), min_size=9, max_size=9), st.sampled_from((1, 2)))
def test_makemove_copes_with_any_board(held, number):
    board, player = Board(), Player(number)
    for cell, value in zip(CELLS, held, strict=True):
        board.setval(*cell, value)
    assert player.has_won(board) is Player(3 - number).has_lost(board)
    assert player.makemove(board) is (0 in held)
    changes = [(old, new) for old, new in zip(held, values(board), strict=True) if old != new]
    assert changes == ([(0, number)] if 0 in held else [])


def test_both_sides_can_hold_a_line():
    board = Board()
    for column in range(3):
        board.setval(0, column, 1)
        assert Player(1).has_won(board) is (column == 2)
        board.setval(1, column, 2)
    assert Player(1).has_lost(board)
    assert Player(1).makemove(board)


def example(heading):
    section = (ROOT / "docs" / "python.md").read_text().split(f"# {heading}\n")[1]
    return re.search(r"```python\n(.*?)```", section, re.DOTALL)[1]


def test_the_docs_two_players(capsys):
    exec(example("Two players against each other"), {})
    assert capsys.readouterr().out.endswith("It's a tie\n")


def test_the_docs_player_against_a_person(capsys):
    typed = iter(["nonsense", "7 7", *(f"{r} {c}" for r, c in CELLS)])
    exec(example("A player against a person"), {"input": lambda prompt: next(typed)})
    printed = capsys.readouterr().out
    assert printed.count("Pick a free cell") >= 2
    assert printed.endswith(("The computer wins\n", "It's a tie\n"))


def test_the_docs_rules_and_engine(capsys):
    exec(example("Rules and engine"), {})
    assert capsys.readouterr().out == "X ((0, 0), (0, 1), (0, 2))\n"
