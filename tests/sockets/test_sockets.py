"""The socket's protocol, against a real server."""

import asyncio
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets import ConnectionClosed, InvalidStatus

from harness.client import Visitor
from harness.processes import is_alive, wait_until
from harness.site import Site
from tests.cast import PASSWORD, STARTER_WINS
from tests.sockets.pair import Pair, closing_code, sign_up


async def test_a_move_whose_commit_fails_is_heard_by_nobody(tmp_path):
    with Site(tmp_path) as site:
        pair = await Pair.start(site)
        # The UPDATE succeeds, and leaves a dangling reference that only the commit finds.
        site.query(
            "CREATE TRIGGER spoil AFTER UPDATE ON games_game WHEN NEW.moves = 'aa' BEGIN "
            "INSERT INTO games_seatlink (token_hash, match_id, mark, expires_at) VALUES ('', 0, 'X', ''); END"
        )
        assert await pair.x.press(cell="0,0") == "unavailable"
        assert await pair.x.press(cell="1,1") is None
        await pair.o.wait_for(moves=1)
        assert pair.x.marks == pair.o.marks == {(1, 1): "X"}


async def test_a_move_costs_little_on_any_board(site):
    pair = await Pair.start(site, size=19, win=5)
    assert len(pair.o.cells) == 19 * 19
    await pair.play((9, 9), (0, 0))
    before = pair.o.bytes_received
    await pair.x.send(cell="18,18")
    await pair.o.wait_for(moves=3)
    assert pair.stored(site) == ("jjaass",)
    assert pair.o.marks == {(9, 9): "X", (0, 0): "O", (18, 18): "X"}
    assert pair.o.bytes_received - before < 2_000


@pytest.mark.parametrize("origin", ["http://evil.test", "http://127.0.0.1:1", "null", "http://["])
@pytest.mark.parametrize("to_match", [True, False])
async def test_another_origin_is_refused(site, origin, to_match):
    ada = Visitor(site.port)
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"):
        await ada.open_socket(ada.start_match() if to_match else "/open/", origin)


@pytest.mark.parametrize("path", ["/m/BCDFGBCDFG/", "/m/%00/", "/elsewhere/"])
async def test_a_socket_to_nowhere_is_refused(site, path):
    with pytest.raises(InvalidStatus, match="403"):
        await Visitor(site.port).open_socket(path)


async def test_a_watcher_follows_and_cannot_act(site):
    pair = await Pair.start(site)
    watcher = await Visitor(site.port).open_page(pair.path)
    assert await watcher.press(cell="0,0") == await watcher.press(action="leave") == "watching"
    await pair.play(*STARTER_WINS)
    await watcher.wait_for(moves=5)
    assert watcher.marks == pair.x.marks


async def test_a_page_that_is_behind_and_asks_gets_the_whole_board(site):
    pair = await (await Pair.start(site)).play((0, 0))
    pair.o.cells.clear()
    await pair.o.socket.send('{"version": 1}')
    while "since" in (message := await pair.o.receive()) or "state" not in message:
        pass
    assert (len(pair.o.cells), pair.o.marks) == (9, {(0, 0): "X"})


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


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.sampled_from(["0,1", "next"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)
fields = st.dictionaries(
    st.sampled_from(["cell", "action", "turn", "game", "offer", "id", "version", "type"]), json_values
)
messages = st.text(max_size=50) | st.binary(max_size=50) | (json_values | fields).map(json.dumps) | st.just("[" * 1000)


def test_arbitrary_messages_are_answered_and_change_nothing(site):
    with asyncio.Runner() as runner:
        pair = runner.run(Pair.start(site))
        before = pair.stored(site, "g.*")

        async def send(batch):
            page = await pair.ben.open_page(pair.path)
            for message in batch:
                await page.socket.send(message)
            assert await page.press(cell="0,0") == "not_your_turn"
            await page.socket.close()

        @given(st.lists(messages.filter(lambda message: len(message) <= 1000), max_size=10))
        def check(batch):
            runner.run(send(batch))

        check()
    assert pair.stored(site, "g.*") == before
    assert "Traceback" not in site.log


async def test_signing_out_closes_the_socket(site):
    pair = await Pair.start(site)
    sign_up(pair.ada, "signs-out")
    assert await closing_code(pair.x.socket) == 4000
    page = await pair.ada.open_page(pair.path)
    assert page.state["canMove"]
    pair.ada.request("/accounts/logout/", {})
    assert await closing_code(page.socket) == 4000
    assert await (await pair.ada.open_page(pair.path)).press(cell="0,0") == "watching"


async def test_a_password_change_closes_other_devices_sockets(site):
    laptop, phone = Visitor(site.port), Visitor(site.port)
    sign_up(laptop, "changes")
    phone.request("/accounts/login/", {"username": "changes", "password": PASSWORD})
    path = laptop.start_match()
    page = await phone.open_page(path)
    new = "three in a row wins"
    laptop.request("/accounts/password/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new})
    # Nothing is published of this, so it is found when the socket next acts, or by the sweep.
    with suppress(ConnectionClosed):
        while await page.press(action="resign") == "not_started":
            await asyncio.sleep(0.1)
    assert page.socket.close_code == 4000
    assert await (await phone.open_page(path)).press(action="cancel") == "not_joined"


async def test_the_clock_ends_a_game_that_nobody_has_open(site):
    pair = await (await Pair.start(site, seconds=1)).play((0, 0), (1, 1))
    for page in (pair.x, pair.o):
        await page.socket.close()
    wait_until(lambda: pair.stored(site, "ending, winner") == ("time", "O"))


async def test_a_board_that_is_asked_for_has_the_time_that_is_left_now(site):
    pair = await (await Pair.start(site, seconds=60)).play((0, 0), (1, 1))
    at_the_move = pair.x.state["msLeft"]
    async with asyncio.timeout(20):
        while pair.x.state["msLeft"] == at_the_move:
            await pair.x.socket.send('{"version": 0}')
            await pair.x.receive()
    assert pair.x.state["msLeft"] < at_the_move


async def test_acting_on_an_invitation_that_has_been_cleared(site):
    host = Visitor(site.port)
    page = await host.open_page(host.start_match())
    site.query("DELETE FROM games_game WHERE match_id = (SELECT max(id) FROM games_match)")
    assert await page.press(action="cancel") == "match_over"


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


async def test_the_server_sends_heartbeats_to_a_page_that_says_nothing(site):
    visitor = Visitor(site.port)
    page, home = await visitor.open_page(visitor.start_match()), await visitor.open_page("/open/")
    assert [await page.receive(), await home.receive()] == [{"version": 1}, {}]


async def test_a_page_from_before_an_upgrade_is_told_to_reload_and_still_plays(site):
    pair = await Pair.start(site)
    pair.ada.edition = ""
    old = await pair.ada.open_socket(pair.path)
    first = json.loads(await old.recv())
    polled = json.loads(pair.ada.request(f"{pair.path}updates/?version=1").text)
    assert all('http-equiv="refresh"' in update["html"] for update in (first, polled))
    await old.send(json.dumps({"cell": "1,1", "turn": first["state"]["turn"], "id": 1}))
    await pair.o.wait_for(moves=1)
