"""Challenges, the live home page, reactions, and what reaches someone whose tab is hidden or closed."""

import json
import re

import pytest
from playwright.sync_api import expect

from harness.processes import wait_until
from tests.alerts.service import PushService
from tests.browser.person import play
from tests.cast import STARTER_WINS
from tests.sites import QuickSite

PHONE = {"width": 360, "height": 640}
# No browser here can reach a push service, so this stands in for its subscribing.
SUBSCRIBING = """({ endpoint, ...keys }) => {
  const subscription = { toJSON: () => ({ endpoint, keys }), unsubscribe: async () => true };
  PushManager.prototype.subscribe = PushManager.prototype.getSubscription = async () => subscription;
}"""
SHOWN = """async () => {
  const alerts = await (await navigator.serviceWorker.ready).getNotifications();
  return alerts.map((alert) => [alert.title, alert.data.url]);
}"""
PRESS_WITH_FOCUS_REFUSED = """(url) => new Promise((waitUntil) => {
  clients.matchAll = async () => [{ url, focus: () => Promise.reject(new Error("Not allowed")) }];
  clients.openWindow = async (opened) => opened;
  const notification = { data: { url }, close() {} };
  dispatchEvent(Object.assign(new Event("notificationclick"), { notification, waitUntil }));
})"""
CHANGE_SUBSCRIPTION = """({ endpoint, ...keys }) => new Promise((waitUntil) => {
  registration.pushManager.subscribe = async () => ({ toJSON: () => ({ endpoint, keys }) });
  dispatchEvent(Object.assign(new Event("pushsubscriptionchange"), { waitUntil }));
})"""
# Listing notifications makes Chromium forget any that it has stored and not yet shown, so a test must not ask early.
RECORD_SHOWING = """() => {
  self.shown = [];
  const show = registration.showNotification.bind(registration);
  const withoutTag = (options) => ({ ...options, tag: undefined, renotify: false }); // As Safari does.
  registration.showNotification = (title, options) => show(title, withoutTag(options)).then(() => shown.push(title));
}"""
HIDE = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as running:
        yield running


@pytest.fixture(scope="module")
def site(tmp_path_factory, service):
    with QuickSite(tmp_path_factory.mktemp("site"), **service.settings) as running:
        yield running
    assert "Traceback" not in running.log


def challenge(person):
    person.visit().press("Challenge")
    person.press("Send challenge")


def test_the_home_page_follows_moves_and_offers_and_a_challenge_brings_two_guests_back(site, person, ada):
    ben = person("Ben", site.url, service_workers="allow")
    ben.join(ada.start("?games=1"))
    match = ada.path
    ben.page.set_viewport_size(PHONE)
    games = ben.visit().page.locator("#your-games")
    expect(games).to_contain_text("their turn")
    ada.move(0, 0)
    expect(games.get_by_text("your turn")).to_be_in_viewport()
    expect(ben.page).to_have_title("(1) Tic-tac-toe")
    ben.follow("1 game waits for you")
    play(ben, ada, STARTER_WINS[1:])
    ben.visit()
    ada.press("Rematch")
    expect(games).to_contain_text(re.compile(r"0–1\s+offers a rematch"))
    ben.press("Decline")
    ada.reads("declined")

    ben.visit("/scores/")
    ada.visit().press("Challenge")
    expect(ada.page.get_by_label("Number of games")).to_have_value("1")
    ada.page.get_by_label("Misère").check()
    ada.wait_out_double_tap()
    ada.button("Send challenge").dblclick()
    ada.reads("Waiting for Ben")
    ben.reads("Ada challenges you Misère · 1 game Whoever makes three in a row loses.")
    card, page_below = (ben.page.locator(each).bounding_box() for each in (".toast", "main"))
    assert card["y"] + card["height"] <= page_below["y"]
    ben.press("Accept")
    ben.reads("Your turn")
    ada.reads("Ben's turn")
    assert ada.path == ben.path != match


def test_an_answer_counts_though_the_list_of_games_changes_during_the_press(ada, ben, cleo):
    ada.join(cleo.start())
    play(ada, ben.join(ada.start("?games=1")), STARTER_WINS)
    ben.press("Rematch")
    ada.reads("rematch")
    games = ada.visit().page.locator("#your-games")
    expect(games).to_contain_text("their turn")
    with ada.pressing("Decline"):
        cleo.press("Leave")
        cleo.press("Yes, leave")
        expect(games).not_to_contain_text("their turn")
    ben.reads("declined")


@pytest.mark.parametrize("answer", ["Accept", "Decline"])
def test_a_press_that_began_on_one_offer_does_not_answer_the_next(ada, ben, answer):
    play(ada, ben.join(ada.start("?games=1")), STARTER_WINS)
    ben.press("Rematch")
    ada.reads("rematch")
    games = ada.visit().page.locator("#your-games")
    with ada.pressing(answer):
        ben.pick("Play something else")
        ben.click(ben.page.get_by_role("button", name="Vanishing"))
        expect(games).to_contain_text("proposes Vanishing")
    ada.press("Decline")  # It is still there to be answered.
    ben.reads("declined")


