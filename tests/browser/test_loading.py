"""What a page asks the network for, and what it does when some of that fails."""

import asyncio
import re
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from games.http import errors
from games.refusals import Reason
from harness.client import Visitor
from harness.processes import wait_until
from harness.relay import Relay
from harness.simulated import SimulatedBrowser
from tests.browser.person import play
from tests.cast import STARTER_WINS


@pytest.fixture
def relay(site):
    with Relay(site.port) as running:
        yield running


def wait_for_the_worker(person):
    person.page.wait_for_function("() => navigator.serviceWorker.ready.then(() => true)")


def kinds_of(requests):
    """Without what differs from one player to another."""
    without_codes = (re.sub(r"(?<=/m/)\w+|%3A[^&]*", "", each.replace("%7E", "~")) for each in requests)
    return Counter(without_codes)


@pytest.mark.full_chromium
def test_a_match_page_is_under_35_kb_on_the_wire_and_then_one_request(person, relay, ada, ben):
    """Django's gzip pads each of its three answers with up to 100 random bytes, so keep 300 to spare."""
    ben.join(ada.start())
    fresh = person("Ada", relay.url, storage_state=ada.context.storage_state(), service_workers="allow")
    hosts = set()
    fresh.page.on("request", lambda request: hosts.add(re.match(r"http://[^/]+", request.url)[0]))
    wait_for_the_worker(fresh.visit(ada.path))
    fresh.move(0, 0)
    assert hosts == {relay.url}
    assert 20_000 < sum(relay.replies) < 35_000
    play(ben, fresh, [(1, 1)])
    fresh.reads("Your turn")
    relay.forget()
    with fresh.page.expect_websocket() as opened:
        fresh.visit(ada.path)
    opened.value.wait_for_event("framereceived", lambda frame: frame.startswith('{"version"'))  # Seconds later.
    assert [each.partition("?")[0] for each in relay.requests] == [f"GET {ada.path}", f"GET /ws{ada.path}"]


@pytest.mark.full_chromium
def test_a_simulated_browser_asks_for_what_chromium_does(person, site, relay):
    """From opening a tournament's link, by way of joining and the draw, until both have seen the board."""
    host = Visitor(site.port)
    path = host.request("/tournaments/new/", {"format": "swiss", "games": 1}).headers["Location"]
    has_begun = f"SELECT 1 FROM games_game JOIN games_match m ON m.id = match_id WHERE source_key = '{path[3:-1]}'"

    async def simulate(port):
        async with asyncio.timeout(60), SimulatedBrowser(port) as browser:
            for form in (None, {"name": "Ben"}):
                await browser.visit(path, form)
                await browser.page.has_stamps.wait()
                await browser.has_every_file.wait()
            await asyncio.to_thread(host.request, f"{path}host/", {"action": "start"})
            await asyncio.to_thread(wait_until, lambda: site.query(f"{has_begun} AND unseen_by = ''"))

    ada = person("Ada", relay.url, service_workers="allow")
    wait_for_the_worker(ada.visit(path))
    ada.fill("Your name", "Ada")
    with ada.page.expect_websocket() as opened:
        ada.press("Join tournament")
    opened.value.wait_for_event("framereceived", lambda frame: frame.startswith('{"stamps"'))
    with Relay(site.port) as other, ThreadPoolExecutor() as thread:
        simulated = thread.submit(asyncio.run, simulate(other.port))
        ada.page.wait_for_url("**/m/*/")
        simulated.result()
    by_chromium, by_simulation = kinds_of(relay.requests), kinds_of(other.requests)
    assert by_chromium["GET /m//"] == 1
    # A browser fetches these when it pleases, or never.
    at_will = re.compile(r"manifest|/img/icon")
    for requests in (by_chromium, by_simulation):
        assert all(requests.pop(each) == 1 for each in list(filter(at_will.search, requests)))
    assert by_simulation == by_chromium


@pytest.mark.parametrize("lost", ["site.js", "match.js", "match.css"])
def test_a_page_that_loses_a_file_loads_again(ada, ben, lost):
    ben.join(ada.start())
    failures = []
    ada.page.on("requestfailed", failures.append)
    ada.page.route(f"**/{lost}", lambda route: route.abort(), times=1)
    with ada.page.expect_websocket(lambda _: ada.page.evaluate("() => performance.navigation.type") == 1):
        ada.visit(ada.path)
    play(ada, ben, STARTER_WINS)
    assert [request.url.rpartition("/")[2] for request in failures] == [lost]


def test_a_page_whose_script_never_comes_loads_again(ada):
    ada.start(button="Play on this screen")
    ada.page.clock.install()
    ada.page.route("**/match.js", lambda route: None, times=1)
    with ada.page.expect_request("**/match.js"):
        ada.page.goto(ada.page.url, wait_until="commit")
    ada.reads("Ada's turn")
    with ada.page.expect_websocket():
        ada.page.clock.run_for(12_000)


def test_a_lost_script_does_not_cost_what_was_typed(ada):
    ada.page.clock.install()
    ada.page.clock.pause_at("2100-01-01")
    ada.page.route("**/home.js", lambda route: route.abort(), times=1)
    ada.visit().fill("Your name", "Ada")
    ada.page.clock.run_for(60_000)
    ada.page.clock.resume()
    ada.button("Play a friend").click()
    expect(ada.page.locator("#seat-X")).to_contain_text("Ada")


def test_a_page_that_is_turned_away_tries_again_without_javascript(person, site, monkeypatch):
    monkeypatch.setattr(errors, "RETRY_SECONDS", 1)
    monkeypatch.setattr(errors, "MOST_JITTER_SECONDS", 0)
    refusal = errors.unavailable(Reason.BUSY, as_json=False, method="GET")
    ada = person("Ada", site.url, java_script_enabled=False)
    answer = {"status": refusal.status_code, "headers": dict(refusal.headers), "body": refusal.text}
    ada.page.route("**/scores/", lambda route: route.fulfill(**answer), times=1)
    assert ada.page.goto(f"{site.url}/scores/").status == 503
    expect(ada.page.get_by_role("heading", name="Scores")).to_be_visible()


@pytest.mark.full_chromium
def test_a_proxys_own_error_page_gives_way_to_one_that_keeps_trying(person, site):
    ada = person("Ada", site.url, service_workers="allow")
    wait_for_the_worker(ada.visit())
    ada.context.route("**/scores/", lambda route: route.fulfill(status=502, body="Bad Gateway"), times=1)
    ada.visit("/scores/")
    expect(ada.page.get_by_role("heading", name="You are offline")).to_be_visible()
    expect(ada.page.get_by_role("heading", name="Scores")).to_be_visible()
