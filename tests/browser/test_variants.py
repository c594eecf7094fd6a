import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.layout import LAYOUT_FAULTS, OUT_OF_VIEW
from tests.browser.person import play
from tests.cast import TIE
from tests.rules.test_variants import ROUND_AND_ROUND


def test_ultimate_shows_where_a_move_leads_by_touch_mouse_and_keyboard(person, site, ben):
    ada = person("Ada", site.url, viewport={"width": 360, "height": 540}, has_touch=True, is_mobile=True).visit()
    ada.page.get_by_label("Ultimate").check()
    ada.press("Play a friend")
    ada.reads("Waiting")
    ben.join(ada)
    ada.reads("Your turn")
    ada.cell(3, 6).tap()
    expect(ada.page.locator("#notice")).to_contain_text("to the top left board. Tap again")
    expect(ada.page.locator(".lead:not([hidden])")).to_have_attribute("data-letter", "0")
    ada.cell(3, 6).tap()
    ben.reads("Your turn The top left board is next.")
    ben.cell(1, 1).hover()
    expect(ben.page.locator("#notice")).to_contain_text("to the centre board")
    ben.cell(8, 8).click()
    expect(ben.alert).to_contain_text("cannot play in that small board")
    ben.cell(1, 1).focus()
    ben.page.keyboard.press("ArrowRight")
    expect(ben.page.locator("#notice")).to_contain_text("to the middle right board")
    ben.page.keyboard.press("Enter")
    ada.reads("The middle right board is next.")
    assert ada.page.evaluate(OUT_OF_VIEW) + ada.page.evaluate(LAYOUT_FAULTS) == []
    assert Axe().run(ada.page).violations_count == 0


def test_after_two_ties_both_move_on_to_vanishing_with_their_watcher(ada, ben, cleo):
    play(ada, ben.join(ada.start()), TIE)
    cleo.visit(ada.path)
    ada.press("Next game")
    ben.press("Next game")
    play(ben, ada, TIE)
    ada.press("Tied again? Try Ultimate")
    ada.click(ada.page.get_by_role("button", name="Vanishing"))
    ben.reads("Ada proposes Vanishing")
    ben.press("Accept")
    expect(cleo.page.get_by_role("paragraph").filter(has_text="your oldest vanishes")).to_be_visible()
    play(ada, ben, ROUND_AND_ROUND)
    cleo.sees_mark(0, 0, "empty")
    cleo.reads("Row 1, column 2 vanishes next.")
    expect(cleo.page.locator("#overlay .going")).to_have_count(1)


@pytest.mark.parametrize("variant", ["ultimate", "vanishing", "misere"])
def test_the_computer_plays_it_and_gives_hints(ada, variant):
    ada.start_by_hand(f"?variant={variant}&first=opponent&level=best", "Play the computer").reads("Your turn")
    ada.press("Hint")
    ada.click(ada.page.locator("[data-hint]"))
    expect(ada.marks()).to_have_count(3)


def test_without_javascript_ultimate_still_shows_where_a_move_leads(person, site):
    ada = person("Ada", site.url, java_script_enabled=False).start("?variant=ultimate", "Play on this screen")
    ada.cell(3, 7).hover()
    expect(ada.page.locator(".lead:visible")).to_have_attribute("data-letter", "1")
