"""Tunnels and proxies in front of a site that has no settings, with nginx standing in for each."""

import pytest
from playwright.sync_api import expect

from harness.services import Nginx
from tests.browser.in_admin import check_that_full_fields_are_saved
from tests.sites import QuickSite

FORWARDED = ["X-Forwarded-Host $http_host;", "X-Forwarded-For $remote_addr;", "X-Forwarded-Proto $scheme;"]
ADDS_NOTHING = {f"proxy_set_header {header}": "" for header in FORWARDED}
PROXIES = {
    "as shipped": {},
    "adds no header": ADDS_NOTHING,
    "rewrites Host": {"header Host $http_host": "header Host $proxy_host"},
    "overwrites the scheme": {"$scheme;": "http;"},
    "hides the referrer": {"$scheme;": "$scheme; add_header Referrer-Policy no-referrer;"},
}


@pytest.fixture
def behind(site, tmp_path, person):
    started = []

    def start(changes, *names):
        started.append(Nginx(tmp_path, site.port, changes).start())
        return [person(name, f"https://localhost:{started[-1].port}", ignore_https_errors=True) for name in names]

    yield start
    for nginx in started:
        nginx.stop()


@pytest.mark.needs("nginx")
@pytest.mark.parametrize("kind", PROXIES)
def test_forms_sockets_and_the_invitation_work(behind, kind):
    ada, ben = behind(PROXIES[kind], "Ada", "Ben")
    with ada.page.expect_websocket(lambda socket: "/ws/m/" in socket.url) as opened:
        ada.start_by_hand()
    heard = []
    opened.value.on("framereceived", lambda frame: heard.append(frame))
    expect(ada.page.locator(".shared-link")).to_have_text(ada.page.url)
    ben.join_by_hand(ada)
    ada.reads("Your turn")
    ada.move(1, 1)
    ben.sees_mark(1, 1)
    assert any('"reply"' in frame for frame in heard)


@pytest.mark.needs("nginx")
def test_all_that_the_sites_own_pages_may_hold_gets_through(behind, site):
    (operator,) = behind({}, "Root")
    check_that_full_fields_are_saved(operator, site, "root")


@pytest.mark.needs("nginx")
def test_a_proxy_that_drops_the_port_is_explained(behind, site):
    (ada,) = behind(ADDS_NOTHING | {"header Host $http_host": "header Host $host"}, "Ada")
    ada.visit().press("Play a friend")
    expect(ada.page.get_by_text("proxy_set_header Host $http_host")).to_be_visible()
    assert site.log.count("another port") == 1


def test_two_sites_on_one_host_keep_their_guests(site, tmp_path, person):
    ada = person("Ada", site.url).start_by_hand()
    first = ada.page.url
    with QuickSite(tmp_path) as other:
        ada.url = other.url
        ada.start_by_hand()
    ada.page.goto(first)
    ada.reads("Waiting for your friend")
