"""The ways in which a class hands its work in."""

from harness.site import ROOT
from tests.arena.players import source

MOODLE = "_assignsubmission_file_"
HELPER = "rows = 3"
STUB = source(body="raise NotImplementedError")
MISNAMED = "from games.classic import Player\n" + source(name="Ben")
USES_A_HELPER = "import helper\n" + source()
EXAMPLES = {path.name: path.read_text() for path in (ROOT / "examples").glob("*.py")}
PROJECT = {"main.py": "from src.player import Player", "src/player.py": None, "src/helper.py": HELPER}

# What is handed in, and for each student the file that plays or a part of the reason that none does.
CLASSES = {
    "a folder each": (
        {"ana/player.py": None, "ben/week 2/player.py": None, "cat/tictactoe.py": None},
        {"ana": "player.py", "ben": "player.py", "cat": "tictactoe.py"},
    ),
    "a file each": (
        {"ana.py": USES_A_HELPER, "ana.pdf": "%", "helper.py": HELPER, "test_ana.py": "import ana", "ben.PY": None},
        {"ana": "ana.py", "ben": "ben.PY"},
    ),
    "Moodle": (
        {
            f"Ana Ruiz_1001{MOODLE}/player.py": None,
            "Ana Ruiz_1001_assignsubmission_onlinetext_/onlinetext.html": "<p>",
            f"Ana Ruiz_1002{MOODLE}/work.zip": {"work/mine.py": None},
            f"Dr. Li_1003{MOODLE}player.py": USES_A_HELPER,
            f"Dr. Li_1003{MOODLE}helper.py": HELPER,
            "Eve_1004_assignsubmission_onlinetext/onlinetext.html": "<p>",
        },
        {
            "Ana Ruiz (1001)": "player.py",
            "Ana Ruiz (1002)": "mine.py",
            "Dr. Li": "player.py",
            "Eve": "onlinetext.html",
        },
    ),
    "Canvas": (
        {
            "okoroben_LATE_1002_55502_player-1.py": USES_A_HELPER,
            "okoroben_LATE_1002_55503_helper-1.py": HELPER,
            "ruizana_1001_55400_my_work-2.zip": {"a.py": None},
            "silvacat_1003_link.html": "<a>",
        },
        {"okoroben": "player.py", "ruizana": "a.py", "silvacat": "only link.html"},
    ),
    "names that only look like Canvas's": (
        {"hw_1_1001_ana.py": None, "hw_1_1002_ben.py": None},
        {"hw_1_1001_ana": "hw_1_1001_ana.py", "hw_1_1002_ben": "hw_1_1002_ben.py"},
    ),
    "a course's number before every name": (
        {f"cs_101_2026_{name}.py": None for name in ("ana", "ben", "cat", "dan")},
        {f"cs_101_2026_{name}": name for name in ("ana", "ben", "cat", "dan")},
    ),
    "GitHub Classroom": (
        {"xo-submissions/xo-ana-r/player.py": None, "xo-submissions/xo-ana-s/README.md": "#"},
        {"ana-r": "player.py", "ana-s": "only README.md"},
    ),
    "repositories in any folder": (
        {"tic-tac-toe-ana/player.py": None, "tic-tac-toe-ben/.git/config": "[core]"},
        {"ana": "player.py", "ben": "Nothing was handed in"},
    ),
    "double names": (
        {"anne-marie/player.py": None, "anne-sophie/player.py": None},
        {"anne-marie": "player.py", "anne-sophie": "player.py"},
    ),
    "nothing to play": (
        {"ana.zip": {"a.zip": {"a.py": None}}, "ben.cpp": "int", "cat/": "", "dan/p.ipynb": "{}", "eve.zip": "no zip"},
        {"ana": "a.py", "ben": "only ben.cpp", "cat": "Nothing", "dan": "only p.ipynb", "eve": "damaged"},
    ),
    "one player among those who have none": (
        {"ana/player.py": None, "ben/": "", "cat/main.cpp": "int"},
        {"ana": "player.py", "ben": "Nothing", "cat": "only main.cpp"},
    ),
    "a project in a class": (
        {"ana.py": None, **{f"gus/{name}": text for name, text in PROJECT.items()}},
        {"ana": "ana.py", "gus": "player.py"},
    ),
    "a project by itself": (PROJECT | {"tests/test_it.py": "import src", "README.md": "#"}, {"class": "player.py"}),
    "a misnamed class beside Player.py": (
        {"ben.py": MISNAMED, "Player.py": None, "main.py": "print("},
        {"ben": "ben.py", "Player": "Player.py", "main": "main.py"},
    ),
    "a classmate's player": ({"ana.py": None, "ben.py": "from ana import *"}, {"ana": "ana.py", "ben": "classmate"}),
    "several tries": (
        {
            **{f"ana/{name}.py": None for name in ("a_old", "minimax", "old/player", "random_player")},
            "ben/v1/clever.py": None,
            "ben/player.py": None,
            "cat/random_player.py": None,
            "cat/util.py": HELPER,
        },
        {"ana": "minimax.py", "ben": "player.py", "cat": "random_player.py"},
    ),
    "sections": (
        {"7a/ana/src/player.py": None, "7a/ben/x.cpp": "int", "7a/dan.py": None, "7b/ana/player.py": None},
        {"7a/ana": "player.py", "7a/ben": "only x.cpp", "7a/dan": "dan.py", "7b/ana": "player.py"},
    ),
    "a folder of latecomers, and starter code": (
        {"ana/player.py": None, "late/cat/player.py": None, "late/dan.py": None, "starter/player.py": None},
        {"ana": "player.py", "late/cat": "player.py", "late/dan": "dan.py", "starter": "player.py"},
    ),
    "two players with names of their own": (
        {"ana/clever.py": None, "ana/human.py": None, "ben/ben_1/a.py": None, "ben/ben_2/b.py": None},
        {"ana": "clever.py", "ben": "b.py"},
    ),
    "a stub or an earlier version beside the work": (
        {
            "ana/player.py": STUB,
            "ana/smart.py": None,
            "ben/ttt_v10.py": None,
            "ben/ttt_v9.py": None,
            "cat/player.py": None,
            "cat/player (1).py": None,
            "dan/a.py": None,
            "dan/b_final.py": None,
        },
        {"ana": "smart.py", "ben": "ttt_v10.py", "cat": "player (1).py", "dan": "b_final.py"},
    ),
    "starter code in every folder": (
        {
            **dict.fromkeys(["ana/player.py", "ben/player.py", "eve/player.py"]),
            "ana/mine.py": source("'Ana'"),
            "ben/mine.py": source("'Ben'"),
            "eve/board.py": HELPER,
        },
        {"ana": "mine.py", "ben": "mine.py", "eve": "starter code"},
    ),
    "our examples beside the work": (
        {
            **{f"ana/{name}": text for name, text in EXAMPLES.items()},
            "ana/random_player.py": None,
            "ben/minimax.py": EXAMPLES["minimax.py"].replace("\n", "\r\n"),
            "ben/mine.py": source(name="Mine"),
            "cat/examples/random_player.py": EXAMPLES["random_player.py"],
            "cat/main.cpp": "int",
            "dan/minimax.py": EXAMPLES["minimax.py"],
            "dan/README.md": "#",
        },
        {"ana": "random_player.py", "ben": "mine.py", "cat": "starter code", "dan": "minimax.py"},
    ),
    "groups by their days": (
        {"Monday/ana.py": None, "Monday/ben.py": None, "Group B/cat/player.py": None, "Group B/dan/Main.java": "x"},
        {"Monday/ana": "ana.py", "Monday/ben": "ben.py", "Group B/cat": "player.py", "Group B/dan": "Main.java"},
    ),
    "levels and parts of one student's work": (
        {
            **{f"ana/{level}.py": None for level in ("easy", "medium", "hard", "perfect")},
            "ben/part1/a.py": None,
            "ben/part2/b.py": None,
            "cat/first_try/a.py": None,
            "cat/second_try/a.py": None,
        },
        {"ana": "hard.py", "ben": "b.py", "cat": "a.py"},
    ),
    "dated players": (
        {"ana/player_2026_10_05.py": None, "ben/clever_06_10_2026.py": None},
        {"ana": "player_2026_10_05.py", "ben": "clever_06_10_2026.py"},
    ),
    "sections with a file that names nobody, or with no player": (
        {"7a/ai/a.py": None, "7a/ben.py": None, "7b/cat.cpp": "int", "7b/dan.cpp": "int", "classen/smart.py": None},
        {"7a/ai": "a.py", "7a/ben": "ben.py", "7b/cat": "only", "7b/dan": "only", "classen": "smart.py"},
    ),
    "a team with a picture": (
        {"group 1/player.py": None, "group 1/screenshot.png": "x", "group 2/README.md": "#"},
        {"group 1": "player.py", "group 2": "only README.md"},
    ),
    "small groups under any names": (
        dict.fromkeys(["owls/ana.py", "owls/ben.py", "foxes/cat.py", "foxes/dan.py"]),
        dict.fromkeys(["owls/ana", "owls/ben", "foxes/cat", "foxes/dan"], ".py"),
    ),
    "the same two players from everyone": (
        dict.fromkeys(["ana/greedy.py", "ana/clever.py", "ben/greedy.py", "ben/clever.py"]),
        {"ana": ".py", "ben": ".py"},
    ),
    "two players in the only folder": (
        dict.fromkeys(["ana/greedy.py", "ana/clever.py", "ben.py"]),
        {"ana": ".py", "ben": "ben.py"},
    ),
    "numbered labs": (
        dict.fromkeys(["lab-1/ana/a.py", "lab-1/ben/a.py", "lab-2/cat/a.py", "lab-2/dan.py"]),
        dict.fromkeys(["lab-1/ana", "lab-1/ben", "lab-2/cat", "lab-2/dan"], ".py"),
    ),
    "a class beside its roster": (
        {"submissions/ana.py": None, "submissions/ben.py": None, "roster.txt": "ana"},
        {"ana": "ana.py", "ben": "ben.py"},
    ),
    "a zip that a script names": (
        {"ana/player.zip": {"a.py": None}, "ana/submit.py": "upload('player.zip')", "ben.py": None},
        {"ana": "a.py", "ben": "ben.py"},
    ),
    "Canvas, where one student has all the players": (
        {"ruiz_1001_55400_a.cpp": "int", **{f"li_1002_5550{number}_v{number}.py": None for number in range(4)}},
        {"ruiz": "only a.cpp", "li": "v3.py"},
    ),
    "a repository by itself": (
        {".git/config": "x", "player.py": None, "examples/a.py": None, "evaluate.py": "x", "picture.png": "x"},
        {"class": "player.py"},
    ),
    "a dated file": (
        {"ana/a.py": None, "ana/Screenshot_20241012_101500_Chrome.jpg": "x", "ben/b.py": None},
        {"ana": "a.py", "ben": "b.py"},
    ),
    "numbered players of which one works": (
        {"player1.py": None, "player2.py": "class Playr: pass", "lee.py": "import ana_lee", "ana_lee.py": None},
        {"player1": "player1.py", "player2": "player2.py", "lee": "classmate", "ana_lee": "ana_lee.py"},
    ),
    "a class in a folder called homework": (
        {"homework/player1.py": None, "homework/player2.py": "print("},
        {"player1": "player1.py", "player2": "player2.py"},
    ),
    "a download for each section": (
        {"7a.zip": {f"Ana_1{MOODLE}/a.py": None}, "7b.zip": {f"Ben_2{MOODLE}/b.cpp": "int"}},
        {"Ana": "a.py", "Ben": "only b.cpp"},
    ),
    "litter and paperwork": (
        {
            "ana/mine.py": None,
            "ana/env/pyvenv.cfg": "=",
            "ana/env/lib/player.py": None,
            "ben/pyvenv.cfg": "=",
            "ben/ben.py": None,
            "venv/pyvenv.cfg": "=",
            "venv/bin/activate_this.py": "x",
            "__MACOSX/ana/._mine.py": "x",
            ".DS_Store": "x",
            "Thumbs.db": "x",
            "README.txt": "x",
            "marks.csv": "x",
        },
        {"ana": "mine.py", "ben": "ben.py"},
    ),
    "as Windows and old Macs save": (
        {
            "ana/a.py": HELPER,
            "ana/b.py": source().encode("utf-16"),
            "ben/a.py": HELPER,
            "ben/b.py": source().replace("\n", "\r"),
        },
        {"ana": "b.py", "ben": "b.py"},
    ),
}
