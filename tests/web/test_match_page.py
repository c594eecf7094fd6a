"""What the match page says and offers, without JavaScript."""

import re

import pytest

from games.templatetags.times import clock_face, duration
from tests.cast import STARTER_WINS, TIE
from tests.web.pages import join, joined, play, press, seat_link, start, text_of, words


def next_game(path, *players):
    for player in players:
        press(player, path, action="next")


@pytest.mark.parametrize(
    ("how", "told"), [("end", "Ada ended the match."), ("leave", "Ada left the match.")], ids=["end", "leave"]
)
def test_stopping_a_planned_series_never_wins_what_was_open(host, friend, how, told):
    path = joined(host, friend, games=3)
    play(path, host, friend, STARTER_WINS)
    if how == "leave":
        next_game(path, host, friend)
    assert re.search(rf'<dialog id="ask-{how}"[^>]* open', host.get(path, {"ask": how}).text)
    press(host, path, action=how)
    assert {text_of(each.get(path), "status") for each in (host, friend)} == {f"The match is undecided {told}"}


def test_a_series_that_was_already_won_stays_won(host, friend):
    path = joined(host, friend, games=3)
    play(path, host, friend, STARTER_WINS)
    next_game(path, host, friend)
    play(path, friend, host, TIE[:2])
    press(friend, path, action="resign")
    assert text_of(press(friend, path, action="end"), "status").startswith("Ada wins the match Ben ended the match.")


def test_a_phone_that_misses_rematches_keeps_the_seat_until_it_is_taken_back(host, friend, browser):
    path, phone = joined(host, friend), browser()
    assert "Take my seat back" not in host.get(path).text
    phone.post(seat_link(host, path))
    for _ in range(2):
        press(host, path, action="leave")
        press(host, path, action="rematch")
        path = press(friend, path, action="rematch").request["PATH_INFO"]
    assert path in phone.get("/").text
    assert text_of(press(phone, path, cell="0,0"), "status") == "Ben's turn"

    assert ["Take my seat back" in each.get(path).text for each in (host, phone, friend)] == [True, False, False]
    assert "Only the device" in text_of(phone.post(f"{path}device/", {"take_back": ""}, follow=True), "alert")
    unused = seat_link(phone, path)
    host.post(f"{path}device/", {"take_back": ""})
    assert "You are watching" in text_of(phone.get(path), "status")
    assert (path in phone.get("/").text, phone.post(unused).status_code) == (False, 404)


def test_the_page_reloads_only_while_it_waits_for_someone_else(host, friend, browser):
    def reloading():
        return ['http-equiv="refresh"' in each.get(path).text for each in (host, friend, watcher)]

    path, watcher = start(host, games=2), browser()
    assert reloading() == [True, False, False]
    join(friend, path)
    assert reloading() == [False, True, True]
    play(path, host, friend, STARTER_WINS)
    assert reloading() == [False, False, True]
    press(friend, path, action="next")
    assert reloading() == [False, True, True]
    press(host, path, action="end")
    assert reloading() == [False, False, False]


def test_game_1_says_when_its_clock_will_start(host, friend):
    page = host.get(joined(host, friend, seconds=86_400))
    assert text_of(page, "status") == "Your turn The clock starts once both have moved."
    assert "1 day a turn" in page.text


def test_times_read_as_people_say_them():
    assert [duration(seconds) for seconds in (1, 90, 7200)] == ["1 second", "1 minute 30 seconds", "2 hours"]
    assert [clock_face(ms) for ms in (-5, 61_000, 86_399_000)] == ["0:00", "1:01", "23 hr 59 min"]


@pytest.mark.parametrize("ending", [")", ",", ".", ").", "!", "_", "%22", "。", "%E2%80%A6"])
def test_a_link_opens_with_punctuation_on_its_end(host, friend, ending):
    path = start(host)
    for link in (path, path.rstrip("/"), seat_link(host, path)):
        assert friend.get(link + ending, follow=True).status_code == 200


def test_a_hint_is_marked_on_the_board(host):
    path = start(host, mode="computer", size=4, win=3)
    page = host.post(f"{path}hint/")
    (row, column) = re.search(r'value="(\d),(\d)" class="free hint"', page.text).groups()
    assert text_of(page, "notice") == f"Try row {int(row) + 1}, column {int(column) + 1}."


def test_words_fit_the_case(host, friend):
    path = start(host, listed="on")
    host.get(path)
    assert "Press “Join game” first" in text_of(press(friend, path, cell="0,0"), "alert")
    assert [words(each.get("/open/").text).split()[-1] for each in (host, friend)] == ["yours", "Join"]
    press(host, path, action="cancel")
    assert "New match" in friend.get(path).text
    assert friend.get("/me/").url.startswith("/accounts/login/")


def test_an_open_offer_does_not_hide_resign(host, friend):
    path = joined(host, friend)
    play(path, host, friend, TIE[:2])
    press(host, path, action="tie")
    assert re.findall(r'id="do-(\w+)"', friend.get(path).text) == ["accept", "decline", "resign", "more"]


def test_a_form_that_comes_back_keeps_its_board(host):
    shown = {"shown-board": "3,3", "shown-size": "3", "shown-win": "3", "size": "3", "win": "3"}
    form = host.post("/", shown | {"board": "15,5", "games": "many"}).context["form"]
    assert [form[field].value() for field in ("board", "size", "win")] == ["15,5", "15", "5"]


def test_coordinates_and_dates(host):
    assert "coordinates" not in host.get(start(host, size=5)).text
    path = start(host, mode="screen", size=6, win=3)
    play(path, host, host, STARTER_WINS)
    assert all(host.get(page).text.count("<span>6</span>") == 2 for page in (path, f"{path}games/1/"))
    assert "(UTC)</time>" in host.get("/me/", follow=True).text
