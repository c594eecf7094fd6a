import pytest
from playwright.sync_api import expect

from harness.processes import LOOPBACK
from harness.services import Caddy
from tests.browser.in_admin import check_that_full_fields_are_saved
from tests.browser.person import play
from tests.cast import STARTER_WINS
from tests.sites import QuickSite


@pytest.mark.needs("caddy")
def test_two_browsers_over_https_through_the_shipped_caddyfile(tmp_path, hosted, person):
    site = QuickSite(tmp_path, workers=2, TICTACTOE_TRUSTED_PROXIES=LOOPBACK, **hosted)
    caddy = Caddy(tmp_path / "caddy", site.port)
    site.environment["TICTACTOE_PUBLIC_URL"] = caddy.url
    with site, caddy:
        ada, ben = (person(name, caddy.url, ignore_https_errors=True) for name in ("Ada", "Ben"))
        frames = []
        ada.page.on(
            "websocket", lambda socket: socket.on("framesent", lambda frame: frames.append((socket.url, frame)))
        )
        ada.visit("/puzzles/?board=5-4").start_by_hand()
        expect(ada.page.locator(".shared-link")).to_have_text(ada.page.url)
        play(ada, ben.join_by_hand(ada), STARTER_WINS)
        ben.reads("Ada wins")
        assert any(url.startswith("wss://") and '"cell"' in frame for url, frame in frames)
        assert all(cookie["secure"] for cookie in ada.context.cookies())
        assert "max-age=31536000" in ben.page.reload().headers["strict-transport-security"]
        upload = "() => fetch('/', { method: 'POST', body: 'x'.repeat(70000) }).then((response) => response.status)"
        assert ben.page.evaluate(upload) == 413
        to_the_api = upload.replace("'/'", "'/api/v1/join'").replace("response.status", "response.json()")
        assert ben.page.evaluate(to_the_api)["error"]["code"] == "too_large"

        ada.pick("Continue on another device")
        link = ada.page.locator(".shared-link").inner_text()
        ben.page.goto(link)
        check_that_full_fields_are_saved(ben, site, "root")
    assert "GET /seat/***/ 200" in site.log
    for secret in (link.split("/")[4], ada.path.split("/")[2], hosted["SECRET_KEY"]):
        assert secret not in site.log + caddy.log


def test_browsers_on_different_hosts_see_each_other_live(tmp_path, hosted, person):
    with QuickSite(tmp_path / "one", **hosted) as one, QuickSite(tmp_path / "two", **hosted) as two:
        ada, ben = person("Ada", one.url), person("Ben", two.url)
        play(ada, ben.join_by_hand(ada.start_by_hand()), STARTER_WINS)
        ben.reads("Ada wins")
        expect(ada.page.locator("#seat-O")).to_contain_text("connected")
        ben.page.close()
        expect(ada.page.locator("#seat-O")).to_contain_text("away")
