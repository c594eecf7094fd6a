"""Sockets on a real server, which runs all its jobs, and can be killed. tests/live has the protocol."""

import json

import pytest
from websockets import InvalidStatus

from harness.client import Visitor
from harness.processes import is_alive, wait_until
from harness.site import Site
from tests.cast import STARTER_WINS
from tests.sockets.pair import Pair, closing_code


async def test_a_move_whose_commit_fails_is_heard_by_nobody(tmp_path):
    with Site(tmp_path) as site:
        pair = await Pair.start(site)
        # The UPDATE succeeds, and leaves a dangling reference that only the commit finds.
        site.query(
            "CREATE TRIGGER spoil AFTER UPDATE ON games_game WHEN NEW.moves = 'aa' BEGIN "
            "INSERT INTO games_block (by_id, blocked_id) VALUES (0, 0); END"
        )
        assert await pair.x.press(cell="0,0") == "unavailable"
        assert await pair.x.press(cell="1,1") is None
        await pair.o.wait_for(moves=1)
        assert pair.x.marks == pair.o.marks == {(1, 1): "X"}


async def test_another_origin_is_refused(site):
    with pytest.raises(InvalidStatus, match="HTTP 403"):
        await Visitor(site.port).open_socket("/live/", "http://evil.test")


async def test_a_change_that_was_never_published_heals(site):
    pair = await Pair.start(site)
    (game_id,) = pair.stored(site, "g.id")
    site.query(f"UPDATE games_game SET moves = 'bb', version = 9, turn_token = 9 WHERE id = {game_id}")
    await pair.o.wait_for(version=9)
    assert pair.o.marks == {(1, 1): "X"}


async def test_an_oversized_message_closes_only_its_own_socket(site):
    pair = await Pair.start(site)
    rogue = await pair.ada.open_socket(pair.path)
    await rogue.send(json.dumps({"cell": "0,0", "turn": pair.x.state["turnToken"], "padding": "x" * 2000}))
    assert await closing_code(rogue) in (1006, 1009)
    await pair.play(*STARTER_WINS)


async def test_the_clock_ends_a_game_that_nobody_has_open(site):
    pair = await (await Pair.start(site, seconds=1)).play((0, 0), (1, 1))
    for page in (pair.x, pair.o):
        await page.socket.close()
    wait_until(lambda: pair.stored(site, "ending, winner") == ("time", "O"))


async def test_nobody_loses_for_time_while_the_server_was_down(site):
    pair = await (await Pair.start(site, seconds=30)).play((0, 0), (1, 1))
    wait_until(lambda: site.query("SELECT 1 FROM games_pulse"))
    site.kill()
    # An hour passes.
    site.query("UPDATE games_game SET deadline = datetime(deadline, '-1 hour')")
    site.query("UPDATE games_pulse SET alive_at = datetime(alive_at, '-1 hour')")
    site.start()
    wait_until(lambda: pair.stored(site, "deadline > datetime('now') OR ending != ''") == (1,))
    assert await (await pair.ada.open_page(pair.path)).press(cell="2,2") is None


@pytest.mark.parametrize("victim", ["server", "thinker"])
async def test_a_crash_while_the_computer_thinks_delays_its_move_and_no_more(site, victim):
    ada = Visitor(site.port)
    path = ada.start_match(mode="computer", level="best", size=15, win=5)
    page = await ada.open_page(path)
    await page.press(cell="7,7")
    thinkers = wait_until(site.spawned)
    wait_until(lambda: site.query("SELECT 1 FROM games_game WHERE computer_due > datetime('now', '+1 second')"))
    if victim == "server":
        site.kill()
        wait_until(lambda: not any(map(is_alive, thinkers)))
        site.start()
        page = await ada.open_page(path)
    else:
        for thinker in thinkers:
            thinker.kill()
    await page.wait_for(moves=2)
    assert await page.press(action="resign") is None
    assert sorted(page.marks.values()) == ["O", "X"]
