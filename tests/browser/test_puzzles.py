import re
from datetime import UTC, datetime, timedelta

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from games.puzzles.problem import Line
from tests.browser.layout import LAYOUT_FAULTS, OUT_OF_VIEW, place
from tests.browser.test_tournaments import host_one, play_out
from tests.puzzles.pages import DAILY, a_puzzle, path_of, solution, wrong_moves

PHONE = {"viewport": {"width": 360, "height": 540}, "has_touch": True, "reduced_motion": "reduce"}
PUZZLE = a_puzzle()
RIGHT = solution(PUZZLE)
WRONG = next(cell for cell in wrong_moves(PUZZLE) if not Line(PUZZLE, PUZZLE.start).after(cell).position.is_over)


def begin(person, path, button="Hint"):
    """A first press makes a guest, and so brings a new page."""
    person.visit(path)
    with person.page.expect_navigation():
        person.press(button)
    return person


def test_a_puzzle_by_keys_with_a_second_tab_a_lost_answer_and_a_line_to_share(person, site):
    ada = begin(person("Ada", site.url, permissions=["clipboard-read"]), path_of(PUZZLE))
    expect(ada.status).to_be_focused()
    hint = place(ada.button("Hint"))
    other_tab = ada.context.new_page()
    other_tab.goto(ada.page.url)
    ada.cell(*WRONG).press("Enter")
    ada.reads("O gets away")
    expect(ada.cell(*WRONG, "X")).to_be_focused()
    assert place(ada.button("Hint"))["x"] == hint["x"]
    ada.button("Try again").press("Enter")
    ada.sees_mark(*WRONG, "empty")

    other_tab.locator("#cell-{}-{}".format(*WRONG)).click()
    expect(other_tab.get_by_role("alert")).to_contain_text("This board had changed")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    ada.page.route(ada.page.url, lose_the_answer, times=1)
    ada.cell(*RIGHT[0]).press("Enter")
    ada.reads("Right. 2 moves left")
    expect(ada.alert).to_be_empty()
    ada.cell(*RIGHT[1]).press("Enter")
    ada.reads("Right. 1 move left")
    ada.cell(*RIGHT[2]).dblclick()
    ada.reads("Solved 2 tries · with a hint")
    expect(ada.alert).to_be_empty()
    other_tab.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")
    expect(other_tab.get_by_role("status")).to_contain_text("Solved")
    ada.press("Share")
    expect(ada.button("Copied")).to_be_visible()
    assert ada.page.evaluate("() => navigator.clipboard.readText()").endswith(f"2 tries · with a hint {ada.page.url}")


def test_a_newcomers_double_tap_counts_once_though_it_brings_a_new_page(person, site):
    ada = person("Ada", site.url).visit(path_of(PUZZLE))
    ada.page.clock.install()
    ada.page.clock.pause_at(datetime.now(UTC) + timedelta(seconds=1))
    with ada.page.expect_navigation():
        ada.cell(*WRONG).click()
    ada.cell(*WRONG).click(force=True)
    ada.button("Hint").press("Enter")  # It would be dropped, or come second, if that tap had been sent.
    ada.reads("Hint")
    assert ada.page.locator("[name=turn]").input_value() == "2"


def test_ultimate_on_a_short_phone_takes_two_taps_and_nothing_moves(person, site):
    puzzle = a_puzzle("ultimate", 9, 2)
    ada = begin(person("Ada", site.url, color_scheme="dark", **PHONE), path_of(puzzle))
    board = place(ada.page.locator(".board"))
    for cell in solution(puzzle):
        ada.wait_out_double_tap(is_cell=True)
        ada.cell(*cell).tap()
        expect(ada.page.get_by_text("Tap again to play there")).to_be_in_viewport(ratio=1)
        ada.cell(*cell).tap()
        ada.sees_mark(*cell, "X")
    ada.reads("Solved")
    assert place(ada.page.locator(".board")) == board
    expect(ada.page.get_by_role("link", name="Next puzzle")).to_be_in_viewport(ratio=1)
    assert ada.page.evaluate(OUT_OF_VIEW) == ada.page.evaluate(LAYOUT_FAULTS) == []
    ada.click(ada.page.get_by_text("Choose boards").first)
    assert (results := Axe().run(ada.page)).violations_count == 0, results.generate_report()


@pytest.mark.parametrize(("zone", "hours"), [("Pacific/Kiritimati", 14), ("Etc/GMT+12", -12)])
def test_the_daily_puzzle_and_its_card_are_those_of_the_readers_own_date(person, site, zone, hours):
    """At any moment, at least one of these two has another date than the server."""
    now = datetime.now(UTC) + timedelta(hours=hours)
    own_date = re.compile(f"{now:%F}|{now + timedelta(minutes=2):%F}")  # Their midnight may come meanwhile.
    for path, element in (("/", "#daily"), (DAILY, "#puzzle")):
        reader = person("", site.url, timezone_id=zone).visit(path)
        expect(reader.page.locator(element)).to_have_attribute("data-day", own_date)


def test_a_lesson_without_javascript(person, site):
    child = person("", site.url, java_script_enabled=False, reduced_motion="reduce", viewport=PHONE["viewport"])
    child.visit("/learn/").page.get_by_role("link", name="Start", exact=True).click()
    child.cell(0, 2).click()
    child.reads("Well done")
    child.page.get_by_role("link", name="Next").click()
    expect(child.page.get_by_text("Position 2 of 3")).to_be_visible()


def test_a_round_takes_a_pupil_from_a_puzzle_to_their_game_and_one_with_a_bye_hears_of_the_end(ada, ben, cleo):
    host_one(ada, "?format=swiss&games=1&rounds=1", [cleo, ada, ben])  # The fixed lots give Cleo the bye.
    for pupil in (ben, cleo):
        pupil.follow("Solve puzzles while you wait")
        expect(pupil.page.get_by_text("This page takes you to your next game.")).to_be_visible()
    ben.click(ben.page.get_by_text("Not Ben?"))
    ben.fill("Your name", "Even while typing")
    ada.press("Start")
    play_out(ben, ada)
    cleo.follow("It is over. See the results")
    expect(cleo.page.locator(".podium")).to_be_visible()
