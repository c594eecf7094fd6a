import csv
import signal
import subprocess
import sys

import psutil
import pytest
from playwright.sync_api import expect

from games.arena import ranking
from games.arena.entrants import find_entrants
from games.arena.league import Terms, run_league
from games.rules import Position
from harness.processes import wait_until
from harness.site import ROOT
from tests.arena.players import hand_in, hand_in_an_engine, source

pytestmark = pytest.mark.spawns

ARENA = [sys.executable, str(ROOT / "manage.py"), "arena"]
MARKUP = "=<img src=x onerror=alert(1)>"


def arena(folder, *options):
    command = [*ARENA, *map(str, options)]
    environment = {"TICTACTOE_DATA_DIR": str(folder / "data")}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True, timeout=120)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    hand_in(folder, "Zoë.py")
    hand_in(folder, f"{MARKUP}.py", source("raise ValueError('</script>\\x1b[2J')"))
    hand_in(folder, "broken.py", "class Player(")
    options = (".", ROOT / "examples", "--computer", "easy", "--seed", 1, "--seconds", 30)
    done = arena(folder, *options, "--csv", "marks.csv", "--html", "report.html")
    assert done.returncode == 0, done.stderr
    return folder, options, done


def test_a_folder_becomes_a_marks_sheet(marked):
    folder, _, done = marked
    with (folder / "marks.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert ",".join(rows["minimax"]) == "rank,name,points,wins,ties,losses,forfeits,problem"
    assert all(sum(int(row[column]) for column in ("wins", "ties", "losses")) == 12 for row in rows.values())
    assert [rows["minimax"][column] for column in ("rank", "losses", "problem")] == ["1", "0", ""]
    assert [rows["broken"][column] for column in ("rank", "points", "forfeits")] == ["7", "0", "12"]
    assert rows[f"'{MARKUP}"]["problem"].startswith("line 16 of")
    assert rows.keys() >= {"Zoë", "computer-easy"}
    assert ("100%" in done.stderr, "never lost" in done.stdout, "\x1b" in done.stdout) == (True, True, False)
    assert not (folder / "data").exists()


def test_a_seed_makes_a_run_repeat(marked):
    folder, options, done = marked
    assert arena(folder, *options).stdout == done.stdout


def test_helpers_and_litter_are_left_out_and_equal_names_told_apart(tmp_path):
    for name in ("ana/player.py", "ben/week 2/player.py", "__MACOSX/ana/._player.py", "ben/notes.txt"):
        hand_in(tmp_path, name, "import tools\nfrom lib.lines import rows\n" + source())
    for name in ("ana/tools.py", "ana/lib/lines.py", "cleo/tools.py"):
        hand_in(tmp_path, name, "rows = 3")
    hand_in(tmp_path, "ana/main.py", "from player import Player")
    found, left_out = find_entrants([tmp_path, tmp_path / "ana" / "player.py"], ["best", "best"])
    assert [each.name for each in found] == ["player (ana)", "player (ben)", "tools", "computer-best"]
    assert [path.name for path in left_out] == ["lines.py", "main.py", "tools.py", "notes.txt"]


def test_equal_names_get_as_many_folders_as_tell_them_apart(tmp_path):
    folders = ("7a/ana", "7a/ben", "7b/cleo")
    found, _ = find_entrants([hand_in(tmp_path, f"{folder}/src/player.py") for folder in folders], [])
    assert [each.name for each in found] == [f"player ({folder})" for folder in folders]


def test_with_one_game_a_pairing_the_first_moves_are_shared_out(tmp_path):
    entrants, _ = find_entrants([hand_in(tmp_path, f"{name}.py") for name in "abc"], [])
    results = run_league(entrants, Terms(Position(), 1, 30, 0), lambda: None)
    assert [each.points for each in results.standings] == [1, 1, 1]


def test_an_engine_joins_through_the_gomocup_protocol(tmp_path):
    hand_in_an_engine(tmp_path)
    options = ("--size", 9, "--win", 5, "--games", 1, "--seconds", 10, "--seed", 1, "--csv", "marks.csv")
    arena(tmp_path, ".", ROOT / "examples" / "random_player.py", *options)
    assert (tmp_path / "marks.csv").read_text().splitlines()[1] == "1,pbrain-ours,1,1,0,0,0,"


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_nothing_is_left_running_when_it_is_stopped(tmp_path, how):
    hand_in(tmp_path, "stuck.py", source("open('running', 'w')\nwhile True: pass"))
    process = subprocess.Popen(
        [*ARENA, ".", "--seconds", "600"],
        cwd=tmp_path,
        stderr=subprocess.PIPE,
        # A background job inherits an ignored SIGINT, and under nohup an ignored SIGHUP.
        preexec_fn=lambda: signal.signal(how, signal.SIG_DFL),
    )
    try:
        wait_until((tmp_path / "running").exists)
        children = psutil.Process(process.pid).children()
        process.send_signal(how)
        assert b"Traceback" not in process.communicate(timeout=20)[1]
    finally:
        process.terminate()
    assert children
    assert not any(child.is_running() for child in children)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["nowhere.py"], "There is no file called nowhere.py"),
        (["empty"], "no Python files in empty"),
        (["ana.py", "--win", "4"], "win length must be from 3 to the size"),
        (["ana.py", "--seconds", "nan"], "must be a number above 0"),
        (["--csv", "ana.py", "ana.py"], "would be overwritten"),
        (["ana.py", "--html", "missing/report.html"], "Does its folder exist?"),
    ],
)
def test_bad_options_are_explained_before_anything_runs(tmp_path, monkeypatch, capsys, options, said):
    hand_in(tmp_path, "ana.py")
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
