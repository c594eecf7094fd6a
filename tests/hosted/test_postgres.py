import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from harness.client import Visitor
from harness.site import ROOT, Site
from tests.cast import PASSWORD, STARTER_WINS
from tests.released.test_released import RELEASES, check_that_it_is_whole, from_backup
from tests.sockets.pair import Pair, sign_up


def test_the_service_race_and_page_tests_pass_on_postgresql(postgres):
    environment = {name: value for name, value in os.environ.items() if not name.startswith("PYTEST_")}
    command = [
        sys.executable,
        "-m",
        "pytest",
        "-q",
        "-p",
        "no:cacheprovider",
        "tests/services",
        "tests/tasks",
        "tests/web",
        "tests/admin",
        "tests/alerts",
        "tests/tournaments/test_running.py",
    ]
    result = subprocess.run(
        command,
        cwd=ROOT,
        env=environment | {"TEST_DATABASE_URL": postgres.new_database()},
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout
    assert "skipped" not in result.stdout


async def test_a_site_moves_from_sqlite_to_postgresql_and_back(tmp_path, hosted):
    with Site(tmp_path / "laptop") as laptop:
        pair = await (await Pair.start(laptop)).play(*STARTER_WINS[:4])
        sign_up(pair.ben, "ben")
        laptop.run("backup", tmp_path / "laptop.backup")
    host = Site(tmp_path / "host", **hosted)
    assert host.run("restore", tmp_path / "laptop.backup").returncode == 0
    with host:
        pair.ada.port = host.port
        assert await (await pair.ada.open_page(pair.path)).press(cell="0,2") is None
        assert Visitor(host.port).request("/accounts/login/", {"username": "ben", "password": PASSWORD}).status == 302
        Visitor(host.port).start_match()  # New ids follow the restored ones.
        host.run("backup", tmp_path / "host.backup")
    assert laptop.run("restore", tmp_path / "host.backup", "--overwrite").returncode == 0
    assert pair.stored(laptop, "moves, winner") == ("aabaabbbac", "X")
    assert host.run("restore", tmp_path / "laptop.backup", "--overwrite").returncode == 0
    assert pair.stored(host, "moves, winner") == ("aabaabbb", "")


def test_hosts_that_start_together_migrate_once(tmp_path, hosted):
    hosts = [Site(tmp_path / name, **hosted) for name in "abc"]
    try:
        with ThreadPoolExecutor() as threads:
            list(threads.map(Site.start, hosts))
    finally:
        for host in hosts:
            host.stop()
    assert hosts[0].query("SELECT count(*) FROM django_migrations WHERE app = 'games' AND name LIKE '0001%'") == [(1,)]


@pytest.mark.parametrize("release", [RELEASES[0], RELEASES[-1]], ids=lambda path: path.name)
async def test_a_releases_backup_opens_whole_on_postgresql(release, tmp_path, hosted):
    """Restoring builds that release's own tables, and so also tests the migrations from them."""
    from_backup(release, site := Site(tmp_path, **hosted))
    await check_that_it_is_whole(release, site)
