import subprocess
import sys

import pytest

from benchmarks.sparring import play
from games.arena.brain import Brain
from games.rules import Mark
from harness.site import ROOT

BRAIN = [sys.executable, str(ROOT / "manage.py"), "brain"]


def answers(*lines):
    return list(Brain("best").answers(["INFO timeout_turn 50", *lines]))


@pytest.mark.spawns
def test_it_speaks_the_protocol_on_standard_input_and_output_and_makes_no_data_folder(tmp_path):
    four = [f"{column},3,1" for column in range(4)]
    script = "\r\n".join(
        ["ABOUT", "start 20", "INFO timeout_turn 100", "BOARD", *four, "19,19,2", "DONE", "END", "ABOUT"]
    )
    environment = {"TICTACTOE_DATA_DIR": str(tmp_path / "data")}
    done = subprocess.run(BRAIN, input=script, env=environment, capture_output=True, text=True, timeout=60)
    assert (done.returncode, done.stdout.splitlines()) == (0, ['name="tictactoe"', "OK", "4,3"])
    assert not list(tmp_path.iterdir())


def test_moves_can_be_taken_back_and_a_game_restarted():
    theirs = [f"9,{row},2" for row in range(4)]
    assert answers("START 15", "BOARD", *theirs, "DONE", "TAKEBACK 9,4", "TURN 0,14", "RESTART", "TURN 9,0")[:5] == [
        *("OK", "9,4", "OK", "9,4", "OK")
    ]


@pytest.mark.parametrize(
    ("lines", "said"),
    [
        (["BEGIN"], "ERROR Send START first."),
        (["START 4"], "ERROR The board must be square"),
        (["RECTSTART 15,20"], "ERROR The board must be square"),
        (["START 15", "TURN 15,0"], "ERROR '15,0' is not a cell"),
        (["START 15", "BOARD", "1,1,1", "1,1,2", "DONE"], "ERROR (1, 1) is taken"),
        (["START 15", "INFO rule 4", "BEGIN"], "ERROR Only the freestyle rule"),
        (["SWAP2BOARD"], "UNKNOWN"),
    ],
)
def test_a_bad_command_is_explained_and_the_next_is_answered(lines, said):
    *_, complaint, answer = answers(*lines, "START 15")
    assert complaint.startswith(said)
    assert answer == "OK"


@pytest.mark.spawns
def test_sparring_plays_an_engine_to_the_end_and_tells_of_one_that_fails():
    assert play([*BRAIN, "--level", "easy"], 0.1, 0, Mark.X)[::2] == (1, "")
    assert play([sys.executable, "-c", "print('OK')"], 0.1, 0, Mark.X).forfeit == "It stopped without an answer."
