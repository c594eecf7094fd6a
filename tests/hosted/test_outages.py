import asyncio
import shutil
import socket
from pathlib import Path

import psycopg

from harness.client import Visitor
from harness.processes import LOOPBACK, wait_until
from harness.services import Redis
from tests.commands.backups import RELEASED_BACKUP, damaged_backup
from tests.commands.test_serve import only_line
from tests.sites import QuickSite
from tests.sockets.pair import Pair

SLOW_COMMIT = """
    CREATE FUNCTION nap() RETURNS trigger AS $$ BEGIN PERFORM pg_sleep(4); RETURN NULL; END $$ LANGUAGE plpgsql;
    CREATE CONSTRAINT TRIGGER nap AFTER UPDATE ON games_game INITIALLY DEFERRED FOR EACH ROW EXECUTE FUNCTION nap()
"""
LONG_HISTORY = """
    CREATE TEMP TABLE copies AS SELECT game.*, n FROM games_game game, generate_series(2, 4000) n;
    UPDATE copies SET id = n, number = n, moves = repeat('aabb', 100), ending = 'agreement', finished_at = now();
    ALTER TABLE copies DROP n;
    INSERT INTO games_game SELECT * FROM copies
"""


def execute(site, sql):
    with psycopg.connect(site.environment["DATABASE_URL"]) as database:
        database.execute(sql)


async def test_a_move_that_a_frozen_database_refused_never_lands(tmp_path, hosted, postgres):
    with QuickSite(tmp_path, **hosted) as site:
        by_socket, by_form = await Pair.start(site), await Pair.start(site)
        move = {"cell": "0,0", "turn": by_form.x.state["turnToken"]}
        with postgres.frozen():
            requests = [(by_form.path, move), ("/readyz",), ("/scores/",), (by_form.path,)]
            pages = [asyncio.to_thread(by_form.ada.request, *request) for request in requests]
            code, *responses = await asyncio.gather(by_socket.x.press(cell="0,0"), *pages)
        assert (code, [response.status for response in responses]) == ("unavailable", [503] * 4)
        wait_until(lambda: by_form.ada.request("/readyz").status == 200)
        for pair in (by_socket, by_form):
            await pair.play((1, 1))
            assert pair.stored(site) == ("bb",)
    assert "Saving an action failed, because of the database: PostgreSQL gave no" in site.log
    assert "Traceback" not in site.log


def test_a_transaction_that_times_out_does_not_wait_again_for_a_connection(tmp_path, hosted):
    script = """
from django.db import OperationalError, connection, transaction
from games import database
connection.ensure_connection()
first = connection.connection
try:
    with database.waiting_up_to(0.2), transaction.atomic():
        connection.cursor().execute("SELECT pg_sleep(5)")
except OperationalError as error:
    print(error, connection.connection is first)
"""
    assert "no answer within 0.2 s True" in QuickSite(tmp_path, **hosted).run("shell", "-c", script).stdout


async def test_a_commit_that_goes_unanswered_is_not_called_lost(tmp_path, hosted):
    with QuickSite(tmp_path, **hosted) as site:
        pair = await Pair.start(site)
        execute(site, SLOW_COMMIT)
        assert await pair.x.press(cell="0,0") == "unconfirmed"
        for page in (pair.x, pair.o):
            await page.wait_for(moves=1)


async def test_a_locked_row_is_one_matchs_trouble(tmp_path, hosted):
    with QuickSite(tmp_path, **hosted) as site, psycopg.connect(hosted["DATABASE_URL"]) as holder:
        pairs = [await Pair.start(site) for _ in range(4)]
        holder.execute("SELECT 1 FROM games_game WHERE id = 2 FOR UPDATE")
        codes = await asyncio.gather(*(pair.x.press(cell="0,0") for pair in pairs))
        assert codes == [None, "unavailable", None, None]


async def test_downloads_that_are_never_read_hold_no_connection_and_are_cut_off(tmp_path, hosted):
    settings = {"TICTACTOE_DATABASE_CONNECTIONS": "5", "TICTACTOE_SLOW_CLIENT_SECONDS": "5"}
    with QuickSite(tmp_path, **hosted, **settings) as site:
        pair = await Pair.start(site)
        execute(site, LONG_HISTORY)
        request = f"GET /me/games.csv HTTP/1.1\r\nHost: x\r\nCookie: {pair.ada.cookie_header}\r\n\r\n".encode()
        readers = [socket.socket() for _ in range(3)]
        for reader in readers:
            reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
            reader.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, 536)  # Keeps the server's own buffer small.
            reader.connect((LOOPBACK, site.port))
            reader.sendall(request)
            assert reader.recv(12) == b"HTTP/1.1 200"
        assert pair.ben.request("/").status == 200
        ports = {reader.getsockname()[1] for reader in readers}
        server = site.family()[0]
        wait_until(lambda: not [line for line in server.net_connections() if line.raddr and line.raddr.port in ports])
    assert "Traceback" not in site.log


def test_a_backup_with_a_dangling_reference_changes_nothing(tmp_path, hosted_without_tables):
    site = QuickSite(tmp_path, **hosted_without_tables)
    assert site.run("restore", RELEASED_BACKUP).returncode == 0
    before = [site.query(f"SELECT * FROM {table} ORDER BY id") for table in ("games_game", "django_migrations")]
    result = site.run("restore", damaged_backup(tmp_path, "dangling reference"), "--overwrite")
    assert "is not a whole tictactoe backup" in only_line(result)
    assert [
        site.query(f"SELECT * FROM {table} ORDER BY id") for table in ("games_game", "django_migrations")
    ] == before


def test_a_redis_that_is_too_old_stops_the_start(tmp_path, redis):
    old = Redis(tmp_path)
    old.options = ["--rename-command", "ZMSCORE", ""]
    with old:
        site = QuickSite(tmp_path, REDIS_URL=old.url)
        assert "must be 6.2 or newer" in only_line(site.run(*site.command()[2:]))


def test_workers_are_replaced_after_the_metrics_folder_is_removed(tmp_path, hosted):
    with QuickSite(tmp_path, workers=2, TMPDIR=str(tmp_path), **hosted) as site:
        shutil.rmtree(next(Path(tmp_path).glob("tictactoe-metrics-*")))
        for worker in site.spawned():
            worker.kill()
        assert Visitor(site.port, Authorization="Bearer token").request("/metrics").status == 200
    assert site.log.count("The metrics folder") == 1
    assert "Traceback" not in site.log


def test_restoring_into_another_projects_database_is_refused(tmp_path, hosted_without_tables):
    site = QuickSite(tmp_path, **hosted_without_tables)
    execute(site, "CREATE TABLE django_migrations AS SELECT 1 id, 'shop' app, '0001' AS name, now() applied")
    assert "another project" in only_line(site.run("restore", RELEASED_BACKUP, "--overwrite"))
    assert site.query("SELECT app FROM django_migrations") == [("shop",)]
