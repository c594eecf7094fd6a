"""From a download to a row for each student. Nothing is run here."""

import os
import zipfile

import pytest

from games.arena.contestant import Problem
from games.arena.entrants import find_entrants
from games.arena.handed_in import choosing, unpacking
from games.arena.handed_in.unpacking import TooMuch, Unpacker
from harness.site import ROOT
from tests.arena.classes import CLASSES
from tests.arena.players import hand_in, lay_out, source, zipped


@pytest.fixture
def entrants_in(tmp_path):
    (scratch := tmp_path / "scratch").mkdir()
    return lambda *paths: {each.label: each for each in find_entrants(list(paths), [], Unpacker(scratch))[0]}


def played_or_why_not(entrant):
    return str(entrant.source) if isinstance(entrant.source, Problem) else entrant.source.path.name


@pytest.mark.parametrize("form", ["folder", "zip", "zip of the folder"])
@pytest.mark.parametrize("kind", CLASSES)
def test_each_student_has_one_row(tmp_path, entrants_in, kind, form):
    files, wanted = CLASSES[kind]
    if form == "folder":
        path = lay_out(tmp_path / "class", files)
    else:
        prefix = "" if form == "zip" else "class/"
        path = hand_in(tmp_path, "class.zip", zipped({prefix + name: text for name, text in files.items()}))
    rows = {student: played_or_why_not(entrant) for student, entrant in entrants_in(path).items()}
    assert rows.keys() == wanted.keys()
    assert {student: row for student, row in rows.items() if wanted[student] not in row} == {}


@pytest.mark.parametrize("kind", ["a folder each", "a file each", "Moodle", "Canvas"])
def test_naming_everything_in_a_folder_is_as_good_as_naming_the_folder(tmp_path, entrants_in, kind):
    files, wanted = CLASSES[kind]
    assert entrants_in(*lay_out(tmp_path / "class", files).iterdir()).keys() == wanted.keys()


def test_groups_that_are_named_one_by_one_are_each_a_class(tmp_path, entrants_in):
    files = {"owls/ana.py": None, "owls/ben.py": None, "foxes/cat/player.py": None, "foxes/dan/Main.java": "x"}
    assert entrants_in(*lay_out(tmp_path / "class", files).iterdir()).keys() == {"ana", "ben", "cat", "dan"}


def test_every_example_is_known_as_ours():
    assert set(map(choosing.fingerprint, (ROOT / "examples").glob("*.py"))) == choosing.OUR_EXAMPLES


def test_a_name_is_the_files_and_equal_ones_get_their_students(tmp_path, entrants_in):
    folder = lay_out(tmp_path / "class", CLASSES["a folder each"][0])
    names = [each.name for each in entrants_in(folder, folder / "ana" / "player.py").values()]
    assert names == ["player (ana)", "player (ben)", "tictactoe"]
    files = [hand_in(tmp_path, f"{student}/src/player.py") for student in ("ana", "ben")]
    assert [each.name for each in entrants_in(*files).values()] == ["player (ana)", "player (ben)"]
    files = [hand_in(tmp_path, f"{section}/ana.py") for section in ("7a", "7b")]
    assert [(each.name, each.student) for each in entrants_in(*files).values()] == [
        ("ana (7a)",) * 2,
        ("ana (7b)",) * 2,
    ]


def test_students_who_are_named_one_by_one_may_have_several_tries(tmp_path, entrants_in):
    files = dict.fromkeys(["ana/my stuff/player.py", "ana/my stuff/player_old.py", "ben/clever.py"])
    assert entrants_in(*lay_out(tmp_path / "class", files).iterdir()).keys() == {"ana", "ben"}


def test_starter_code_that_was_passed_over_is_named(tmp_path, entrants_in):
    ana = entrants_in(lay_out(tmp_path / "class", CLASSES["starter code in every folder"][0]))["ana"]
    assert (ana.candidates, str(*ana.notes)) == (2, "mine.py was played, and not the player in player.py.")


def test_a_later_upload_to_canvas_replaces_an_earlier_one_from_any_download(tmp_path, entrants_in):
    later = "ruiz_1001_900_player-0a1b2c3d-0a1b-0a1b-0a1b-0a1b2c3d4e5f.py"
    files = {"submissions.zip": {"ruiz_1001_89_player-1.py": None}, f"late/{later}": source("'Later'")}
    (entrant,) = entrants_in(lay_out(tmp_path / "class", files)).values()
    assert (entrant.name, "Later" in entrant.source.path.read_text()) == ("player", True)


