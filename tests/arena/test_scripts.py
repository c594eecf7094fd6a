"""One student's file, in its own process."""

from contextlib import closing
from itertools import permutations

import psutil
import pytest

from games.arena import script as scripts
from games.arena.checks import Check, check
from games.arena.contestant import ArenaFailure, Forfeit
from games.arena.script import PlayerFile, Script
from games.rules import Board, Mark, Position
from harness.processes import wait_until
from harness.site import ROOT
from tests.arena.players import FIRST_FREE, LINE, hand_in, source

pytestmark = pytest.mark.spawns

AMPLE = 60
CORNER_TAKEN = Board.empty().place(0, 0, Mark.X)
BOARD = """
class board:
    def __init__(self):
        self.rows = [[0] * 3 for _ in range(3)]
    def print(self):
        print(self.rows)
    def getval(self, r, c):
        return self.rows[r][c] if 0 <= r < 3 and 0 <= c < 3 else -1
    def setval(self, r, c, newval):
        if self.getval(r, c) != 0 or newval not in (1, 2):
            return -1
        self.rows[r][c] = newval
        return newval
"""
OWN_GAME = "board = board()\nplayer = player(1)\nwhile player.makemove(board):\n    input()\n"
TABLES_ON_THE_CLASS = """
me = Player(1)
Player.ORDER, Player.SEEN = [1], []
Player.SEEN.append(1)
me.makemove(None)
"""
CLASS_METHODS = """
    @classmethod
    def set_up(cls):
        cls.ORDER = [1]
    @staticmethod
    def demo():
        input()
Player.set_up()
Player.demo()
"""
TRAINING = """
from games.classic import Board
SEEN = []
def train():
    board = Board()
    while Player(1).makemove(board):
        SEEN.append(random.random())
train()
"""
NEVER_FINISHING = """
name = input()
print(name)
while True:
    try: int(input())
    except: pass
while True: pass
os._exit(0)
READY = True
if __name__ == "__main__":
    READY = False
"""
SUBCLASS = "from games import classic\nclass Player(classic.Player):\n"
HELPER = """
CELLS = []
def ready(choose): return choose([1])
def fill(): CELLS.append(1)
def play(player): input()
"""
# Returns after the watchdog has gone off, and before that has replied.
JUST_TOO_LATE = """\
import threading, time
frames, gone_off = sys._current_frames, threading.Event()
sys._current_frames = lambda: (gone_off.set(), time.sleep(0.2), frames())[-1]
gone_off.wait(None if self.number == 2 else 0)"""
PRINTING = "print('é ✓', file=sys.stderr); os.write(1, b'{}')"


def running(path, seconds=AMPLE):
    return closing(Script(path if isinstance(path, PlayerFile) else PlayerFile(path, path.parent), seconds))


def checked(path, seconds=AMPLE):
    with running(path, seconds) as script:
        return check(script, Position(), "1")


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("while True: pass", "more than 0.5 s"),
        ("while True: print('x' * 9999)", "more than 0.5 s"),
        ("input('Row? ')", "nobody is there to type"),
        ("sys.exit()", "Use return instead"),
        ("self.makemove(board)", "calling itself"),
        ("hoard = bytearray(2**31)", "out of memory"),
        ("open('log', 'wb').write(bytes(2**25))", "File too large"),
        ("board.grid[1][1] = 2", "Read it with getval"),
        ("[board.setval(*cell, 2) for cell in board.free_cells()]; return True", "took 8 cells"),
        ("return board.setval(1, 1, 1)", "its own number is 2"),
        ("return board.setval(0, 0, 2)", "already taken"),
        ("return board.setval(1, 3, 2)", "off the board"),
    ],
)
def test_a_mistake_forfeits_one_game_with_the_board_the_line_and_the_reason(tmp_path, mistake, said):
    path = hand_in(tmp_path, "ana.py", source(f"if self.number == 2:\n    {mistake}"))
    with running(path, 0.5 if "0.5" in said else AMPLE) as script:
        script.begin(CORNER_TAKEN, Mark.O, "")
        with pytest.raises(Forfeit) as raised:
            script.move(CORNER_TAKEN)
        told = raised.value.problem.in_full()
        assert told.startswith(f"line {LINE + 1} of ana.py: ")
        assert all(part in told for part in (said, mistake, " X |   | "))
        script.begin(CORNER_TAKEN, Mark.X, "")
        assert script.move(CORNER_TAKEN) == (0, 1)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (source("if True print()"), f"line {LINE} of ana.py: SyntaxError"),
        (source("board._board = type(board._board).empty()"), "tampered with the board"),
        (source("os._exit(0)"), "made Python itself stop"),
        (source(body=FIRST_FREE.replace("return True", "return")), "returned None, and should return True"),
        (source(body=FIRST_FREE.replace("return False", "return True")), "should return False, because no cell"),
        (source().replace(", [(i, 2 - i) for i in range(3)]", ""), "has_won returned False, and should return True"),
        (source().replace("3 - self.number", "self.number"), "has_lost returned"),
        (source().replace("def has_lost", "def haslost"), "no method called has_lost"),
        (source().replace("self, number):", "self):", 1), "def __init__(self, playernum)"),
        (source(body=FIRST_FREE.replace("return True", "return bool(board.free_cells())")), "should return True"),
        (source() + "return", "line 22 of ana.py: SyntaxError"),
        (source().replace("def makemove", "def make_move"), "no makemove of its own"),
        ("import helper\n" + source(), 'if __name__ == "__main__":'),
        (SUBCLASS + "    def make_move(self, board): pass", "no makemove of its own"),
        (SUBCLASS + "    pass\ndef makemove(self, board): pass", "no makemove of its own"),
        (source(name="Ana") + "input()", "Should Ana be called Player?"),
        ("from games.classic import Player", "no class of its own called Player"),
        (source() + BOARD.replace("0 <= r < 3", "r < 3"), "getval(-1, 0) returned 0 off the board"),
        (source() + BOARD.replace("[[0] * 3 for _ in range(3)]", "[[0] * 3] * 3"), "getval(1, 0) returned 1 after"),
    ],
    ids=range(19),
)
def test_the_checks_name_what_is_wrong(tmp_path, text, said):
    hand_in(tmp_path, "helper.py", "input()")
    assert said in "\n".join(map(str, checked(hand_in(tmp_path, "ana.py", text)).problems))


