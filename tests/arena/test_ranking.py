import csv
import errno
import resource
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from games.arena import child, ranking, stable
from harness.processes import wait_until
from harness.site import ROOT
from tests.arena.players import hand_in, hand_in_an_engine, lay_out, source, zipped

pytestmark = pytest.mark.spawns

ARENA = [sys.executable, str(ROOT / "manage.py"), "arena"]
MARKUP = "=<img src=x onerror=alert(1)>"
SUGGESTING = f"""#!{sys.executable}
import sys
free = [f"{{column}},{{row}}" for row in range(9) for column in range(9)]
for line in sys.stdin:
    command, _, cell = line.strip().partition(" ")
    free = [each for each in free if each not in (cell, command[:3])]
    suggestion = "MESSAGE Thinking\\rSUGGEST " + free[0]
    answers = {{"START": "OK", "PLAY": cell, "BEGIN": suggestion, "TURN": suggestion, "DONE": suggestion}}
    print(answers.get(command, ""), end="\\r", flush=True)
"""


def arena(folder, *options):
    command = [*ARENA, *map(str, options)]
    environment = {"TICTACTOE_DATA_DIR": str(folder / "data")}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=120)


def sheet_in(folder):
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        return {row["student"] or row["name"]: row for row in csv.DictReader(file)}


def mark(folder, *options):
    """In this process, where a test can get at it."""
    ranking.main([str(folder), "--seconds", "30", "--csv", str(folder / "marks.csv"), *map(str, options)])
    return sheet_in(folder)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    hand_in(folder, "Zoë.py")
    hand_in(folder, f"{MARKUP}.py", source("raise ValueError('</script>\\x1b[2J')"))
    hand_in(folder, "broken.py", "class Player(")
    options = (".", ROOT / "examples", "--computer", "easy", "--seed", 1, "--seconds", 30)
    done = arena(folder, *options, "--csv", "marks.csv", "--html", "report.html", "--feedback", "pages")
    assert done.returncode == 0, done.stderr
    return folder, options, done


def test_a_folder_becomes_a_marks_sheet(marked):
    folder, _, done = marked
    rows = sheet_in(folder)
    assert ",".join(rows["minimax"]) == (
        "rank,name,points,wins,ties,losses,forfeits,problem,"
        "student,verdict,loads,makemove,full_board,has_won,has_lost,board_class,no_forfeit"
    )
    verdicts = {name: ",".join(list(rows[name].values())[9:]) for name in ("minimax", "Zoë", "broken", f"'{MARKUP}")}
    assert list(verdicts.values()) == [
        "never lost,pass,pass,pass,pass,pass,,pass",
        "can be beaten,pass,pass,pass,pass,pass,,pass",
        "failed,fail,,,,,,",
        "failed,pass,fail,fail,pass,pass,,fail",
    ]
    assert all(sum(int(row[column]) for column in ("wins", "ties", "losses")) == 12 for row in rows.values())
    assert [rows["minimax"][column] for column in ("rank", "losses", "problem")] == ["1", "0", ""]
    assert [rows["broken"][column] for column in ("rank", "points", "forfeits")] == ["6", "0", "12"]
    assert rows[f"'{MARKUP}"]["problem"].startswith("line 16 of")
    assert rows.keys() >= {"Zoë", "computer-easy"}
    assert ("100%" in done.stderr, "never lost" in done.stdout, "\x1b" in done.stdout) == (True, True, False)
    assert not (folder / "data").exists()


def test_a_seed_makes_a_run_repeat(marked):
    folder, options, done = marked
    assert arena(folder, *options, "--feedback", "pages").stdout == done.stdout


def test_a_students_page_has_their_own_findings_and_nobody_elses(marked):
    pages = {path.stem: path.read_text() for path in (marked[0] / "pages").iterdir()}
    assert len(pages) == 6
    assert ("SyntaxError" in pages["broken"], "can be beaten" in pages["Zoë"]) == (True, True)
    assert [name for name, page in pages.items() if "SyntaxError" in page or "broken" in page] == ["broken"]
    assert ("It won" in pages["Zoë"], "It won" in pages["broken"]) == (True, False)
    assert not any("<img" in page or "</script>" in page for page in pages.values())


@pytest.mark.parametrize("secret", ["1 / 0  # Ben's own", "Ben's own"])
def test_a_student_who_imports_a_classmate_is_not_shown_their_lines(tmp_path, secret):
    mark(lay_out(tmp_path, {"ana.py": "import ben\n" + source(), "ben.py": source() + secret}), "--feedback", tmp_path)
    shown = ["s own" in (tmp_path / name).read_text().partition("<h2>Checks")[0] for name in ("ana.html", "ben.html")]
    assert shown == [False, True]


