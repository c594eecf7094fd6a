"""Handing a device from one person to the next."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.layout import LAYOUT_FAULTS, place
from tests.browser.person import play
from tests.cast import STARTER_WINS

PHONE = {"width": 320, "height": 640}


@pytest.mark.parametrize("has_script", [True, False])
def test_a_name_is_corrected_and_a_second_player_takes_over(person, site, has_script):
    tablet = person("Jhon", site.url, java_script_enabled=has_script)
    page = tablet.page
    for name in ("Jhon", "John"):
        tablet.visit().fill("Your name", name)
        tablet.fill("Second player", "Dev")
        tablet.press("Play on this screen")
        page.wait_for_load_state()
    page.get_by_role("button", name="Yes, rename Jhon").click()
    tablet.reads("John's turn")
    page.get_by_role("banner").get_by_role("link", name="John").click()
    page.get_by_role("region", name="People on this device").get_by_role("button", name="Play as Dev").click()
    expect(page.get_by_label("Your name")).to_have_value("Dev")
    expect(page.get_by_label("Second player")).to_have_value("John")
    expect(page.get_by_role("link", name="John – Dev")).to_have_count(2)


def test_an_open_game_goes_on_when_someone_else_takes_over_and_stops_when_its_player_is_forgotten(site, ada, ben):
    ben.join(ada.start())
    ada.reads("Your turn")
    other_tab = ada.context.new_page()
    other_tab.goto(site.url)
    other_tab.get_by_label("Your name").fill("Zed")
    other_tab.get_by_role("button", name="Play the computer").click()
    other_tab.get_by_role("button", name="No, someone else").click()
    expect(ada.page.get_by_role("banner")).to_contain_text("Zed")
    play(ada, ben, STARTER_WINS[:2])
    other_tab.goto(f"{site.url}/me/")
    other_tab.get_by_role("region", name="People on this device").get_by_role("link", name="Forget").click()
    other_tab.get_by_role("button", name="Forget").click()
    ada.reads("You are watching")


def test_back_from_a_seat_that_was_taken_by_a_pasted_link(ada, ben, cleo):
    ben.join(ada.start())
    ada.pick("Continue on another device")
    link = ada.page.locator("dialog .shared-link").get_attribute("href")
    ada.press("Back to the match")
    ada.pick("Continue on another device")
    cleo.visit().fill("Have a code?", link)
    cleo.press("Go")
    cleo.press("Continue here")
    cleo.reads("Your turn")
    cleo.page.go_back()
    cleo.reads("Your turn")


def test_open_games_leave_out_the_blocked_as_they_change(ada, ben, cleo):
    ben.join(ada.start())
    ada.pick("Block")
    expect(ada.page.get_by_role("heading", name="Block Ben?")).to_be_visible()
    ada.press("Block")
    expect(ada.page.get_by_text("Ben is blocked")).to_be_visible()
    lobby = ada.visit().page.locator("#lobby")
    ben.start(button="Play anyone")
    cleo.start("?size=5", button="Play anyone")
    expect(lobby).to_contain_text("Cleo")
    expect(lobby).not_to_contain_text("Ben")


@pytest.mark.parametrize("locale", ["en", "de"])
def test_the_pages_about_people_pass_axe_and_fit_a_small_phone(person, site, ben, locale):
    reader = person("", site.url, locale=locale, viewport=PHONE, reduced_motion="reduce")
    page = reader.page

    def check():
        results = Axe().run(page)
        assert results.violations_count == 0, f"{reader.path}\n{results.generate_report()}"
        assert page.evaluate(LAYOUT_FAULTS) == [], reader.path

    reader.visit(ben.start().path).page.locator("#id_name").fill("W" * 30)
    with page.expect_navigation():
        reader.click(page.locator("#join"))
    match = reader.path
    reader.visit().page.locator("#id_name").fill("M" * 30)
    page.locator("#id_partner").fill("Dev")
    with page.expect_navigation():
        reader.click(page.locator("[value=screen]"))
    check()
    with page.expect_navigation():
        reader.click(page.locator("[value=new]"))
    header = place(reader.visit().page.get_by_role("banner"))
    ben.move(0, 0)
    expect(page.locator("#to-waiting")).to_be_visible()
    assert place(page.get_by_role("banner")) == header
    other = re.search(r"/people/\d+/", reader.visit("/me/").page.locator("#people").inner_html())[0]
    for path in ("/", "/me/", f"{other}rename/", f"{other}forget/", f"{match}block/", "/accounts/signup/"):
        reader.visit(path)
        check()
