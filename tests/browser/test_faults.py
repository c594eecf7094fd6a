import pytest
from playwright.sync_api import expect

from harness.relay import Relay
from tests.browser.person import play
from tests.cast import STARTER_WINS, TIE
from tictactoe_site.assets import edition


@pytest.fixture
def relay(site):
    # Far less patient than a real proxy, which would wait 30 s.
    with Relay(site.port, idle_seconds=8) as running:
        yield running


@pytest.fixture
def remote(person, relay, ben):
    """Ada, on the far side of the relay, with a live socket and the first move made on each side."""
    ada = person("Ada", relay.url).start()
    play(ada, ben.join(ada), STARTER_WINS[:2])
    ada.reads("Your turn")
    return ada


def test_a_silent_network_is_noticed_and_the_true_board_follows(remote, ben, relay):
    remote.move(*STARTER_WINS[2])
    relay.loses_requests = relay.loses_replies = True
    play(ben, remote, STARTER_WINS[3:4])
    expect(remote.page.get_by_text("Reconnecting…")).to_be_visible()
    relay.loses_requests = relay.loses_replies = False
    remote.sees_mark(*STARTER_WINS[3])
    expect(remote.page.get_by_text("Reconnecting…")).to_be_hidden()
    remote.move(*STARTER_WINS[4])
    ben.reads("Ada wins")


def test_waking_asks_for_the_board_without_waiting_for_a_heartbeat(remote):
    with remote.page.expect_request("**/updates/*") as asked:
        remote.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    assert asked.value.response().json()["state"]["moves"] == 2


def test_a_lost_move_is_visibly_withdrawn_and_never_played_later(remote, ben, relay):
    relay.loses_requests = True
    remote.cell(2, 2).click()
    expect(remote.cell(2, 2, "empty").locator("svg")).to_be_visible()
    expect(remote.alert).to_contain_text("did not get through")
    expect(remote.cell(2, 2, "empty").locator("svg")).to_have_count(0)
    relay.loses_requests = False
    expect(remote.page.get_by_text("Reconnecting…")).to_be_hidden()
    play(remote, ben, STARTER_WINS[2:])
    expect(ben.marks()).to_have_count(5)
    expect(ben.cell(2, 2, "empty")).to_be_visible()


def test_a_move_whose_reply_is_lost_counts_once(remote, ben, relay):
    relay.loses_replies = True
    remote.cell(2, 2).click()
    ben.sees_mark(2, 2, "X")
    relay.loses_replies = False
    remote.sees_mark(2, 2, "X")
    expect(remote.marks()).to_have_count(3)
    expect(remote.alert).to_be_empty()


def test_heartbeats_keep_an_idle_socket_open(remote, ben):
    with remote.page.expect_websocket() as opened:
        remote.page.reload()
    for _ in range(2):
        opened.value.wait_for_event("framereceived", lambda frame: frame.startswith('{"version"'))
    assert not opened.value.is_closed()


def test_a_double_click_or_two_quick_taps_make_one_move(ada):
    # On one screen, where the second would be a legal move.
    ada.start(button="Play on this screen").wait_out_double_tap()
    ada.cell(0, 0).dblclick()
    ada.sees_mark(0, 0, "X")
    ada.page.evaluate("() => ['cell-1-1', 'cell-2-2'].forEach((id) => document.getElementById(id).click())")
    ada.sees_mark(1, 1, "O")
    ada.page.reload()
    expect(ada.marks()).to_have_count(2)


def test_killing_the_server_loses_neither_an_invitation_nor_a_move(ada, ben, site):
    ada.start()
    site.kill()
    site.start()
    play(ada, ben.join(ada), STARTER_WINS[:3])
    site.kill()
    expect(ben.page.get_by_text("Reconnecting…")).to_be_visible()
    site.start()
    expect(ben.page.get_by_text("Reconnecting…")).to_be_hidden()
    second_tab = ada.context.new_page()
    second_tab.goto(ada.page.url)
    play(ben, ada, STARTER_WINS[3:])
    ben.reads("Ada wins")
    expect(second_tab.get_by_role("status")).to_contain_text("Ada wins")


def test_with_sockets_blocked_the_page_still_updates(ada, ben):
    for each in (ada, ben):
        each.page.route_web_socket("**/ws/**", lambda socket: socket.close())
    ben.join(ada.start())
    ben.cell(0, 0).click()
    expect(ben.alert).to_have_text("It is not your turn.")
    play(ada, ben, STARTER_WINS)
    ben.reads("Ada wins")
    expect(ada.page.locator("#seat-O")).to_contain_text("connected")


def test_without_javascript_the_forms_play_a_whole_game(person, site):
    ada, ben = (person(name, site.url, java_script_enabled=False) for name in ("Ada", "Ben"))
    ben.join_by_hand(ada.start_by_hand())
    play(ada, ben, TIE)  # Each turn arrives by the page's own refresh.
    ada.reads("It's a tie")


def test_every_script_and_style_is_named_by_its_edition(ada):
    asked = []
    ada.page.on("request", lambda request: request.resource_type in ("script", "stylesheet") and asked.append(request))
    ada.start_by_hand().reads("Waiting")
    assert {request.url.split("/")[4] for request in asked} == {edition()}


def test_a_page_left_open_across_an_upgrade_reloads_once(ada, ben):
    ben.join(ada.start())

    def as_it_was_before(route):
        page = route.fetch()
        route.fulfill(response=page, body=page.text().replace("?edition=", "?edition=older"))

    loads = []
    ada.page.route(ada.page.url, as_it_was_before, times=1)
    ada.page.on("framenavigated", loads.append)
    ada.page.reload(wait_until="commit")
    expect(ada.page.locator("#match:not([data-socket*=older])")).to_be_visible()
    play(ada, ben, STARTER_WINS)
    assert len(loads) == 2
