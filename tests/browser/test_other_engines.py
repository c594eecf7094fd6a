"""The main journeys in WebKit and Firefox, with real clicks. The other player sends plain forms."""

import json
import re
from contextlib import suppress

import pytest

from harness.browsers import BetweenPages, Firefox, WebKit
from harness.client import Visitor
from harness.processes import wait_until
from tests.browser.layout import LAYOUT_FAULTS, OUT_OF_VIEW, SCREENS
from tests.browser.person import NO_DOUBLE_TAP
from tests.cast import PASSWORD, STARTER_WINS

ENGINES = [
    pytest.param(WebKit, marks=pytest.mark.needs("WebKitWebDriver", "xvfb-run", "xauth")),
    pytest.param(Firefox, marks=pytest.mark.needs("firefox-esr")),
]
# Where to press something, once it is ready and nothing covers it.
FIND = """() => {
  const target = [...document.querySelectorAll("a, button")].find((each) =>
    (each.ariaLabel ?? each.innerText).trim() === NAME && each.offsetWidth && !each.ariaDisabled);
  target?.scrollIntoView({ block: "nearest" });
  const box = target?.getBoundingClientRect();
  const spot = box && [box.x + box.width / 2, box.y + box.height / 2];
  return document.readyState === "complete" && spot && target.contains(document.elementFromPoint(...spot)) && spot;
}"""


class Player:
    def __init__(self, browser, site):
        self.browser, self.url = browser, site.url

    def wait_for(self, function):
        def is_true():
            with suppress(BetweenPages):  # Then it is not true yet. Any other error fails the test.
                return self.browser.run(function)

        try:
            return wait_until(is_true)
        except TimeoutError:
            pytest.fail(f"Never true: {function}\n{self.browser.run('() => document.body.innerText')}")

    def visit(self, path, **fields):
        self.browser.visit(self.url + path)
        for name, value in fields.items():
            self.browser.run(f"() => document.querySelector('[name={name}]').value = {json.dumps(value)}")

    def press(self, name):
        self.wait_for(NO_DOUBLE_TAP)
        self.browser.click(*self.wait_for(FIND.replace("NAME", json.dumps(name))))

    def move(self, row, column):
        self.reads("Your turn")
        self.press(f"Row {row + 1}, column {column + 1}: empty")
        self.wait_for(f"() => !document.getElementById('cell-{row}-{column}').matches('.free')")

    def reads(self, text):
        self.wait_for(
            f"() => document.readyState == 'complete' && document.body.innerText.includes({json.dumps(text)})"
        )

    def check_layout(self, *, in_view=False):
        for size in SCREENS:
            self.browser.resize(*size)
            faults = self.browser.run(LAYOUT_FAULTS) + (self.browser.run(OUT_OF_VIEW) if in_view else [])
            assert faults == [], size


@pytest.fixture(scope="module", params=ENGINES)
def ada(request, site, tmp_path_factory):
    with request.param(tmp_path_factory.mktemp("browser")) as browser:
        yield Player(browser, site)


def send(visitor, path, **fields):
    tokens = dict(re.findall(r'name="(turn|game|offer)" value="(\d+)"', visitor.request(path).text))
    assert visitor.request(path, tokens | fields, Accept="application/json").status == 200


def test_inviting_a_friend_winning_and_reviewing(ada, site):
    ada.visit("/?seconds=600", name="Ada")
    ada.check_layout()
    ada.press("Play a friend")
    ada.reads("Waiting for your friend")
    ada.check_layout()
    ada.press("Copy link")
    ada.reads("Copied")
    ben, path = Visitor(site.port), ada.browser.run("() => location.pathname")
    ben.join(path, "Ben")
    for index, (row, column) in enumerate(STARTER_WINS):
        if index == 3:
            ada.check_layout(in_view=True)
        if index % 2:
            send(ben, path, cell=f"{row},{column}")
        else:
            ada.move(row, column)
    ada.reads("You won")
    assert (
        ada.browser.run("() => getComputedStyle(document.querySelector('#status em')).textDecorationLine")
        == "underline"
    )
    assert ada.browser.run("() => document.querySelector('.seat .mark').getBoundingClientRect().width") < 30
    ada.check_layout(in_view=True)
    ada.press("Review game")
    ada.reads("Move 2 lost the game")
    ada.check_layout(in_view=True)


def test_joining_a_large_board_answering_an_offer_and_resigning(ada, site):
    ben = Visitor(site.port)
    path = ben.start_match(name="Benedict Montgomery-Smythe", size=15, win=5)
    ada.visit(path, name="Ada")
    ada.check_layout()
    ada.press("Join game")
    ada.reads("Smythe's turn")
    send(ben, path, cell="7,7")
    ada.move(14, 14)
    send(ben, path, action="tie")
    ada.reads("offers a tie")
    ada.check_layout(in_view=True)
    ada.press("Decline")
    ada.reads("declined")
    ada.press("Resign")
    ada.wait_for("() => document.querySelector('dialog:modal') !== null")
    ada.check_layout()
    ada.press("Yes, resign")
    ada.reads("You lost")


def test_playing_the_computer_and_signing_up(ada):
    ada.visit("/?level=easy")
    ada.press("Play the computer")
    ada.move(1, 1)
    ada.reads("Your turn")
    ada.visit("/accounts/signup/", username=type(ada.browser).__name__, password1=PASSWORD, password2=PASSWORD)
    ada.check_layout()
    ada.press("Sign up")
    ada.reads("Your games")
    for path in ("/me/", "/scores/", "/accounts/"):
        ada.visit(path)
        ada.check_layout()
