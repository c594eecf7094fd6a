"""What a short phone has in view, how endings differ, and the pages that lead from one game to the next."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.layout import LAYOUT_FAULTS
from tests.browser.person import play
from tests.browser.test_accidents import tap_twice
from tests.cast import STARTER_WINS, TIE

SHORT_PHONE = {"viewport": {"width": 360, "height": 540}, "has_touch": True, "is_mobile": True}
NEWEST_GAME = "(SELECT MAX(id) FROM games_game)"
RECORD_TONES = """
  window.tones = [];
  OscillatorNode.prototype.start = function () { tones.push(this.frequency.value); };
  OscillatorNode.prototype.stop = () => {};
"""
LOOK = """() => {
  const words = getComputedStyle(document.querySelector("#status em") ?? document.querySelector("#status strong"));
  return [words.color, words.textDecoration].join();
}"""


def in_view(*locators):
    for locator in locators:
        locator.page.evaluate("() => scrollTo(0, 0)")
        expect(locator).to_be_in_viewport(ratio=0.99)


def test_a_short_phone_has_all_that_matters_in_view(person, site, ada):
    ben = person("Ben", site.url, **SHORT_PHONE).visit()
    page = ben.page
    in_view(page.get_by_label("Your name"), page.get_by_label("Have a code?"), ben.button("Play on this screen"))
    ada.start("?variant=ultimate&seconds=600&first=opponent")
    expect(ada.page.get_by_role("grid")).to_be_hidden()
    ben.fill("Your name", "Ben")
    ben.fill("Have a code?", ada.path)
    ben.press("Go")
    expect(page.get_by_label("Your name")).to_have_value("Ben")
    in_view(page.locator("#welcome .picture"), page.locator("#invitation summary"), ben.button("Join game"))
    with page.expect_navigation():
        ben.press("Join game")

    in_view(page.get_by_role("paragraph").filter(has_text="Ultimate. Win three small boards in a row."))
    assert page.locator("main :is(a, button):visible:not([name=cell])").all_inner_texts() == [
        *("Take back", "Offer a tie", "Leave", "More")
    ]
    ben.cell(3, 6).tap()
    in_view(page.get_by_text("Tap again"))
    ben.cell(3, 6).tap()
    play(ada, ben, [(1, 1)])
    site.kill()
    in_view(page.get_by_text("Reconnecting…"))
    site.start()
    for each in (ada, ben):
        expect(each.page.get_by_text("Reconnecting…")).to_be_hidden()
    ada.press("Offer a tie")
    in_view(ben.button("Accept"), ben.button("Resign"), page.get_by_role("grid"))
    clock, own_seat = (page.locator(each).bounding_box() for each in ("#clock", "#seat-O"))
    assert clock["x"] >= own_seat["x"]
    ben.press("Accept")
    expect(ada.page.locator("#match")).to_have_attribute("data-outcome", "tied")  # An ending would close her menu.
    ada.pick("Play something else")
    ada.click(ada.page.get_by_role("button", name="Vanishing"))
    in_view(page.get_by_text("your oldest vanishes"), ben.button("Accept"), page.get_by_text("agreed to it"))
    assert page.evaluate(LAYOUT_FAULTS) == []


@pytest.mark.parametrize("has_script", [True, False])
@pytest.mark.parametrize("seconds", [3000, 86_400])
def test_a_clock_fits_its_tab(person, site, ada, ben, seconds, has_script):
    ben.join(ada.start(f"?seconds={seconds}"))
    play(ada, ben, TIE[:2])
    watcher = person("", site.url, java_script_enabled=has_script, **SHORT_PHONE).visit(ada.path)
    expect(clock := watcher.page.get_by_role("timer")).to_have_text(re.compile(r"\d\d"))
    assert clock.evaluate("(tab) => [tab.offsetHeight < 30, tab.scrollWidth <= tab.clientWidth]") == [True, True]


@pytest.mark.parametrize("locale", ["de", "ar"])
def test_the_welcome_fits_a_phone_on_its_side(person, site, ada, locale):
    ben = person("Ben", site.url, locale=locale, viewport={"width": 844, "height": 340}).visit(ada.start().path)
    assert ben.page.evaluate(LAYOUT_FAULTS) == []


def test_a_win_a_loss_and_a_tie_look_and_sound_different(person, site, ada):
    ben = person("Ben", site.url, reduced_motion="reduce")
    for each in (ada, ben):
        each.page.add_init_script(RECORD_TONES)
    ben.join_by_hand(ada.start_by_hand())  # A page may make sounds only after a press.

    def ending(each, said):
        each.reads(said)
        return each.page.evaluate(LOOK), each.page.evaluate(
            "() => tones.splice(0).filter((tone) => tone != 440).join()"
        )

    ada.reads("Your turn")
    ada.page.evaluate("() => (tones = [])")
    play(ada, ben, STARTER_WINS)
    endings = [ending(ada, "You won"), ending(ben, "You lost")]
    expect(ada.page.locator("#confetti")).to_have_css("animation-name", "burst")
    ben.click(ben.cell(2, 2))
    expect(ben.alert).to_have_text("This game is over.")
    ben.page.get_by_role("link", name="Move 2 decided it").click(trial=True)
    for each in (ada, ben):
        each.press("Next game")
    expect(ben.page.locator("#finding")).to_be_empty()
    play(ben, ada, TIE)
    endings.append(ending(ben, "It's a tie"))
    assert ben.page.evaluate("() => document.getAnimations().length") == 0
    looks, tunes = zip(*endings, strict=True)
    assert (len(set(looks)), len({*tunes, ""})) == (3, 4)


def test_a_double_tap_sends_one_reaction_and_mutes_once(ada, ben):
    ben.join(ada.start())
    sent = []
    ben.page.on("request", lambda request: request.url.endswith("/react/") and sent.append(request))
    ben.press("More")
    tap_twice(ben, "Mute")
    expect(ben.button("Mute")).to_have_attribute("aria-pressed", "true")
    tap_twice(ben, "👋 Hello")
    expect(ada.page.locator("#reaction-O")).to_have_text("👋")
    assert (len(sent), ben.alert.inner_text()) == (1, "")


def test_homes_board_follows_the_choice_and_a_press_on_it_begins_the_climb(site, ada):
    ada.visit().page.get_by_label("5×5").check()
    ada.page.get_by_label("Easy").check()
    ada.click(ada.cell(4, 4))
    ada.page.wait_for_url("**/m/*/")
    ada.sees_mark(4, 4, "X")
    expect(ada.marks()).to_have_count(2)
    site.query(f"UPDATE games_game SET winner = 'X', ending = 'resignation', version = 99 WHERE id = {NEWEST_GAME}")
    ada.reads("You beat Easy!")
    ada.press("Play Medium")
    expect(ada.page.locator("#seat-O")).to_contain_text("Medium")
    ada.visit()
    expect(ada.page.get_by_role("radio", name="Medium")).to_be_checked()
    expect(beaten := ada.page.get_by_role("radio", name="Easy beaten")).to_have_count(1)
    ada.page.get_by_label("Misère").check()
    expect(beaten).to_have_count(0)


def test_a_name_typed_at_home_survives_pressing_join(ada, ben):
    ada.start("?size=6", "Play anyone")
    ben.visit().fill("Your name", "Benedict")
    ben.follow("Join")
    expect(ben.page.get_by_label("Your name")).to_have_value("Benedict")


@pytest.mark.parametrize("has_script", [True, False])
def test_exploring_a_replay(person, site, ada, has_script):
    ada.start(button="Play on this screen")
    for cell in STARTER_WINS:
        ada.move(*cell)
    expect(ada.page.get_by_role("link", name="Move 2 decided it")).to_be_visible()
    reader = person("", site.url, java_script_enabled=has_script).visit(f"{ada.path}games/1/")
    reader.reads("Move 2 of 5")
    reader.press("Previous")
    reader.move(2, 2)
    reader.move(2, 0)
    assert reader.path.endswith("?move=1&try=ccca")
    reader.press("Show best moves")
    expect(reader.page.get_by_role("img", name="Row 2, column 1: Loss in 2")).to_be_visible()
    reader.follow("Undo")
    expect(reader.page.get_by_role("img", name="Row 3, column 1: Win in 3")).to_be_visible()
    reader.page.go_back()
    reader.sees_mark(2, 0, "X")
    reader.follow("Back to the game")
    reader.reads("Move 1 of 5")
    reader.press("Next")
    expect(reader.page.get_by_role("img", name="Row 2, column 2: Win in 3")).to_be_visible()
    expect(reader.marks()).to_have_count(2)
