from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.client import Visitor
from harness.site import Site
from tests.cast import PASSWORD, STARTER_WINS
from tests.commands.backups import REFUSED_ROWS, damaged_backup
from tests.released.test_released import RELEASES, check_that_it_is_whole, from_backup
from tests.sockets.pair import Pair, sign_up


async def test_a_site_moves_from_sqlite_to_postgresql_and_back(tmp_path, hosted_without_tables):
    with Site(tmp_path / "laptop") as laptop:
        pair = await (await Pair.start(laptop)).play(*STARTER_WINS[:4])
        sign_up(pair.ben, "ben")
        too_long = "\u0915\u093c" * 16  # As the API once stored 16 × U+0958.
        laptop.query(f"UPDATE games_player SET name = '{too_long}' WHERE kind = 'guest'")
        laptop.query(f"UPDATE games_match SET alias_x = '{too_long * 2}'")
        laptop.run("backup", tmp_path / "laptop.backup")
    host = Site(tmp_path / "host", **hosted_without_tables)
    assert host.run("restore", tmp_path / "laptop.backup").returncode == 0
    assert host.query("SELECT name FROM games_player WHERE kind = 'guest'") == [(too_long[:30],)]
    with host:
        pair.ada.port = host.port
        assert await (await pair.ada.open_page(pair.path)).press(cell="0,2") is None
        assert Visitor(host.port).request("/accounts/login/", {"username": "ben", "password": PASSWORD}).status == 302
        Visitor(host.port).start_match()  # New ids follow the restored ones.
        host.run("backup", tmp_path / "host.backup")
    assert laptop.run("restore", tmp_path / "host.backup", "--overwrite").returncode == 0
    assert pair.stored(laptop, "moves, winner") == ("aabaabbbac", "X")
    damaged = damaged_backup(tmp_path, "dangling reference")
    assert REFUSED_ROWS["dangling reference"] in host.run("restore", damaged, "--overwrite").stderr
    assert host.run("restore", tmp_path / "laptop.backup", "--overwrite").returncode == 0
    assert pair.stored(host, "moves, winner") == ("aabaabbb", "")


def test_hosts_that_start_together_migrate_once(tmp_path, hosted_without_tables):
    hosts = [Site(tmp_path / name, **hosted_without_tables) for name in "abc"]
    try:
        with ThreadPoolExecutor() as threads:
            list(threads.map(Site.start, hosts))
    finally:
        for host in hosts:
            host.stop()
    assert hosts[0].query("SELECT count(*) FROM django_migrations WHERE app = 'games' AND name LIKE '0001%'") == [(1,)]


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
async def test_a_releases_backup_opens_whole_on_postgresql(release, tmp_path, hosted_without_tables):
    """Restoring builds that release's own tables, and so also tests the migrations from them."""
    from_backup(release, site := Site(tmp_path, **hosted_without_tables))
    await check_that_it_is_whole(release, site)