def test_namesakes_get_a_page_each_even_where_capitals_do_not_count(tmp_path):
    mark(lay_out(tmp_path, dict.fromkeys(["ana/", "Ana/", "a:b/", "a?b/", "con/"])), "--feedback", tmp_path / "pages")
    assert {path.stem for path in (tmp_path / "pages").iterdir()} == {"Ana", "ana 2", "a_b", "a_b 2", "_con"}


def test_a_download_is_played_from_a_copy(tmp_path, capsys):
    writes = "open('log.txt', 'w')"
    files = {
        "okoroben_LATE_1002_55502_player-1.py": "import helper\n" + source(writes) + "input()",
        "okoroben_LATE_1002_55503_helper-1.py": "open('table-1.json'); open('cells.json')",
        "okoroben_LATE_1002_55504_table-1.json": "{}",
        "okoroben_LATE_1002_55505_cells-1.json": "{}",
        "gus_1003_55506_work.zip": {
            "gus/main.py": "import src.player",
            "gus/src/player.py": "import src.helper\n" + source(),
            "gus/src/helper.py": "ROWS = 3",
        },
    }
    own_data = {
        "ana/a.py": source(f"{writes}; open('.worth'); open('t.zip')"),
        "ana/.worth": "1",
        "ana/t.zip": {"t": ""},
    }
    rows = mark(lay_out(tmp_path, {"class.zip": zipped(files), **own_data}))
    assert {student: (row["points"], row["problem"]) for student, row in rows.items()} == dict.fromkeys(
        ("ana", "gus", "okoroben"), ("2", "")
    )
    assert rows["okoroben"]["loads"] == "pass; skipped line 24"
    assert "line 24 of player.py: This line was skipped" in capsys.readouterr().out
    assert list(tmp_path.rglob("log.txt")) == []


def test_a_player_that_cannot_move_earns_nothing(tmp_path):
    files = {
        "ana.py": source().replace("def makemove", "def move"),
        "ben.py": source("return True"),
        "cat.py": source("1 / 0"),
        "dan.py": source("assert self.number == 2"),
        "eve.cpp": "int",
    }
    rows = mark(lay_out(tmp_path, files))
    assert {student: row["points"] for student, row in rows.items() if row["points"] != "0"} == {"dan": "6"}
    assert {row["verdict"] for row in rows.values()} == {"failed"}


def test_on_a_larger_board_the_verdict_is_that_of_the_games(tmp_path):
    for name in ("random_player", "win_or_block"):
        hand_in(tmp_path, f"{name}.py", (ROOT / "examples" / f"{name}.py").read_text())
    rows = mark(tmp_path, "--size", 4, "--win", 3, "--seed", 1)
    assert [(row["losses"], row["verdict"]) for row in rows.values()] == [("0", "never lost"), ("2", "can be beaten")]


def test_strict_fails_for_a_failed_check_and_not_for_a_defeat(tmp_path):
    mark(lay_out(tmp_path, {"ana.py": None}), "--strict")
    hand_in(tmp_path, "ana.py", source().replace("3 - self.number", "self.number"))
    assert mark(tmp_path)["ana"]["has_lost"] == "fail"
    with pytest.raises(SystemExit) as raised:
        mark(tmp_path, "--strict")
    assert raised.value.code == 1


def test_with_one_game_a_pairing_the_first_moves_are_shared_out(tmp_path):
    rows = mark(lay_out(tmp_path, dict.fromkeys(["a.py", "b.py", "c.py"])), "--games", 1)
    assert [row["points"] for row in rows.values()] == ["1", "1", "1"]


def test_many_cores_and_few_open_files_cost_nobody_a_game(tmp_path):
    lay_out(tmp_path / "class", {f"student{number}.py": None for number in range(12)})
    hand_in(tmp_path, "sitecustomize.py", "import os; os.sched_getaffinity = lambda _: range(12)")
    done = subprocess.run(
        [*ARENA, "class", "--seconds", "30", "--games", "1", "--csv", "marks.csv"],
        cwd=tmp_path,
        env={"PYTHONPATH": str(tmp_path)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)),
        timeout=120,
    )
    assert (done.returncode, {row["forfeits"] for row in sheet_in(tmp_path).values()}) == (0, {"0"})


