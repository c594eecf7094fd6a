"""Stray taps, second tabs, reloads and Back."""

import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.layout import LAYOUT_FAULTS, OUT_OF_VIEW, SCREENS, place
from tests.browser.person import Person, play
from tests.browser.test_scores import sign_up
from tests.cast import PASSWORD, STARTER_WINS, TIE


def centre(locator):
    expect(locator).to_be_enabled()
    locator.scroll_into_view_if_needed()
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def tap_twice(person, name, gap_ms=150):
    """Through the debugging protocol, since Playwright's own clicks wait for a page that is loading."""
    person.wait_out_double_tap()
    person.button(name).hover()
    (x, y), session = centre(person.button(name)), person.context.new_cdp_session(person.page)
    began = time.time()
    for made_at in (began, began + gap_ms / 1000):
        tap = {"x": x, "y": y, "button": "left", "clickCount": 1, "timestamp": made_at}
        for kind in ("mousePressed", "mouseReleased"):
            session.send("Input.dispatchMouseEvent", tap | {"type": kind})
        time.sleep(gap_ms / 1000)  # The gap is what is being tried.


def slow_down(person):
    session = person.context.new_cdp_session(person.page)
    session.send("Network.enable")
    speeds = {"offline": False, "latency": 400, "downloadThroughput": -1, "uploadThroughput": -1}
    session.send("Network.emulateNetworkConditions", speeds)


@pytest.mark.parametrize("has_script", [True, False])
def test_nothing_behind_a_dialog_can_be_reached(person, site, has_script):
    ada = person("Ada", site.url, java_script_enabled=has_script, viewport={"width": 360, "height": 640})
    ada.start(button="Play on this screen").move(0, 0)
    ada.move(0, 1)
    corner = centre(ada.cell(2, 0))
    ada.press("Resign")
    ada.button("Keep playing").click(trial=True)
    ada.page.mouse.click(corner[0], corner[1] + 30)
    tap_twice(ada, "Keep playing")
    expect(ada.page.get_by_role("dialog")).to_have_count(0)
    ada.press("Resign")
    ada.press("Yes, resign")
    ada.reads("Ada resigned")
    expect(ada.marks()).to_have_count(2)


@pytest.mark.parametrize("has_script", [True, False])
def test_double_taps_on_a_slow_network(person, site, has_script):
    ada, phone = (person("Ada", site.url, java_script_enabled=has_script) for _ in range(2))
    matches = len(site.query("SELECT 1 FROM games_match"))
    ada.visit("/accounts/signup/")
    for label, text in (("Username", f"ada{has_script}"), ("Password", PASSWORD), ("Password confirmation", PASSWORD)):
        ada.fill(label, text)
    slow_down(ada)
    tap_twice(ada, "Sign up")
    expect(ada.page.get_by_role("link", name="Account")).to_be_visible()
    tap_twice(ada, "Play a friend")
    ada.reads("Waiting for your friend")
    assert len(site.query("SELECT 1 FROM games_match")) == matches + 1
    ada.pick("Continue on another device")
    phone.page.goto(ada.page.locator("dialog .shared-link").inner_text())
    slow_down(phone)
    tap_twice(phone, "Continue here")
    phone.reads("Waiting for your friend")


def test_buttons_keep_their_places_and_a_new_one_ignores_a_press(ada, ben):
    play(ada, ben.join(ada.start()), STARTER_WINS[:2])
    places = [place(ada.button(name)) for name in ("Take back", "Offer a tie", "Resign")]
    ada.page.evaluate(
        "() => new MutationObserver(() => document.getElementById('do-accept')?.click())"
        ".observe(document.getElementById('choices'), { childList: true })"
    )
    ben.press("Offer a tie")
    ada.reads("Ben offers a tie")
    assert place(ada.button("Resign")) == places[2]
    ada.press("Decline")
    ben.reads("declined")
    play(ada, ben, STARTER_WINS[2:])
    assert place(ada.button("Next game"))["y"] == places[0]["y"]
    ben.press("Next game")
    tap_twice(ada, "Next game", gap_ms=600)
    ada.reads("Ben's turn")
    expect(ada.alert).to_be_empty()
    ada.press("Leave")
    ada.press("Yes, leave")
    ben.reads("Ada left the match.")


def test_a_press_counts_though_the_buttons_beside_it_change_meanwhile(ada, ben):
    play(ada, ben.join(ada.start()), STARTER_WINS[:2])
    with ada.pressing("Resign"):
        ben.press("Offer a tie")
        ada.reads("Ben offers a tie")
    expect(ada.button("Yes, resign")).to_be_visible()


def test_on_one_screen_a_tie_is_asked_for_and_a_double_tap_is_no_error(person, site):
    ada = person("Ada", site.url, has_touch=True).start(button="Play on this screen")
    ada.move(0, 0)
    spot = centre(ada.cell(1, 1))
    for _ in range(2):
        ada.page.touchscreen.tap(*spot)
    ada.sees_mark(1, 1, "O")
    expect(ada.alert).to_be_empty()
    ada.move(2, 2)
    tap_twice(ada, "Take back")
    expect(ada.marks()).to_have_count(2)
    ada.press("Offer a tie")
    ada.reads("do you accept?")
    ada.press("Accept")
    ada.reads("It's a tie")


