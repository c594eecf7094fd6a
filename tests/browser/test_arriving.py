"""Nobody loses a game that they never saw."""

import re

import pytest
from playwright.sync_api import expect

from harness.processes import wait_until
from tests.browser.person import play
from tests.browser.test_tournaments import host_one
from tests.cast import STARTER_WINS

HIDE = """(isHidden) => {
  Object.defineProperty(document, "hidden", { value: isHidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def is_timed(site, person):
    code = person.path.split("/")[2]
    timed = f"SELECT 1 FROM games_game JOIN games_match m ON m.id = match_id WHERE code = '{code}' AND deadline"
    return bool(site.query(timed))


def ask_for_game_2(ada, ben):
    """Ben, who starts it, asks first."""
    play(ada.start("?seconds=60"), ben.join(ada), STARTER_WINS)
    ben.press("Next game")
    ada.reads("Ben is ready for the next game.")


@pytest.mark.parametrize("way", ["socket", "polling", "no script"])
def test_the_clock_waits_for_someone_who_went_to_the_review(person, site, ada, way):
    ben = person("Ben", site.url, java_script_enabled=way != "no script")
    if way == "polling":
        ben.page.route_web_socket("**/ws/**", lambda socket: socket.close())
    ask_for_game_2(ada, ben)
    ben.follow("Review game")
    ada.press("Next game")
    ada.reads("The clock starts when Ben has seen the board.")
    if way == "no script":
        ben.page.reload()
    expect(ben.alert).to_contain_text("Your game against Ada has begun")
    assert not is_timed(site, ada)
    ben.follow("Go to your game")
    for each in (ada, ben):
        expect(each.page.get_by_role("timer")).to_have_text(re.compile(r"1:00|0:5\d"))


def test_neither_a_hidden_tab_nor_a_page_without_its_script_starts_the_clock(site, ada, ben):
    ask_for_game_2(ada, ben)
    ben.page.evaluate(HIDE, True)
    ada.press("Next game")
    ben.reads("Your turn")
    broken = ben.context.new_page()
    broken.route("**/match.js", lambda route: route.abort())
    broken.goto(ben.page.url)
    broken.wait_for_event("framenavigated")  # It has had the time to notice, and to load again.
    assert not is_timed(site, ada)
    ben.page.evaluate(HIDE, False)
    expect(ada.page.get_by_role("timer")).not_to_be_empty()


@pytest.mark.parametrize("at_home", [False, True])
def test_next_game_can_be_withdrawn(ada, ben, at_home):
    ask_for_game_2(ada, ben)
    if at_home:
        ben.visit()
    ben.press("Withdraw offer")
    expect(ada.status).not_to_contain_text("Ben is ready")
    ada.press("Next game")
    ada.reads("Waiting for Ben to answer.")


def test_the_home_page_and_the_projector_take_a_player_to_their_game(ada, ben, cleo):
    path = host_one(cleo, "?format=swiss", [ada, ben])
    ada.visit()
    ben.visit(f"{path}screen/")
    cleo.press("Start")
    for each in (ada, ben):
        each.page.wait_for_url("**/m/*/")
    ben.reads("Your turn")
    ada.reads("If they do not move in time, you win.")
    ada.page.go_back()
    expect(ada.page.locator("#your-games")).to_contain_text("their turn")
    expect(ada.page.get_by_role("link", name="Go to your game")).to_have_count(0)


def test_a_host_who_is_typing_is_offered_their_game(ada, ben):
    path = host_one(ada, "?format=swiss", [ada, ben])
    ada.page.clock.install()
    ada.visit(f"{path}host/").page.locator("details", has_text="Ben").first.evaluate("(each) => (each.open = true)")
    field = ada.page.locator("input[name=name]:visible").first
    field.fill("Benja")
    token = ada.page.locator("[name=csrfmiddlewaretoken]").first.input_value()
    ada.context.request.post(ada.page.url, form={"action": "start", "csrfmiddlewaretoken": token})
    expect(ada.alert).to_contain_text("Your game against Ben has begun")
    ada.page.clock.run_for(3000)
    expect(ada.alert).to_contain_text(re.compile(r"0:[12]\d"))
    expect(field).to_have_value("Benja")
    ada.follow("Go to your game")
    ada.page.wait_for_url("**/m/*/")


def test_someone_absent_is_told_on_any_page_and_is_back_in_one_press_or_by_going_back(site, ada, ben, cleo):
    path = host_one(cleo, "?format=swiss&rounds=2", [ada, ben])
    cleo.press("Start")
    ada.page.wait_for_url("**/m/*/")
    ada.reads("If they do not move in time")
    hers = "id = (SELECT max(id) - 1 FROM tournaments_entry)"

    def is_absent():
        return site.query(f"SELECT attendance FROM tournaments_entry WHERE {hers}") == [("absent",)]

    ada.visit("/scores/")
    site.query(f"UPDATE tournaments_entry SET attendance = 'absent' WHERE {hers}")
    expect(ada.page.get_by_text("You are marked absent in Class cup")).to_be_visible()
    ada.press("I am back")
    ada.reads("You are back in")
    assert (ada.path, is_absent()) == ("/scores/", False)

    site.query(f"UPDATE tournaments_entry SET attendance = 'absent' WHERE {hers}")
    site.query("UPDATE tournaments_pairing SET is_over = true")
    site.query("UPDATE tournaments_tournament SET is_paused = true")
    ada.visit(f"{path}?auto=absent")
    assert is_absent()
    ada.visit("/about/").page.go_back()
    wait_until(lambda: not is_absent())


def test_two_who_missed_each_other_meet_once_both_are_there(site, ada, ben):
    waiting = ada.start_by_hand("?size=4", "Play anyone").path
    ada.visit("/about/")
    ben.visit()
    expect(ben.page.get_by_role("heading", name="Open games")).to_have_count(0)
    ben.start("?size=4", "Play anyone").reads("Waiting for an opponent")
    ada.visit(waiting).reads("Your turn")
    ben.page.wait_for_url(f"**{waiting}")
    play(ada, ben, STARTER_WINS[:2])


def test_after_15_seconds_alone_the_computer_is_offered_and_the_search_goes_on(ada, ben):
    ada.page.clock.install()
    ada.start("?size=5&win=4", "Play anyone").reads("Waiting for an opponent")
    waiting = ada.path
    expect(ada.button("Play the computer")).to_be_hidden()
    ada.page.clock.fast_forward(15_000)
    ada.press("Play the computer")
    ada.reads("Your turn")
    ada.move(4, 4)
    expect(ada.marks()).to_have_count(2)
    ben.start("?size=5&win=4", "Play anyone").reads("Ada's turn")
    ada.follow("Go to your game")
    assert ada.path == ben.path == waiting
