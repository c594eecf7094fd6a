"""One student's file, in its own process."""

from contextlib import closing
from itertools import permutations

import psutil
import pytest

from games.arena.checks import check
from games.arena.contestant import Forfeit
from games.arena.script import Script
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
OWN_GAME = "board = board()\nplayer = player(1)\nwhile True:\n    player.makemove(board)\n"
TABLES_AMONG_A_GAME = """
class Game:
    def run(self):
        while True: pass
def fill():
    SEEN.append(board())
p = Player(1)
ORDER = [cell for cell in range(9)]
SEEN = []
fill()
Game().run()
"""
TABLE_FILLED_BY_A_CALL = """
def fill(table, cell):
    table.append(cell)
for turn in range(9):
    Player(1).makemove(None)
ORDER = []
for turn in range(9):
    fill(ORDER, turn)
"""
TABLES_ON_THE_CLASS = """
me = Player(1)
Player.ORDER, Player.SEEN = [1], []
Player.SEEN.append(1)
me.makemove(None)
"""
TABLE_FILLED_ROW_BY_ROW = """
WORTH = [[], [[0]]]
for row in WORTH:
    row.append(1)
WORTH[1][0][0] = 1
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


def checked(path):
    with closing(Script(path, AMPLE)) as script:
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
    with closing(Script(path, 0.5 if "0.5" in said else AMPLE)) as script:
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
        (source("answer") + "answer = input()", "Line 23 was not run"),
        (source("ORDER[0]") + "ORDER = []\nORDER.append(input())", "Line 24 was not run"),
        ("import helper\n" + source(), 'if __name__ == "__main__":'),
        (SUBCLASS + "    def make_move(self, board): pass", "no makemove of its own"),
        (SUBCLASS + "    pass\ndef makemove(self, board): pass", "no makemove of its own"),
        (source(name="Ana"), "no class of its own called Player"),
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
        source("ORDER[0], SEEN[0]") + BOARD + TABLES_AMONG_A_GAME,
        "from helper import ready\n" + source("ready(random.choice)"),
        source("random.random()") + "name = input()\nprint(name, random.choice([1, 2]))\n",
        "import helper\n" + source("helper.CELLS[0]") + "helper.fill()\nme = Player(1)\nhelper.play(me)\n",
        source("ORDER[0]") + TABLE_FILLED_BY_A_CALL,
        source("Player.ORDER[0], self.SEEN[0]") + TABLES_ON_THE_CLASS,
        source("WORTH[0][0] / WORTH[1][0][0]") + TABLE_FILLED_ROW_BY_ROW,
        source("self.ORDER[0]") + CLASS_METHODS,
        source("'é'").replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=[
        *("as Windows saves it", "a game at the bottom", "a game in main", "tables among a game", "modules beside it"),
        *("a game that shares a module", "a helper that sets up and plays", "a table filled by a call"),
        *("tables on the class", "a table filled row by row", "class methods", "UTF-16"),
    ],
)
def test_a_file_works_as_it_is_handed_in(tmp_path, text):
    hand_in(tmp_path, "helper.py", HELPER)
    hand_in(tmp_path, "random.py", "raise SystemExit")
    checkup = checked(hand_in(tmp_path, "José María.py", text))
    assert (checkup.problems, checkup.has_good_board) == ([], "class board" in str(text))
    assert not (tmp_path / "__pycache__").exists()


def test_every_line_is_played_from_both_sides(tmp_path):
    perfect = (ROOT / "examples" / "minimax.py").read_text()
    assert checked(hand_in(tmp_path, "perfect.py", perfect)).verdict == "never lost"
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
    assert checked(hand_in(tmp_path, "ana.py", text)).verdict == "can be beaten"


def test_a_table_of_positions_is_not_taken_for_a_memory_of_one_game(tmp_path):
    text = source("self.table[str(board)] = 1").replace("self.number = number", "self.number, self.table = number, {}")
    with closing(Script(hand_in(tmp_path, "ana.py", text), AMPLE)) as script:
        script.begin(Board.empty(), Mark.X, "")
        at_first = script.memory()
        for first, second in permutations(Board.empty().cells(None), 2):
            script.move(Board.empty().place(*first, Mark.X).place(*second, Mark.O))
        assert script.memory() <= at_first


def test_a_move_that_comes_just_too_late_costs_that_game_and_not_the_next(tmp_path):
    with closing(Script(hand_in(tmp_path, "ana.py", source(JUST_TOO_LATE)), 1)) as script:
        script.begin(CORNER_TAKEN, Mark.O, "")
        with pytest.raises(Forfeit, match="more than 1 s"):
            script.move(CORNER_TAKEN)
        script.begin(CORNER_TAKEN, Mark.X, "")
        assert script.move(CORNER_TAKEN) == (0, 1)


def test_whatever_a_player_starts_is_stopped_with_it(tmp_path):
    starts = "import subprocess; open('pid', 'w').write(str(subprocess.Popen(['sleep', '600']).pid))"
    with closing(Script(hand_in(tmp_path, "ana.py", source(starts)), AMPLE)) as script:
        script.begin(CORNER_TAKEN, Mark.O, "")
        script.move(CORNER_TAKEN)
        sleeper = psutil.Process(int((tmp_path / "pid").read_text()))
    wait_until(lambda: not sleeper.is_running() or sleeper.status() == psutil.STATUS_ZOMBIE)
