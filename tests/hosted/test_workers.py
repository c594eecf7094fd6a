import asyncio
import re
import signal

from redis import Redis

from harness.client import Visitor
from harness.processes import is_alive, wait_until
from tests.cast import STARTER_WINS, TIE
from tests.sites import QuickSite
from tests.sockets.pair import Pair, closing_code, sign_up


def metric(site, name):
    text = Visitor(site.port, Authorization="Bearer token").request("/metrics").text
    return float(re.search(rf"^tictactoe_{re.escape(name)} (\S+)", text, re.MULTILINE)[1])


async def moves_are_counted(count, *sites):
    """Wait for the count, since the pages are told of a move first."""
    await asyncio.to_thread(wait_until, lambda: sum(metric(site, "move_seconds_count") for site in sites) >= count)


async def test_metrics_add_up_across_workers_and_a_dead_worker_is_replaced(tmp_path, hosted):
    with QuickSite(tmp_path, workers=2, **hosted) as site:
        first, second = site.spawned()
        pair = await Pair.start(site)
        # One player on each worker, by letting only that worker accept.
        for visitor, seat, idle in ((pair.ada, "x", second), (pair.ben, "o", first)):
            await getattr(pair, seat).socket.close()
            idle.suspend()
            setattr(pair, seat, await visitor.open_page(pair.path))
            idle.resume()
        await pair.play(*STARTER_WINS)
        assert await pair.o.press(cell="2,2") == "game_over"
        await moves_are_counted(5, site)
        assert Visitor(site.port, Authorization="Bearer guess").request("/metrics").status == 401
        names = ("open_sockets", "moves_total", "move_seconds_count", 'refusals_total{code="game_over"}')
        assert [metric(site, name) for name in names] == [2, 5, 5, 1]

        first.kill()
        wait_until(lambda: first not in (workers := site.spawned()) and len(workers) == 2)
        assert [metric(site, name) for name in names] == [1, 5, 5, 1]
        workers = site.spawned()
        site.kill()
        wait_until(lambda: not any(map(is_alive, workers)))


async def test_two_hosts_act_as_one(tmp_path, hosted, redis):
    Redis.from_url(redis.url).flushall()
    settings = hosted | {"TICTACTOE_MATCHES_PER_MINUTE": "3"}
    with QuickSite(tmp_path / "one", **settings) as one, QuickSite(tmp_path / "two", **settings) as two:
        timed = await (await Pair.start(one, two, seconds=1)).play(*TIE[:2])
        version = timed.x.state["version"]
        # One change ends it, and each page then says that it has shown that.
        await asyncio.gather(*(page.wait_for(mover="", version=version + 3) for page in (timed.x, timed.o)))
        assert timed.stored(one, "ending, version") == ("time", version + 3)

        ada = Visitor(one.port)
        page = await ada.open_page(ada.start_match(mode="computer", first="opponent"))
        await page.wait_for(moves=1)
        await moves_are_counted(3, one, two)
        assert metric(one, "moves_total") + metric(two, "moves_total") == 3

        timed.ada.port = two.port
        sign_up(timed.ada, "ada")
        assert await closing_code(timed.x.socket) == 4000

        Visitor(two.port).start_match()
        assert [Visitor(site.port).request("/", {}).status for site in (one, two)] == [429, 429]


async def test_games_go_on_while_redis_is_down(tmp_path, hosted, redis):
    with QuickSite(tmp_path / "one", **hosted) as one, QuickSite(tmp_path / "two", **hosted) as two:
        redis.kill()
        try:
            pair = await (await Pair.start(one, two)).play(*STARTER_WINS[:2])
            ready = Visitor(one.port).request("/readyz")
            assert (ready.status, ready.text) == (200, '{"database": "ok", "redis": "down"}')
        finally:
            redis.start()
        # Both hosts subscribe again by themselves.
        group = "asgi__group__workers"
        await asyncio.to_thread(wait_until, lambda: Redis.from_url(redis.url).pubsub_numsub(group)[0][1] == 2)
        await pair.play(*STARTER_WINS[2:])
    (line,) = one.log.partition("Ctrl-C to stop.\n")[2].splitlines()
    assert "Redis failed" in line


def test_without_postgresql_it_is_alive_but_not_ready(tmp_path, hosted, postgres):
    with QuickSite(tmp_path, **hosted) as site:
        visitor = Visitor(site.port)
        postgres.stop()
        try:
            assert [visitor.request(path).status for path in ("/healthz", "/readyz", "/")] == [200, 503, 503]
        finally:
            postgres.start()
        wait_until(lambda: visitor.request("/readyz").status == 200)


def test_several_workers_stop_quietly_as_the_computers_processes_start(tmp_path, hosted):
    with QuickSite(tmp_path, workers=2, **hosted) as site:
        Visitor(site.port).start_match(mode="computer", first="opponent", size=15, win=5, level="best")
        wait_until(lambda: any(worker.children() for worker in site.spawned()))
        site.process.send_signal(signal.SIGINT)
        assert site.process.wait(8) == 0  # Before the supervisor would kill them.
    assert site.log.endswith("Press Ctrl-C to stop.\n")


def test_two_workers_make_one_backup(tmp_path, hosted):
    with QuickSite(tmp_path, workers=2, TICTACTOE_BACKUPS_KEPT="7", **hosted) as site:
        writers = set()

        def has_finished():
            children = {child for worker in site.spawned() for child in worker.children()}
            writers.update(children)
            return list(tmp_path.glob("backups/*.backup")) and not children

        wait_until(has_finished)
    assert (len(writers), len(list(tmp_path.glob("backups/*")))) == (1, 1)
