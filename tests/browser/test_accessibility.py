import re

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.layout import LAYOUT_FAULTS
from tests.browser.person import play
from tests.browser.test_scores import sign_up
from tests.browser.test_tournaments import host_one
from tests.cast import STARTER_WINS

PHONE = {"width": 320, "height": 740}
EVERY_RULE = {"resultTypes": ["violations"]}
RULES_OF_COLOUR = EVERY_RULE | {"runOnly": ["color-contrast", "link-in-text-block"]}
RECORD_ANNOUNCEMENTS = """() => {
  window.heard = [];
  for (const region of document.querySelectorAll("#status, #announcer")) {
    const listen = () => heard.push(region.textContent.trim());
    new MutationObserver(listen).observe(region, { childList: true, subtree: true, characterData: true });
  }
}"""


def test_a_game_by_keyboard_alone_announces_each_move_once(ada, ben):
    ben.join(ada.start())
    ada.reads("Your turn")
    keys = ada.page.keyboard
    ada.page.evaluate(RECORD_ANNOUNCEMENTS)
    ada.page.get_by_role("link", name="Sign in").focus()
    keys.press("Tab")
    expect(ada.cell(0, 0)).to_be_focused()
    for column in range(3):
        ada.reads("Your turn")
        keys.press("Enter" if column else "Space")
        ada.sees_mark(0, column, "X")
        if column < 2:
            play(ben, ada, [(1, column)])
            ada.sees_mark(1, column, "O")
            expect(ada.cell(0, column)).to_be_focused()
            keys.press("ArrowRight")
    ada.reads("Ada wins")
    heard = ada.page.evaluate("() => heard")
    assert [line for line in heard if "played row" in line] == [
        f"{'Ben' if row else 'Ada'} played row {row + 1}, column {column + 1}." for row, column in STARTER_WINS
    ]
    assert sum(line.startswith("Ada wins") for line in heard) == 1

    keys.press("Tab")
    keys.press("Enter")
    ada.reads("Waiting for Ben")
    expect(ada.button("Next game")).to_be_focused()
    ben.press("Next game")
    expect(ada.status).to_be_focused()


def test_every_page_passes_axe_in_light_and_dark_and_fits_a_phone(person, site):
    look = {"viewport": PHONE, "reduced_motion": "reduce"}
    ada, ben = person("W" * 30, site.url, **look), person("Ben", site.url, **look)

    def check(each):
        for scheme, options in (("dark", RULES_OF_COLOUR), ("light", EVERY_RULE)):
            each.page.emulate_media(color_scheme=scheme)
            results = Axe().run(each.page, options=options)
            assert results.violations_count == 0, f"{each.path} in {scheme}\n{results.generate_report()}"
        assert each.page.evaluate(LAYOUT_FAULTS) == [], each.path
        each.page.evaluate("() => (document.documentElement.style.fontSize = '200%')")
        assert each.page.evaluate(LAYOUT_FAULTS) == [], f"{each.path} with large text"
        each.page.evaluate("() => (document.documentElement.style.fontSize = '')")

    for path in ("/", "/?size=50", "/go/?code=x", "/nowhere/", "/accounts/login/", "/accounts/signup/"):
        check(ben.visit(path))
    check(ada.start("?size=19&win=3&seconds=600"))
    check(ben.visit(ada.path))
    sign_up(ben.join(ada), "ben")
    play(ada, ben, STARTER_WINS[:4])
    ada.press("Resign")
    check(ada)
    ada.press("Keep playing")
    ada.move(*STARTER_WINS[4])
    match = ada.path
    ada.pick("Continue on another device")
    link = ada.page.locator("dialog .shared-link")
    expect(link).to_be_visible()
    check(ada)
    ada.click(link)
    ada.page.wait_for_load_state()
    check(ada)
    sign_up(ada, "M" + "W" * 29)
    for path in (
        match,
        f"{match}games/1/",
        "/",
        "/me/",
        "/scores/",
        "/accounts/",
        "/accounts/password/",
        "/accounts/delete/",
        "/privacy/",
        "/tournaments/new/",
    ):
        check(ben.visit(path))
    for format in ("swiss", "knockout"):
        path = host_one(ben, f"?format={format}&pace=league", [ada, ben])
        ben.press("Start")
        expect(ben.page.locator(".pairing")).to_be_visible()
        check(ben)
        check(ben.visit(f"{path}host/"))
    ben.visit().press("Play the computer")
    ben.click(ben.cell(1, 1))
    check(ben)


def test_a_sound_tells_of_a_move_unless_muted(ada):
    ada.page.add_init_script(
        "window.tones = 0; OscillatorNode.prototype.start = () => tones++; OscillatorNode.prototype.stop = () => {}"
    )
    ada.start(button="Play on this screen").move(0, 0)
    assert ada.page.evaluate("() => tones") == 1
    ada.pick("Mute")
    ada.page.reload()
    ada.press("More")
    expect(ada.button(re.compile("Mute"))).to_have_attribute("aria-pressed", "true")
    ada.press("Close")
    ada.move(1, 1)
    assert ada.page.evaluate("() => tones") == 0
