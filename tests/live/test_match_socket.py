"""What a match's page sends, and what it is sent."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.live import presence
from games.models import Game
from games.rules import Mark
from tests.cast import PASSWORD, STARTER_WINS, Table
from tests.web.pages import sign_in, sign_up, start


def test_a_move_reaches_the_other_player_as_only_what_changed(stage, ada, ben):
    table = Table(ada, ben, size=19, win_length=5).play((9, 9), (0, 0))
    x, o = (stage.open(table.path, player) for player in (ada, ben))
    assert len(o.cells) == 19 * 19
    assert x.press(cell="18,18") is None
    o.wait_for(moves=3)
    assert o.marks == x.marks == {(9, 9): "X", (0, 0): "O", (18, 18): "X"}
    assert table.now.game.moves == "jjaass"
    assert len(json.dumps(o.messages[-1])) < 2_000


@pytest.mark.parametrize("origin", ["http://evil.test", "http://testserver:1", "null", "http://["])
def test_another_origin_is_refused(stage, table, origin):
    assert not any(stage.connect(path, origin=origin).is_accepted for path in (table.path, "/live/"))


def test_a_socket_to_nowhere_is_refused(stage):
    assert not any(stage.connect(path).is_accepted for path in ("/m/BCDFGBCDFG/", "/m/%00/", "/elsewhere/"))


def test_a_watcher_follows_and_cannot_act(stage, table):
    watcher = stage.open(table.path)
    assert watcher.press(cell="0,0") == watcher.press(action="leave") == "watching"
    table.play(*STARTER_WINS)
    watcher.wait_for(moves=5)
    assert watcher.marks == dict(table.now.position.history)


def test_a_page_that_asks_gets_the_whole_board_only_if_it_is_behind(stage, table, ada):
    page = stage.open(table.play((0, 0)).path, ada)
    page.cells.clear()
    page.send({"version": table.now.version})
    assert page.receive() == {"version": table.now.version}
    page.send({"version": 1})
    assert "since" not in page.receive()
    assert (len(page.cells), page.marks) == (9, {(0, 0): "X"})


def test_a_board_that_is_asked_for_has_the_time_that_is_left_now(stage, ada, ben):
    page = stage.open(Table(ada, ben, turn_seconds=60).play((0, 0), (1, 1)).path, ada)
    at_first = page.state["msLeft"]
    stage.sweep()  # Anything that takes a millisecond.
    page.send({"version": 0})
    assert page.receive()["state"]["msLeft"] < at_first


json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | st.sampled_from(["0,1", "next"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(max_size=3), inner, max_size=2),
    max_leaves=3,
)
fields = st.dictionaries(
    st.sampled_from(["cell", "action", "turn", "game", "offer", "id", "version", "type"]), json_values
)
texts = st.text(min_size=1, max_size=50) | (json_values | fields).map(json.dumps) | st.just("[" * 1000)


def test_arbitrary_messages_are_answered_and_change_nothing(stage, table, ben, settings, caplog):
    settings.MESSAGES_PER_SECOND = 10_000
    page = stage.open(table.path, ben)
    before = list(Game.objects.values())

    @given(texts | st.binary(min_size=1, max_size=50))
    def check(message):
        page.send(message)
        assert page.receive() is not None

    check()
    assert page.press(cell="0,0") == "not_your_turn"
    assert list(Game.objects.values()) == before
    assert not caplog.records


def test_acting_on_an_invitation_that_has_been_cleared(stage, ada):
    page = stage.open(Table(ada).path, ada)
    Game.objects.all().delete()
    assert page.press(action="cancel") == "match_over"


def test_an_action_that_has_waited_too_long_for_its_turn_is_refused(new_stage, table, ada):
    page = new_stage(action_queue=-1).open(table.path, ada)
    assert (page.press(cell="0,0"), table.now.game.moves) == ("busy", "")


def test_signing_up_or_out_closes_the_socket(stage, host):
    path = start(host, mode="screen")
    page = stage.open(path, host)
    sign_up(host, "ada")
    assert page.wait_until_closed() == 4000
    page = stage.open(path, host)
    assert page.state["canMove"]
    host.post("/accounts/logout/")
    assert page.wait_until_closed() == 4000
    assert stage.open(path, host).state["marks"] == "O"  # The second player's, who is still on this device.


@pytest.mark.parametrize("found_by", ["its next action", "the sweep"])
def test_a_new_password_closes_other_devices_sockets(new_stage, browser, found_by):
    stage = new_stage(trust_to_act=0, trust_to_stay=0)
    laptop, phone = browser(), browser()
    sign_up(laptop, "ada")
    sign_in(phone, "ada")
    path = start(laptop)
    page = stage.open(path, phone)
    new = "three in a row wins"
    laptop.post("/accounts/password/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new})
    if found_by == "the sweep":
        stage.sweep()
    else:
        page.send_form(action="cancel")
    assert page.wait_until_closed() == 4000
    assert stage.open(path, phone).press(action="cancel") == "not_joined"
    assert Game.objects.get().ending == ""


def test_a_page_that_says_nothing_gets_heartbeats(new_stage, table, ada):
    stage = new_stage(heartbeat=0.05)
    match_page, other_page = stage.open(table.path, ada), stage.open("/live/")
    assert [match_page.receive() for _ in range(2)] == [{"version": table.now.version}] * 2
    assert other_page.receive() == {}


def test_a_hidden_tab_is_seated_but_not_looking(stage, table, ada, ben):
    x, _ = (stage.open(table.path, player) for player in (ada, ben))
    x.send({"hidden": True})
    x.wait_until(lambda: x.messages[-1].keys() == {"version"})
    stage.sweep()
    seats = {(table.match.pk, mark) for mark in Mark}
    assert (presence.seated.among(seats), presence.looking.among(seats)) == (seats, {(table.match.pk, Mark.O)})


def test_a_page_from_before_an_upgrade_is_told_to_reload_and_still_plays(stage, table, ada, client):
    old = stage.open(table.path, ada, edition="")
    polled = client.get(f"{table.path}updates/?version=1").json()
    assert all('http-equiv="refresh"' in update["html"] for update in (old.messages[0], polled))
    old.send({"cell": "1,1", "turn": old.state["turn"], "id": 1})
    old.wait_for(moves=1)


def last_words(page):
    code = page.wait_until_closed()
    return page.messages[-1]["error"]["code"], code


def test_the_limit_on_watchers_never_shuts_out_a_player(stage, table, ada, settings):
    settings.WATCHERS_PER_MATCH = 2
    watchers = [stage.open(table.path) for _ in range(2)]
    assert last_words(stage.connect(table.path)) == ("too_many_watchers", 4029)
    assert stage.open(table.path, ada).press(cell="0,0") is None
    watchers[1].wait_for(moves=1)


def test_the_limit_on_sockets_is_for_each_network(stage, settings):
    settings.SOCKETS_PER_ADDRESS = 2
    held = [stage.open("/live/", address="2001:db8::1") for _ in range(2)]
    assert last_words(stage.connect("/live/", address="2001:db8::2")) == ("too_many_sockets", 4029)
    assert stage.open("/live/", address="192.0.2.3").messages == [{}]
    held[0].close()
    assert stage.open("/live/", address="2001:db8::1").messages == [{}]
