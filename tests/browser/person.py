import re
from contextlib import contextmanager
from urllib.parse import parse_qsl

from playwright.sync_api import expect

from harness.site import ROOT
from tests.cast import PASSWORD

MODES = {
    "Play a friend": "online",
    "Play anyone": "anyone",
    "Play the computer": "computer",
    "Play on this screen": "screen",
}
DOUBLE_TAP_MS = re.search(r"DOUBLE_TAP_MS = (\d+)", (ROOT / "static/js/taps.js").read_text())[1]
# taps.js ignores a tap that comes soon after another, unless both are on cells. It keeps the last in sessionStorage.
NO_DOUBLE_TAP = f"""(isCell) => {{
  const last = JSON.parse(sessionStorage.lastTap ?? null);
  return !last || (last.isCell && isCell) || Math.abs(Date.now() - last.at) > {DOUBLE_TAP_MS};
}}"""


class Person:
    """Someone at a browser, who finds things by the names that a screen reader would give them."""

    def __init__(self, name, url, context):
        self.name, self.url, self.context = name, url, context
        self.problems = []
        context.set_default_timeout(15_000)
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on(
            "console", lambda line: "Content Security Policy" in line.text and self.problems.append(line.text)
        )
        self.status = self.page.get_by_role("status")
        self.alert = self.page.get_by_role("alert")

    def visit(self, path="/"):
        self.page.goto(self.url + path)
        return self

    @property
    def path(self):
        return self.page.url.removeprefix(self.url)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def wait_out_double_tap(self, *, is_cell=False):
        """Wait until the page would not take another tap for the second half of the last one."""
        self.page.wait_for_function(NO_DOUBLE_TAP, arg=is_cell, polling=50)

    def click(self, target):
        self.wait_out_double_tap()
        target.click()

    def press(self, name):
        self.click(self.button(name))

    def pick(self, name):
        """Press something in a match's menu."""
        self.press("More")
        self.press(name)

    def follow(self, name):
        """A click alone returns before the next page has its styles and scripts."""
        self.click(self.page.get_by_role("link", name=name))
        self.page.wait_for_load_state()

    @contextmanager
    def pressing(self, name):
        """The button is down while the block runs."""
        expect(self.button(name)).to_be_enabled()
        self.wait_out_double_tap()
        self.button(name).hover()
        self.page.mouse.down()
        yield
        self.page.mouse.up()

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def submit(self, path, **fields):
        """Send a form with this browser's cookies, without the cost of drawing it. Return where it leads."""
        self.page.goto("about:blank")  # An open page would reload, as someone else, across the next visit.
        request = self.context.request
        page = request.get(f"{self.url}/accounts/login/").text()
        token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
        answer = request.post(self.url + path, form=fields | {"csrfmiddlewaretoken": token}, max_redirects=0)
        assert answer.status == 302, answer.text()
        return answer.headers["location"]

    def have_account(self, username):
        self.submit("/accounts/signup/", username=username, password1=PASSWORD, password2=PASSWORD)
        return self

    def start(self, query="", button="Play a friend"):
        options = dict(parse_qsl(query.removeprefix("?")))
        return self.visit(self.submit("/", name=self.name, mode=MODES[button], **options))

    def join(self, host):
        return self.visit(self.submit(f"{host.path}join/", name=self.name))

    def start_by_hand(self, query="", button="Play a friend"):
        self.visit(f"/{query}").fill("Your name", self.name)
        self.press(button)
        self.page.wait_for_url("**/m/*/")
        return self

    def join_by_hand(self, host):
        self.visit(host.path).fill("Your name", self.name)
        with self.page.expect_navigation():
            self.press("Join game")
        return self

    def cell(self, row, column, holding="(empty|X|O)"):
        return self.page.get_by_role("button", name=re.compile(f"^Row {row + 1}, column {column + 1}: {holding}$"))

    def move(self, row, column):
        self.wait_out_double_tap(is_cell=True)
        self.cell(row, column, "empty").click()
        self.sees_mark(row, column)

    def sees_mark(self, row, column, mark="[XO]"):
        expect(self.cell(row, column, mark)).to_be_visible()

    def reads(self, text):
        expect(self.status).to_contain_text(text)

    def marks(self):
        return self.page.get_by_role("button", name=re.compile(": [XO]$"))


def play(first, second, cells):
    for index, cell in enumerate(cells):
        mover = second if index % 2 else first
        mover.reads("Your turn")
        mover.move(*cell)