@pytest.mark.parametrize(
    "text",
    [
        b"\xef\xbb\xbf" + source(PRINTING).replace("\n", "\r\n").encode(),
        source(name="player") + BOARD + OWN_GAME,
        source("LIMIT") + "def main():\n    input()\nprint('Hello')\nmain()\nLIMIT = 3\n",
        "from helper import ready\n" + source("ready(random.choice)"),
        source("random.random()") + "name = input()\nprint(name, random.choice([1, 2]))\n",
        "import helper\n" + source("helper.CELLS[0]") + "helper.fill()\nme = Player(1)\nhelper.play(me)\n",
        source("Player.ORDER[0], self.SEEN[0]") + TABLES_ON_THE_CLASS,
        "from __future__ import annotations\n" + source() + "def later(board: Unknown): pass",
        source("self.ORDER[0]") + CLASS_METHODS,
        source("'é'").replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=[
        *("as Windows saves it", "a game at the bottom", "a game in main", "modules beside it"),
        *("a game that shares a module", "a helper that sets up and plays"),
        *("tables on the class", "a future import", "class methods", "UTF-16"),
    ],
)
def test_a_file_works_as_it_is_handed_in(tmp_path, text):
    hand_in(tmp_path, "helper.py", HELPER)
    hand_in(tmp_path, "random.py", "raise SystemExit")
    checkup = checked(hand_in(tmp_path, "José María.py", text))
    assert (checkup.problems, Check.BOARD_CLASS in checkup.findings) == ([], "class board" in str(text))
    assert not (tmp_path / "__pycache__").exists()


def test_every_line_is_played_from_both_sides(tmp_path):
    perfect = (ROOT / "examples" / "minimax.py").read_text()
    checkup = checked(hand_in(tmp_path, "perfect.py", perfect))
    assert (checkup.findings[Check.NO_FORFEIT], checkup.defeat) == (None, None)
    slip = "        if board.getval(2, 2) == 1 and len(free) == 8:\n            free = [(0, 1)]\n"
    flawed = perfect.replace("        row, column = max", slip + "        row, column = max")
    defeat = checked(hand_in(tmp_path, "flawed.py", flawed)).defeat
    assert (defeat.moves[:2], defeat.winner) == (((2, 2), (0, 1)), Mark.X)


def test_a_player_that_remembers_its_game_is_not_blamed_for_the_checks_jumping_about(tmp_path):
    counting = "self.seen = getattr(self, 'seen', 9)\nassert len(board.free_cells()) <= self.seen\n"
    path = hand_in(tmp_path, "ana.py", source(counting + "self.seen = len(board.free_cells()) - 2"))
    assert (checkup := checked(path)).defeat
    assert not checkup.problems


@pytest.mark.parametrize("notes", ["vars(self)", "vars(self).setdefault('state', {})"])
def test_a_slip_that_depends_on_a_players_memory_is_found(tmp_path, notes):
    slip = (
        f"        notes = {notes}\n"
        "        notes['turns'] = notes.get('turns', 0) + 1\n"
        "        if notes['turns'] == 2 and board.getval(2, 2) == board.getval(2, 1) == 1:\n"
        "            free = free[:1]\n"
    )
    text = (
        (ROOT / "examples" / "minimax.py")
        .read_text()
        .replace("        row, column = m", slip + "        row, column = m")
    )
    assert checked(hand_in(tmp_path, "ana.py", text)).defeat


def test_a_table_of_positions_is_not_taken_for_a_memory_of_one_game(tmp_path):
    text = source("self.table[str(board)] = 1").replace("self.number = number", "self.number, self.table = number, {}")
    with running(hand_in(tmp_path, "ana.py", text)) as script:
        script.begin(Board.empty(), Mark.X, "")
        at_first = script.memory()
        for first, second in permutations(Board.empty().cells(None), 2):
            script.move(Board.empty().place(*first, Mark.X).place(*second, Mark.O))
        assert script.memory() <= at_first


def test_a_move_that_comes_just_too_late_costs_that_game_and_not_the_next(tmp_path):
    with running(hand_in(tmp_path, "ana.py", source(JUST_TOO_LATE)), 1) as script:
        script.begin(CORNER_TAKEN, Mark.O, "")
        with pytest.raises(Forfeit, match="more than 1 s"):
            script.move(CORNER_TAKEN)
        script.begin(CORNER_TAKEN, Mark.X, "")
        assert script.move(CORNER_TAKEN) == (0, 1)


def test_whatever_a_player_starts_is_stopped_with_it(tmp_path):
    starts = "import subprocess; open('pid', 'w').write(str(subprocess.Popen(['sleep', '600']).pid))"
    with running(hand_in(tmp_path, "ana.py", source(starts))) as script:
        script.begin(CORNER_TAKEN, Mark.O, "")
        script.move(CORNER_TAKEN)
        sleeper = psutil.Process(int((tmp_path / "pid").read_text()))
    wait_until(lambda: not sleeper.is_running() or sleeper.status() == psutil.STATUS_ZOMBIE)


def test_a_last_line_that_trains_by_playing_is_run_and_alike_in_every_process(tmp_path):
    telling = "if self.number == 2: raise ValueError(len(SEEN), SEEN[0])"
    file = PlayerFile(
        hand_in(tmp_path, "ana.py", source(telling) + TRAINING + "Player.has_won = lambda *_: os._exit(0)"), tmp_path
    )
    told = set()
    with running(file) as script:
        for seed in ("one", "another"):
            script.begin(CORNER_TAKEN, Mark.O, seed)
            with pytest.raises(Forfeit, match=r"ValueError: \(9, ") as raised:
                script.move(CORNER_TAKEN)
            told.add(raised.value.problem.what)
            with pytest.raises(Forfeit, match="Python itself stop"):
                script.call("has_won", CORNER_TAKEN)
    assert (len(told), file.notes) == (1, [])


def test_every_line_that_is_skipped_is_named_with_the_reason(tmp_path, monkeypatch):
    monkeypatch.setattr(scripts, "SECONDS_TO_LOAD", 2)
    monkeypatch.setattr(scripts, "TIMES_TO_SETTLE", 30)
    file = PlayerFile(hand_in(tmp_path, "ana.py", source("assert READY") + NEVER_FINISHING), tmp_path)
    assert checked(file, 2).problems == []
    reasons = {24: "input()", 25: "NameError", 26: "at line 27", 29: "more than 2 s", 30: "stop", 32: "imported"}
    assert [note.where for note in file.notes] == [f"line {line} of ana.py" for line in reasons]
    assert all(reason in note.what for reason, note in zip(reasons.values(), file.notes, strict=True))


@pytest.mark.parametrize(
    ("player", "imports"),
    [
        ("src/player.py", "from src.helper import ROWS"),
        ("src/player.py", "from .helper import ROWS"),
        ("src/ai/player.py", "from ..helper import ROWS"),
        ("player.py", "from .src.helper import ROWS"),
    ],
)
def test_a_projects_modules_find_each_other(tmp_path, player, imports):
    project = tmp_path / "work v1.2"
    hand_in(project, "settings.py", "ROWS = 3")
    hand_in(project, "src/helper.py", "from settings import ROWS")
    assert checked(PlayerFile(hand_in(project, player, f"{imports}\n{source()}"), tmp_path)).problems == []


def test_a_python_that_does_not_start_is_not_the_students_fault(tmp_path, monkeypatch):
    monkeypatch.setitem(scripts.ENVIRONMENT, "PYTHONHASHSEED", "not a number")
    with pytest.raises(ArenaFailure):
        checked(hand_in(tmp_path, "ana.py"))
