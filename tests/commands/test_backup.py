import gzip
import threading

import pytest

from harness.client import Visitor
from harness.site import Site
from tests.cast import STARTER_WINS
from tests.live.pair import Pair, sign_up

TABLES = ("games_user", "games_player", "games_match", "games_game", "auth_group_permissions")


def contents(site):
    return {table: site.query(f"SELECT * FROM {table} ORDER BY id") for table in TABLES}


async def test_a_backup_brings_back_everything_even_under_a_new_secret_key(site, tmp_path):
    pair = await (await Pair.start(site)).play(*STARTER_WINS[:4])
    sign_up(pair.ben, "ben")
    assert site.run("backup", tmp_path / "copy").returncode == 0
    assert (tmp_path / "copy").stat().st_mode & 0o077 == 0

    restored = Site(tmp_path / "restored")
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
    restored = Site(tmp_path / "restored")
    assert restored.run("restore", tmp_path / "copy").returncode == 0
    matches = restored.query("SELECT id FROM games_match ORDER BY 1")
    assert len(matches) > 1
    assert matches == restored.query("SELECT match_id FROM games_game ORDER BY 1")


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: data[:-20], "not a whole tictactoe backup"),
        (lambda data: b"my holiday photos", "not a whole tictactoe backup"),
        (
            lambda data: gzip.compress(gzip.decompress(data).replace(b"0002_scorekeepers", b"9999_later")),
            "newer version",
        ),
    ],
    ids=["cut short", "something else", "from the future"],
)
def test_a_bad_file_changes_nothing(site, tmp_path, damage, message):
    Visitor(site.port).start_match()
    site.run("backup", tmp_path / "copy")
    (tmp_path / "copy").write_bytes(damage((tmp_path / "copy").read_bytes()))
    before = contents(site)
    assert message in site.run("restore", tmp_path / "copy", "--overwrite").stderr
    assert contents(site) == before


def test_a_backup_replaces_no_file_but_an_earlier_backup(site, tmp_path):
    assert "is not a tictactoe backup" in site.run("backup", site.folder / "tictactoe.sqlite3").stderr
    assert site.query("PRAGMA integrity_check") == [("ok",)]
    assert [site.run("backup", tmp_path / "copy").returncode for _ in range(2)] == [0, 0]
