import io
import os
import signal
import subprocess
import sys

import pytest

from games import terminal
from harness.site import ROOT
from tests.arena.players import hand_in, source
from tests.cast import STARTER_WINS, TIE


def typing(cells):
    return [str(number + 1) for cell in cells for number in cell]


@pytest.fixture
def play(monkeypatch, capsys):
    def run(lines, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        terminal.main(options)
        return capsys.readouterr().out

    return run


def test_one_game_by_default(play):
    printed = play(typing(STARTER_WINS))
    assert "It is X's turn.\nWhat row (1-3)? What column (1-3)? " in printed
    assert printed.endswith(" 1  X | X | X\n   ---+---+---\n 2  O | O |\n   ---+---+---\n 3    |   |\n\nX wins\n")


def test_a_tie(play):
    assert play(typing(TIE)).endswith("It's a tie\n")


def test_bad_input_asks_the_same_player_again(play):
    printed = play(["1", "1", "x", "", "4", "-1", "1", "1", " 2 ", "\uff12"])
    assert printed.count("not a number") == printed.count("off the grid") == 2
    assert "Row 1, column 1 is already taken" in printed
    assert [line[6] for line in printed.splitlines() if line.startswith("It is")] == ["X", "O", "X"]
    assert printed.endswith("Goodbye.\n")


def test_a_series_with_names(play):
    options = ("--player1", "Ada", "--player2", "Ben", "--x", "2", "--first", "1", "--games", "3")
    printed = play(typing(STARTER_WINS * 2 + TIE), *options)
    assert printed.index("It is Ada's turn. (O)") < printed.index("It is Ben's turn. (X)")
    assert "Ada wins\nScore: Ben 0, Ada 1, ties 0" in printed
    assert printed.endswith("Score: Ben 1, Ada 1, ties 1\nThe match is drawn\n")


def test_two_computers(play):
    assert play([], "--computer1", "best", "--computer2", "best", "--size", "4", "--win", "3").endswith("X wins\n")


@pytest.mark.parametrize("options", [("--size", "20"), ("--win", "4"), ("--games", "0")])
def test_impossible_options(play, capsys, options):
    with pytest.raises(SystemExit):
        play([], *options)
    assert "must be from" in capsys.readouterr().err


@pytest.mark.spawns
def test_ctrl_c_leaves_quietly_and_nothing_is_stored(tmp_path):
    environment = os.environ | {"TICTACTOE_DATA_DIR": str(tmp_path / "data")}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(
        [sys.executable, ROOT / "manage.py", "terminal"],
        env=environment,
        text=True,
        # A shell starts background jobs with SIGINT ignored.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **pipes,
    ) as game:
        assert any("turn" in line for line in game.stdout)
        game.send_signal(signal.SIGINT)
        assert (game.wait(20), game.stderr.read()) == (0, "")
    assert not (tmp_path / "data").exists()


def test_ultimate_names_the_board_and_refuses_another(play):
    printed = play(typing([(3, 6), (4, 4), (1, 1)]), "--variant", "ultimate")
    assert "Play in rows 1-3, columns 1-3." in printed
    assert "Row 5, column 5 is in a small board that you cannot play in now." in printed
    assert " 4  .   .   . | .   .   . | X   .   .\n" in printed


@pytest.mark.parametrize("variant", ["ultimate", "vanishing", "misere"])
def test_two_computers_finish_each_variant(play, variant):
    last_line = play([], "--variant", variant, "--computer1", "hard", "--computer2", "easy").splitlines()[-1]
    assert last_line in ("X wins", "O wins", "It's a tie")


@pytest.mark.spawns
def test_against_a_file_which_forfeits_a_game_if_it_fails(play, tmp_path):
    path = hand_in(tmp_path, "Ana.py", source("assert len(board.free_cells()) < 9"))
    printed = play(typing([(1, 0), (1, 1), (1, 2)]), "--computer2", str(path), "--games", "2")
    assert "Ana plays row 1, column 2." in printed
    assert "Ana forfeits: line 16 of Ana.py: AssertionError" in printed
    assert "Score: X 2, Ana 0" in printed


@pytest.mark.spawns
def test_a_file_is_player_1_whenever_it_moves_first_as_in_the_arena(play, tmp_path):
    counting = "marks = [board.getval(r, c) for r in range(3) for c in range(3)]\n"
    path = str(
        hand_in(tmp_path, "Ana.py", source(counting + "assert self.number == 1 + marks.count(1) - marks.count(2)"))
    )
    assert "Score: Ana 1, Ana 1" in (printed := play("", "--computer1", path, "--computer2", path, "--games", "2"))
    assert "forfeits" not in printed