def test_a_player_that_was_passed_over_is_named(tmp_path, entrants_in):
    (note,) = entrants_in(lay_out(tmp_path / "class", CLASSES["several tries"][0]))["ben"].notes
    assert str(note) == "player.py was played, and not the player in v1/clever.py."


def test_names_in_a_zip_are_read_as_macos_and_windows_write_them(tmp_path, entrants_in):
    packed = zipped({"Jos__/a.py": None, "Zo_/a.py": None, "ben\\src\\player.py": None})
    from_a_mac = hand_in(tmp_path, "mac.zip", packed.replace(b"Jos__", "José".encode()))
    from_windows = hand_in(tmp_path, "windows.zip", packed.replace(b"Zo_", "Zoë".encode("cp437")))
    assert entrants_in(from_a_mac).keys() == {"José", "Zo_", "ben"}
    assert entrants_in(from_windows).keys() == {"Jos__", "Zoë", "ben"}


def test_nothing_is_written_outside_the_scratch_folder(tmp_path, entrants_in):
    escapes = dict.fromkeys(["../../../up.py", "a\\..\\..\\..\\..\\up.py", f"{tmp_path}/up.py", "C:/up.py"])
    path = hand_in(tmp_path, "class.zip", zipped({"ana.zip": escapes, "ben.py": None, **escapes}))
    rows = entrants_in(path)
    assert (rows.keys(), "leads outside ana.zip" in played_or_why_not(rows["ana"])) == ({"ana", "ben"}, True)
    assert list(tmp_path.rglob("up.py")) == []


def with_a_password(packed):
    flags = packed.rindex(zipfile.stringCentralDir) + 8
    return packed[:flags] + b"\1" + packed[flags + 1 :]


@pytest.mark.parametrize(
    ("work", "said"),
    [
        ({"a.py": None, "zeros": bytes(2**20)}, "holds more than 1 MB"),
        ({"a.zip": {"a.py": None, "c": bytes(600_000)}, "b.zip": {"d": bytes(600_000)}}, None),
        (dict.fromkeys(map(str, range(2001)), ""), "holds more than 2,000 files"),
        ({"2.zip": {"3.zip": {"4.zip": {"a.py": None}}}}, "inside too many other zips"),
        ({"a/" * 21 + "a.py": None}, "more than 20 deep"),
        ({"a" * 300 + ".py": None}, "name too long"),
        (with_a_password(zipped({"a.py": None})), "needs a password"),
        (zipped({"a.py": None})[:-30], "damaged"),
    ],
    ids=["size", "size in all", "count", "zips", "folders", "a long name", "a password", "cut short"],
)
def test_a_zip_that_cannot_be_read_costs_only_its_own_student(tmp_path, entrants_in, monkeypatch, work, said):
    monkeypatch.setattr(unpacking, "LARGEST_FILE_MB", 1)
    rows = entrants_in(hand_in(tmp_path, "class.zip", zipped({"ana.zip": work, "ben.py": None})))
    assert played_or_why_not(rows["ben"]) == "ben.py"
    if said:
        assert said in played_or_why_not(rows["ana"])
    else:
        assert (played_or_why_not(rows["ana"]), "b.zip was not read" in str(rows["ana"].notes)) == ("a.py", True)


def test_what_is_too_large_or_no_file_is_left_behind_with_a_note(tmp_path, entrants_in, monkeypatch):
    monkeypatch.setattr(unpacking, "LARGEST_FILE_MB", 1)
    folder = lay_out(tmp_path / "class", {"ana/a.py": None, "ana/film.mp4": bytes(2**20 + 1)})
    (folder / "ana" / "loop").symlink_to(folder)
    os.mkfifo(folder / "ana" / "pipe")
    (folder / "ben").symlink_to(lay_out(tmp_path / "elsewhere", {"b.py": None}))
    rows = entrants_in(folder)
    assert list(map(played_or_why_not, rows.values())) == ["a.py", "b.py"]
    assert [str(note).split()[0] for note in rows["ana"].notes] == ["film.mp4", "loop", "pipe"]


def test_a_run_that_is_too_large_is_refused_whole(tmp_path, entrants_in, monkeypatch):
    monkeypatch.setattr(unpacking, "MOST_FILES_IN_RUN", 2)
    with pytest.raises(TooMuch, match="more than 2 files"):
        entrants_in(hand_in(tmp_path, "class.zip", zipped(dict.fromkeys(["a.py", "b.py", "c.py"]))))