def test_a_challenge_stays_put_off_and_does_not_hide_the_next(ada, ben, cleo):
    for friend in (ada, cleo):
        play(friend, ben.join(friend.start("?games=1")), STARTER_WINS)
    toast = ben.visit("/scores/").page.locator(".toast")
    challenge(ada)
    ben.click(toast.get_by_text("Later"))
    expect(toast).to_be_hidden()
    ben.follow("About")
    expect(toast).to_be_hidden()
    challenge(cleo)
    expect(ben.page.get_by_role("link", name="2 games wait for you")).to_be_visible()
    expect(toast).to_contain_text("Cleo challenges you")
    expect(toast).to_be_visible()
    cleo.press("Cancel invitation")
    expect(toast).to_contain_text("Ada challenges you")
    expect(toast).to_be_hidden()


def test_reactions_are_shown_announced_limited_and_muted(ada, ben, cleo):
    ben.join(ada.start())
    cleo.visit(ada.path).pick("Mute reactions")
    ada.reads("Your turn")
    ada.move(0, 0)
    for other in (ben, cleo):
        other.sees_mark(0, 0)
    ada.pick("👍 Good move")
    expect(ben.page.locator("#reaction-X")).to_have_text("👍")
    expect(ben.page.locator("#reacted")).to_have_text("Ada reacts: Good move")
    assert cleo.page.locator("#reaction-X").inner_text() == ""
    expect(cleo.button("👍 Good move")).to_be_hidden()
    ada.press("More")
    ada.button("🎉 Well played").evaluate("(button) => { for (let i = 0; i < 12; i++) button.click(); }")
    expect(ada.alert).to_contain_text("a lot of reactions")


@pytest.mark.full_chromium
def test_notify_me_alerts_a_hidden_tab_and_the_worker_shows_the_newest(site, service, person, ben):
    ada = person("Ada", site.url, permissions=["notifications"], service_workers="allow")
    ada.context.add_init_script(f"({SUBSCRIBING})({json.dumps(service.subscription('Ada'))})")
    ada.start().press("Notify me")
    expect(ada.page.get_by_text("Alerts are on")).to_be_visible()
    ben.join(ada)
    wait_until(lambda: site.query("SELECT 1 FROM games_game WHERE alerted LIKE '%joined%'"))
    ada.move(0, 0)
    ada.page.evaluate(HIDE)
    ben.move(1, 1)
    wait_until(lambda: service.received["Ada"])
    assert service.titles("Ada") == ["Your turn against Ben"]
    expect(ada.page.locator("[rel=icon]")).to_have_attribute("href", re.compile("urgent"))

    debugger, registrations = ada.context.new_cdp_session(ada.page), []
    debugger.on("ServiceWorker.workerRegistrationUpdated", lambda event: registrations.extend(event["registrations"]))
    debugger.send("ServiceWorker.enable")
    wait_until(lambda: ada.page.evaluate("() => true") and registrations)
    message = {name: service.received["Ada"][0][name] for name in ("body", "url", "tag")}
    push = {"origin": site.url, "registrationId": registrations[0]["registrationId"]}

    (worker,) = ada.context.service_workers
    worker.evaluate(RECORD_SHOWING)
    for title in ("Older", "Newer"):
        debugger.send("ServiceWorker.deliverPushMessage", push | {"data": json.dumps(message | {"title": title})})
        wait_until(lambda title=title: title in worker.evaluate("() => shown"))
        assert ada.page.evaluate(SHOWN) == [[title, ada.path]]

    assert worker.evaluate(PRESS_WITH_FOCUS_REFUSED, ada.page.url) == ada.page.url
    replacement = service.subscription("Ada-again")
    worker.evaluate(CHANGE_SUBSCRIPTION, replacement)
    assert site.query("SELECT endpoint FROM alerts_subscription") == [(replacement["endpoint"],)]


@pytest.mark.full_chromium
def test_notify_me_brings_no_alert_for_a_match_that_has_long_been_in_view(site, service, person, ada):
    ben = person("Ben", site.url, permissions=["notifications"], service_workers="allow")
    ben.context.add_init_script(f"({SUBSCRIBING})({json.dumps(service.subscription('Ben'))})")
    play(ada, ben.join(ada.start("?seconds=600")), STARTER_WINS[:2])
    ada.press("Offer a tie")
    expect(ben.button("Accept")).to_be_visible()
    ada.page.close()
    expect(ben.page.locator("#seat-X")).to_contain_text("away")  # By now only his socket shows that he is looking.
    ben.pick("Notify me")
    wait_until(lambda: site.query("SELECT 1 FROM games_game WHERE alerted LIKE '%Ooffer%'"))
    assert not site.query("SELECT 1 FROM alerts_push")
    assert not service.received["Ben"]


def test_over_plain_http_it_says_why_there_are_no_alerts(site, person):
    ada = person("Ada", f"http://lan.test:{site.port}").start_by_hand()
    expect(ada.page.get_by_text("Alerts need https")).to_be_visible()
    expect(ada.button("Notify me")).to_be_hidden()


@pytest.mark.full_chromium
def test_it_is_installable_and_offline_shows_a_notice_and_no_board(tmp_path, person):
    with QuickSite(tmp_path) as site:
        ada = person("Ada", site.url, service_workers="allow").start(button="Play the computer")
        ada.page.evaluate("() => navigator.serviceWorker.ready")
        manifest = ada.context.new_cdp_session(ada.page).send("Page.getAppManifest")
        assert (manifest["errors"], json.loads(manifest["data"])["display"]) == ([], "standalone")
    ada.page.reload()
    expect(ada.page.get_by_role("heading", name="You are offline")).to_be_visible()
    expect(ada.page.locator("#board")).to_have_count(0)
