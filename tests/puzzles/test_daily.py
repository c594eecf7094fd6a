import re
from datetime import date, timedelta

import pytest

from games.puzzles import daily
from games.puzzles.models import Attempt
from games.puzzles.zones import ZONE_COOKIE
from tests.puzzles.pages import DAILY, press, send, solution, status, wrong_moves
from tests.web.pages import buttons_in, text_of, words

MONDAY = date(2027, 1, 4)
TOKYO = "540"
LOS_ANGELES = "-480"


def day(number):
    return MONDAY + timedelta(days=number)


def solve(client, number):
    return status(press(client, DAILY, *solution(daily.puzzle_of(day(number)))))


def card(client):
    return words(re.search(r'<section id="daily".*?</ul>', client.get("/").text, re.DOTALL)[0])


def test_no_puzzle_comes_twice_in_any_year_and_each_fits_its_weekday_and_a_phone():
    last_seen = {}
    for number in range(-7, 20 * 366):
        puzzle = daily.puzzle_of(day(number))
        assert number - last_seen.get(puzzle.id, -999) > 366
        assert puzzle.grade == (1, 2, 3, 4, 5, 6, 3)[number % 7]
        assert puzzle.start.size <= 9
        last_seen[puzzle.id] = number
    assert (daily.puzzle_of(day(0)).win_in, daily.puzzle_of(day(5)).win_in) == (2, 5)


def test_it_follows_the_readers_own_date(host, friend, at):
    at(0, hour=20)
    host.cookies[ZONE_COOKIE] = TOKYO
    assert host.get(DAILY).context["puzzle"] == daily.puzzle_of(day(1))
    for zone in (LOS_ANGELES, "nonsense", "99999"):
        friend.cookies[ZONE_COOKIE] = zone
        assert friend.get(DAILY).context["puzzle"] == daily.puzzle_of(day(0))
    chosen = friend.get("/puzzles/zone/?minutes=540", follow=True)
    assert chosen.context["puzzle"] == daily.puzzle_of(day(1))
    assert '<option value="540" selected>UTC+9' in chosen.text


def test_a_streak_grows_waits_a_day_and_is_broken_by_a_missed_one(host, at):
    assert solve(host, 0) == "Solved 1 try · 1 day running"
    at(1)
    assert ("Solved" in card(host), "1 day running" in card(host)) == (False, True)
    assert solve(host, 1) == "Solved 1 try · 2 days running"
    assert re.fullmatch(r"Today's puzzle ✓ Solved .* · win in \d · 2 days running", card(host))
    assert "Puzzles solved 2 Days running 2" in words(host.get("/me/", follow=True).text.replace("</d", " </d"))
    at(2)
    press(host, DAILY, "solution")
    at(3)
    assert "running" not in card(host)
    assert solve(host, 3) == "Solved 1 try · 1 day running"


def test_a_traveller_keeps_their_streak_and_no_day_counts_twice(host, at):
    host.cookies[ZONE_COOKIE] = TOKYO
    solve(host, 0)
    at(0, hour=20)
    solve(host, 1)
    host.cookies[ZONE_COOKIE] = LOS_ANGELES
    assert status(host.get(DAILY)) == "Solved 1 try · 2 days running"
    at(1, hour=20)
    press(host, DAILY, "retry")
    assert solve(host, 1) == "Solved 1 try · 2 days running"


def test_a_puzzle_that_is_open_at_midnight_can_be_finished_and_an_older_one_cannot(host, friend, at):
    at(0, hour=23)
    page, forgotten = host.get(DAILY), friend.get(DAILY)
    at(1, hour=0)
    for cell in solution(daily.puzzle_of(day(0))):
        page = send(host, page, cell, follow=True)
    assert (status(page), "January 4" in page.text) == ("Solved 1 try · 1 day running", True)
    assert status(host.get(DAILY)).startswith("Your turn")
    at(2)
    assert send(friend, forgotten, "hint", headers={"Accept": "application/json"}).status_code == 404
    assert "for another day" in text_of(send(friend, forgotten, "hint", follow=True), "alert")


@pytest.mark.parametrize("asked", ["2027-01-05", "2027-01-03", "9999-12-31", "0001-01-01", "soon", ""])
def test_there_is_no_looking_ahead_or_back(host, at, asked):
    assert host.get(f"{DAILY}?day={asked}").url == DAILY


def test_one_that_was_begun_before_midnight_is_offered_until_it_is_finished(host, at):
    first, *rest = solution(daily.puzzle_of(day(0)))
    press(host, DAILY, first)
    at(1)
    assert '<a href="?day=2027-01-04">Finish yesterday' in host.get(DAILY).text
    assert status(press(host, f"{DAILY}?day=2027-01-04", *rest)) == "Solved 1 try · 1 day running"
    assert "yesterday" not in host.get(DAILY).text
    assert host.post(f"{DAILY}?day=2027-01-06", {"action": "hint"}).url == DAILY
    assert Attempt.objects.count() == 1


def test_the_shared_line_gives_nothing_away(host, at):
    puzzle = daily.puzzle_of(day(0))
    page = press(host, DAILY, wrong_moves(puzzle)[0], "retry", *solution(puzzle))
    assert buttons_in(page, "buttons") == ["Try again", "*Share", "More puzzles"]
    assert page.context["shared_line"] == (
        "Tic-tac-toe · Puzzle of 2027-01-04 🟥🟩 2 tries · 1 day running http://testserver/puzzles/daily/"
    )