@pytest.mark.parametrize("hands_in", [hand_in_an_engine, lambda folder: hand_in(folder, "ana.py")])
def test_when_this_machine_fails_nobody_is_marked(tmp_path, monkeypatch, capsys, hands_in):
    def refuse(*arguments, **options):
        raise OSError(errno.EAGAIN, "Resource temporarily unavailable")

    hands_in(tmp_path)
    monkeypatch.setattr(subprocess, "Popen", refuse)
    with pytest.raises(SystemExit):
        mark(tmp_path)
    assert ("no student's fault" in capsys.readouterr().err, (tmp_path / "marks.csv").exists()) == (True, False)


def test_a_class_larger_than_the_stable_does_not_start_python_for_each_game(tmp_path, monkeypatch):
    started, start = [], child.Child
    monkeypatch.setattr(child, "Child", lambda *arguments: started.append(1) or start(*arguments))
    monkeypatch.setattr(stable, "MOST_IDLE_PROCESSES", 6)
    monkeypatch.setattr(stable, "_cores", lambda: 1)
    rows = mark(lay_out(tmp_path, {f"student{number}.py": None for number in range(10)}), "--games", 1)
    assert {row["forfeits"] for row in rows.values()} == {"0"}
    assert len(started) < 10 + 45 * 0.6


def test_an_engine_may_suggest_its_move_and_end_its_lines_in_cr(tmp_path):
    hand_in(tmp_path, "pbrain-old", SUGGESTING).chmod(0o755)
    rows = mark(tmp_path, "--size", 9, "--win", 5, "--games", 1, "--computer", "easy", "--seed", 1)
    assert (rows["pbrain-old"]["forfeits"], rows["pbrain-old"]["problem"]) == ("0", "")


def test_an_engine_joins_through_the_gomocup_protocol(tmp_path):
    hand_in_an_engine(tmp_path)
    options = ("--size", 9, "--win", 5, "--games", 1, "--seconds", 10, "--seed", 1, "--csv", "marks.csv")
    arena(tmp_path, ".", ROOT / "examples" / "random_player.py", *options)
    assert (
        (tmp_path / "marks.csv").read_text().splitlines()[1].startswith("1,pbrain-ours,1,1,0,0,0,,pbrain-ours,never")
    )


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_nothing_is_left_running_when_it_is_stopped(tmp_path, how):
    hand_in(tmp_path, "stuck.py", source(f"open('{tmp_path}/running', 'w').write(os.getcwd())\nwhile True: pass"))
    process = subprocess.Popen(
        [*ARENA, ".", "--seconds", "600"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        # A background job inherits an ignored SIGINT, and under nohup an ignored SIGHUP.
        preexec_fn=lambda: signal.signal(how, signal.SIG_DFL),
    )
    try:
        wait_until(lambda: (tmp_path / "running").exists() and (tmp_path / "running").read_text())
        children = psutil.Process(process.pid).children()
        process.send_signal(how)
        assert b"Traceback" not in process.communicate(timeout=20)[1]
    finally:
        process.terminate()
    assert children
    assert not any(each.is_running() for each in children)
    assert not Path((tmp_path / "running").read_text()).exists()


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["nowhere.py"], "There is no file called nowhere.py"),
        (["empty"], "no Python files in empty"),
        (["ana.py", "--win", "4"], "win length must be from 3 to the size"),
        (["ana.py", "--seconds", "nan"], "must be a number above 0"),
        (["--csv", "ana.py", "ana.py"], "would be overwritten"),
        (["ana.py", "--feedback", "ana.py/pages"], "is not a folder"),
        (["class.zip"], "class.zip was not read: it is damaged"),
        (["ana.py", "--html", "missing/report.html"], "Does its folder exist?"),
    ],
)
def test_bad_options_are_explained_before_anything_runs(tmp_path, monkeypatch, capsys, options, said):
    hand_in(tmp_path, "ana.py")
    hand_in(tmp_path, "class.zip", "<html>Please sign in")
    (tmp_path / "empty").mkdir()
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        ranking.main(options)
    assert said in capsys.readouterr().err


def test_the_report_needs_nothing_else_and_its_games_can_be_stepped_through(marked, person):
    reader, asked = person("Teacher", marked[0].as_uri()), []
    reader.page.on("request", lambda request: asked.append(request.url))
    page = reader.visit("/report.html").page
    expect(page.get_by_role("cell", name=MARKUP, exact=True)).to_be_visible()
    page.get_by_title("minimax against Zoë").click()
    reader.press("Next")
    page.keyboard.press("ArrowRight")
    reader.reads("Move 2 of")
    expect(page.locator("#board")).to_have_text("XO")
    assert len(asked) == 1