def test_a_double_tap_counts_once_on_a_phone_that_is_slow_to_handle_it(ada):
    ada.start(button="Play on this screen")
    for cell in TIE[:3]:
        ada.move(*cell)
    ada.page.evaluate(
        "() => addEventListener('click', () => { for (const end = Date.now() + 600; Date.now() < end; ); })"
    )
    tap_twice(ada, "Take back")
    expect(ada.marks()).to_have_count(2)
    ada.move(*TIE[3])
    expect(ada.marks()).to_have_count(3)


def test_the_link_for_another_device_opens_over_the_running_clock(ada, ben, cleo):
    play(ada, ben.join(ada.start("?seconds=600")), TIE[:2])
    ada.pick("Continue on another device")
    expect(ada.page.locator("dialog[open] .clock")).to_have_text(re.compile(r"\d:\d\d"))
    cleo.page.goto(ada.page.locator("dialog .shared-link").inner_text())
    cleo.press("Continue here")
    cleo.reads("Your turn")
    expect(ada.page.locator("#notice")).to_contain_text("Your other device")
    play(cleo, ben, TIE[2:4])
    ada.pick("Take my seat back")
    cleo.reads("You are watching")


def test_reloading_or_going_back_to_a_form_with_an_error_resubmits_nothing(person, site):
    ada, methods = person("Ada", site.url, java_script_enabled=False).visit(), []
    ada.fill("Your name", "x" * 31)
    ada.press("Play a friend")
    expect(ada.page.get_by_text("this one has 31")).to_be_visible()
    ada.page.on("request", lambda request: methods.append(request.method))
    ada.visit("/scores/").page.go_back()
    ada.page.reload()
    ada.fill("Your name", "Ada")
    assert set(methods) == {"GET"}
    ada.page.get_by_text("More options").click()
    ada.fill("Second player", "Ben")
    ada.page.keyboard.press("Enter")
    ada.reads("Ada's turn")


def test_every_tab_follows_who_you_are(site, ada, ben):
    ada.start()
    other_tab = Person("Ben", site.url, ben.context).visit(ada.path)
    ben.join_by_hand(ada)
    expect(other_tab.button("Leave")).to_be_visible()
    play(ada, other_tab, TIE[:2])
    sign_up(ben, "two-tabs")
    expect(other_tab.page.get_by_role("link", name="Account")).to_be_visible()
    other_tab.press("Resign")
    other_tab.press("Yes, resign")
    ada.reads("two-tabs resigned")


@pytest.mark.parametrize(("board", "name"), [("size=3", "Ada"), ("size=19&win=3", "Wilhelmina Montgomery-Smythe W")])
def test_the_board_the_turn_and_the_clock_are_in_view_together(person, site, ben, board, name):
    ada = person(name, site.url).start(f"?{board}&seconds=86400")
    play(ada, ben.join(ada), STARTER_WINS[:2])
    expect(ada.page.get_by_role("timer")).to_have_text("23 hr 59 min")

    def check():
        for width, height in SCREENS:
            ada.page.set_viewport_size({"width": width, "height": height})
            assert ada.page.evaluate(OUT_OF_VIEW) + ada.page.evaluate(LAYOUT_FAULTS) == [], (width, height)
        assert ada.page.locator(".board").bounding_box()["height"] > 0.85 * height

    check()
    play(ada, ben, STARTER_WINS[2:])
    check()
    ada.follow("Review game")
    expect(ada.page.get_by_role("region", name="Review").get_by_role("link").first).to_be_visible()
    check()


def test_sharing_a_running_match_and_dates_in_the_readers_zone(person, site):
    ada = person("Ada", site.url, timezone_id="Pacific/Kiritimati", permissions=["clipboard-read"])
    ada.page.add_init_script("navigator.share = async ({ url }) => (window.shared = url)")
    ada.start(button="Play on this screen").pick("Share")
    ada.press("Copy link")
    assert ada.page.evaluate("async () => [shared, await navigator.clipboard.readText()]") == [ada.page.url] * 2
    ada.press("Close")
    for cell in STARTER_WINS:
        ada.move(*cell)
    ada.press("Share")
    assert ada.page.evaluate("() => shared") == f"{ada.page.url}games/1/"
    ada.page.evaluate("() => (navigator.share = undefined)")
    ada.press("Share")
    expect(ada.button("Copied")).to_be_visible()
    assert ada.page.evaluate("() => navigator.clipboard.readText()") == f"{ada.page.url}games/1/"
    site.query("UPDATE games_game SET finished_at = '2030-01-01 12:00:00' WHERE finished_at IS NOT NULL")
    expect(ada.visit("/me/").page.locator("time")).to_have_text("Jan 2, 2030")


def test_forced_colours_keep_the_grid_the_last_move_and_the_qr_code(person, site, ben):
    ada = person("Ada", site.url, forced_colors="active", color_scheme="dark").start("?size=15&win=5")
    expect(ada.page.locator(".qr")).to_have_css("background-color", "rgb(255, 255, 255)")
    play(ada, ben.join(ada), [(7, 7)])
    expect(ada.page.locator(".board .grid")).to_have_css("stroke", "rgb(255, 255, 255)")
    assert ada.cell(7, 7).evaluate("(cell) => getComputedStyle(cell, '::before').borderTopWidth") == "2px"
