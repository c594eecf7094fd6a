"""What a host and a room see of a tournament."""

import pytest
from playwright.sync_api import expect

from harness.client import Visitor
from harness.processes import wait_until
from tests.browser.layout import AS_DRAWN

LONG_NAMES = [
    *("Maximilian Featherstonehaugh", "María José Fernández-Gutiérrez", "Oluwaseun Adebayo-Williams", "Jo"),
    *("Sivaramakrishnan Venkataraman", "Anastasia Papadopoulou", "Mohammed Abdulrahman", "Christopher Wood"),
    *("Wilhelmina", "Aleksandra Wiśniewska", "Nguyễn Thị Minh Khai", "Bartholomew", "Emma Watson"),
]
# The names that have a word on two lines, or that reach out of the screen or of the box that they are in.
NAMES_HARMED = """() => [...document.querySelectorAll("#screen bdi")].filter((name) => {
  const [text, range] = [name.firstChild, document.createRange()];
  const room = name.closest("li, th, td, figure, footer, header, .way-in").getBoundingClientRect();
  return [...(text?.data ?? "").matchAll(/[^\\s-]+/g)].some((word) => {
    range.setStart(text, word.index);
    range.setEnd(text, word.index + word[0].length);
    const box = range.getBoundingClientRect();
    const hasRoom = box.left >= room.left - 1 && box.right <= room.right + 1;
    const isInView = hasRoom && box.top >= 0 && box.bottom <= innerHeight;
    return new Set([...range.getClientRects()].map((line) => line.top)).size > 1 || !isInView;
  });
}).map((name) => name.textContent)"""


class Cup:
    def __init__(self, site, names, /, **options):
        self.site, self.host = site, Visitor(site.port)
        self.path = self.host.request("/tournaments/new/", {"seconds": 300, **options}).headers["Location"]
        for name in names:
            Visitor(site.port).request(self.path, {"name": name})

    def manage(self, action, **fields):
        self.host.request(f"{self.path}host/", {"action": action, **fields})

    def open_pairings(self):
        ours = f"tournament_id = (SELECT id FROM tournaments_tournament WHERE code = '{self.path.split('/')[2]}')"
        return wait_until(lambda: self.site.query(f"SELECT id FROM tournaments_pairing WHERE NOT is_over AND {ours}"))

    def rule_round(self, outcome):
        for (pairing,) in self.open_pairings():
            self.manage("result", id=pairing, outcome=outcome)


@pytest.mark.parametrize(("format", "names", "rounds"), [("swiss", LONG_NAMES, 1), ("knockout", LONG_NAMES[:7], 3)])
def test_the_projector_breaks_and_cuts_no_name(site, person, format, names, rounds):
    cup, room = Cup(site, names, format=format, rounds=1), person("", site.url, reduced_motion="reduce")

    def harmed(part):
        expect(room.visit(f"{cup.path}screen/").page.locator(part).first).to_be_visible()
        return room.page.evaluate(NAMES_HARMED)

    assert harmed(".arrivals") == []
    cup.manage("start")
    for _round in range(rounds):
        cup.open_pairings()
        assert harmed(".boards") == []
        cup.rule_round("X")
    assert harmed(".podium") == []


def test_one_and_a_half_reads_so_in_arabic(site, person):
    cup = Cup(site, ["A", "B", "C", "D"], rounds=2)
    cup.manage("start")
    for outcome in ("X", "level"):
        cup.rule_round(outcome)
    reader = person("", site.url, locale="ar")
    for under in ("", "screen/", "host/"):
        if under == "host/":
            reader.page.goto("about:blank")
            reader.context.add_cookies([{"name": k, "value": v, "url": site.url} for k, v in cup.host.cookies.items()])
        figures = reader.visit(cup.path + under).page.locator("td, summary, .step").get_by_text("1½").all()
        assert {figure.evaluate(AS_DRAWN) for figure in figures} == {"1½"}


def test_manage_follows_the_event_and_keeps_what_is_being_typed(site, ada):
    ada.visit("/tournaments/new/").press("Create tournament")
    ada.page.wait_for_url("**/t/*/")
    path = ada.path
    ada.follow("Manage")
    Visitor(site.port).request(path, {"name": "Ben"})
    ada.click(ada.page.locator("summary", has_text="Ben"))
    ada.fill("Name in this tournament", "Benedict")
    Visitor(site.port).request(path, {"name": "Cleo"})
    expect(ada.page.locator("#players")).to_contain_text("Cleo")
    expect(ada.page.get_by_role("textbox", name="Name in this tournament")).to_have_value("Benedict")
    ada.press("Start")
    expect(ada.page.locator("#results")).to_contain_text("Give a walkover")
