import threading

import pytest

from games.backups.checking import check_backup
from games.backups.format import BackupError
from harness.client import Visitor
from tests.cast import STARTER_WINS
from tests.commands.backups import DAMAGE, REFUSED_ROWS, RELEASED_BACKUP, damaged_backup
from tests.commands.test_serve import only_line
from tests.sites import QuickSite
from tests.sockets.pair import Pair, sign_up

TABLES = ("games_user", "games_player", "games_match", "games_game", "auth_group_permissions", "puzzles_attempt")
TABLES += ("clubs_club", "clubs_host", "clubs_member", "clubs_season")


def contents(site):
    return {table: site.query(f"SELECT * FROM {table} ORDER BY id") for table in TABLES}


async def test_a_backup_brings_back_everything_even_under_a_new_secret_key(site, tmp_path):
    pair = await (await Pair.start(site)).play(*STARTER_WINS[:4])
    sign_up(pair.ben, "ben")
    pair.ben.request("/puzzles/daily/", {"action": "hint"})
    pair.ada.request(pair.ada.request("/clubs/new/", {"name": "7B"}).headers["Location"], {"name": "Ada L"})
    assert contents(site)["puzzles_attempt"]
    assert contents(site)["clubs_member"]
    assert site.run("backup", tmp_path / "copy").returncode == 0
    assert (tmp_path / "copy").stat().st_mode & 0o077 == 0

    restored = QuickSite(tmp_path / "restored")
    assert "Restored" in restored.run("restore", tmp_path / "copy").stdout
    assert contents(restored) == contents(site)
    with restored:
        pair.ada.port = restored.port
        assert await (await pair.ada.open_page(pair.path)).press(cell="0,2") is None
        assert "already running" in restored.run("restore", tmp_path / "copy", "--overwrite").stderr

    assert "--overwrite" in restored.run("restore", tmp_path / "copy").stderr
    assert pair.stored(restored, "winner") == ("X",)
    assert restored.run("restore", tmp_path / "copy", "--overwrite").returncode == 0
    assert contents(restored) == contents(site)


def test_a_backup_taken_during_play_is_consistent(site, tmp_path):
    backing_up = threading.Thread(target=site.run, args=("backup", tmp_path / "copy"))
    backing_up.start()
    while backing_up.is_alive():
        Visitor(site.port).start_match(mode="screen")
    restored = QuickSite(tmp_path / "restored")
    assert restored.run("restore", tmp_path / "copy").returncode == 0
    matches = restored.query("SELECT id FROM games_match ORDER BY 1")
    assert len(matches) > 1
    assert matches == restored.query("SELECT match_id FROM games_game ORDER BY 1")


@pytest.fixture(scope="module")
def stopped(tmp_path_factory):
    """A site that is not running, with data and a backup of it."""
    site = QuickSite(tmp_path_factory.mktemp("stopped"))
    assert site.run("restore", RELEASED_BACKUP).returncode == 0
    return site


@pytest.mark.parametrize(("damage", "cause"), REFUSED_ROWS.items(), ids=REFUSED_ROWS)
def test_a_bad_row_is_named_in_one_line_and_changes_nothing(stopped, tmp_path, damage, cause):
    before = contents(stopped)
    result = stopped.run("restore", damaged_backup(tmp_path, damage), "--overwrite")
    assert f"is not a whole tictactoe backup: {cause}" in only_line(result)
    assert contents(stopped) == before


@pytest.mark.parametrize("damage", [name for name in DAMAGE if name not in REFUSED_ROWS])
def test_most_damage_is_found_by_reading_alone(tmp_path, damage):
    with pytest.raises(BackupError, match="newer version" if damage == "from the future" else "not a whole"):
        check_backup(damaged_backup(tmp_path, damage))


def test_a_backup_under_another_key_is_refused(stopped, tmp_path):
    assert "SECRET_KEY is not the one" in only_line(stopped.run("backup", tmp_path / "copy", SECRET_KEY="other"))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("offset", [0, 3 * 4096], ids=["its header", "its pages"])
def test_restoring_sets_a_damaged_database_aside(stopped, tmp_path, offset):
    site, whole = QuickSite(tmp_path), (stopped.folder / "tictactoe.sqlite3").read_bytes()
    ruin = whole[:offset] + b"?" * 40_000 + whole[offset + 40_000 :]
    (tmp_path / "tictactoe.sqlite3").write_bytes(ruin)
    assert "The damaged database is now" in site.run("restore", RELEASED_BACKUP, "--overwrite").stdout
    assert contents(site) == contents(stopped)
    assert [file.read_bytes() for file in tmp_path.glob("*.damaged-*[0-9]")] == [ruin]


def test_a_backup_replaces_no_file_but_an_earlier_backup(site, tmp_path):
    assert "is not a tictactoe backup" in site.run("backup", site.folder / "tictactoe.sqlite3").stderr
    assert site.query("PRAGMA integrity_check") == [("ok",)]
    assert [site.run("backup", tmp_path / "copy").returncode for _ in range(2)] == [0, 0]
