"""Trying lines on a replay, its best moves, and the preview of its link. All of it works without JavaScript."""

import html
import re
from io import BytesIO

import pytest
from PIL import Image, ImageColor

from games.models import Game, Match, Player
from games.presenting import preview
from games.refusals import Reason, Refusal
from games.tasks import advice
from tests.cast import IGNORED_THREE, STARTER_WINS, Table
from tests.web.pages import reviewed, text_of, words


@pytest.fixture(autouse=True)
def thinking_here(monkeypatch):
    monkeypatch.setattr(advice, "THINKING_SECONDS", 0.2)
    monkeypatch.setattr(advice, "_answer", lambda question, job: job())


@pytest.fixture
def path(ada, ben, host):
    path = f"{Table(ada, ben).play(*STARTER_WINS).path}games/1/"
    reviewed(host, path)
    return path


def marks_on(page):
    return dict(re.findall(r'value="(\d+,\d+)" class="([XO])', page.text))


def press(client, page, cell):
    form = page.text.partition('id="place"')[2].partition("</span>")[0]
    fields = dict(re.findall(r'name="(\w+)" value="(\w*)"', form))
    return client.get(page.request["PATH_INFO"], fields | {"cell": cell}, follow=True)


def follow(client, page, link):
    address = html.unescape(re.search(f'id="{link}"[^>]* href="(.*?)"', page.text)[1])
    return client.get(address if address.startswith("/") else page.request["PATH_INFO"] + address)


def verdicts_on(page):
    return re.findall(r'role="img"\s+aria-label="Row (\d), column (\d): (.*?)"', page.text)


def test_a_replay_opens_at_the_turning_point_where_the_better_cell_replaces_the_move(host, path):
    page = host.get(path)
    assert text_of(page, "caption").startswith("Move 2 of 5")
    assert re.search(r'class="better"[^>]* data-to="2"/>', page.text)
    assert marks_on(press(host, page, "1,1")) == {"0,0": "X", "1,1": "O"}
    assert marks_on(press(host, page, "2,2")) == {"0,0": "X", "1,0": "O", "2,2": "X"}


def test_a_line_is_played_for_both_sides_held_by_its_address_and_undone(host, browser, path):
    stored = list(Game.objects.values())
    page = host.get(path, {"move": 1})
    for cell in ("2,2", "2,0", "0,2", "1,0"):
        page = press(host, page, cell)
    assert page.redirect_chain == [(f"{path}?move=1&try=cccaacba", 302)]
    shared = browser().get(page.redirect_chain[0][0])
    assert (text_of(shared, "caption"), marks_on(shared)) == ("In this line, X wins.", marks_on(page))
    assert text_of(undone := follow(host, page, "undo"), "caption") == "Trying a line: X is to play."
    assert marks_on(undone).keys() == marks_on(page).keys() - {"1,0"}
    assert text_of(follow(host, page, "to-game"), "caption").startswith("Move 1 of 5")
    assert (list(Game.objects.values()), Player.objects.count()) == (stored, 2)


def test_once_the_game_is_over_a_cell_is_tried_in_place_of_the_last_move(host, path):
    page = press(host, host.get(path, {"move": 5}), "2,2")
    assert page.redirect_chain == [(f"{path}?move=4&try=cc", 302)]


def test_a_winning_line_can_be_left_for_ones_own(host, path):
    page = press(host, host.get(path, {"line": 0, "move": 3}), "2,1")
    assert re.fullmatch(r".*\?move=2&try=..cb", page.redirect_chain[0][0])


@pytest.mark.parametrize("line", ["bbaa", "bbzz", "bbc", "bbC!", "bb" * 5000], ids=range(5))
def test_an_address_is_followed_as_far_as_it_can_be_played(host, path, line):
    page = host.get(path, {"move": 1, "try": line})
    assert marks_on(page) == {"0,0": "X", "1,1": "O"}
    assert "cannot be played" in text_of(page, "trouble")


def test_a_cell_that_cannot_be_played_says_why(ada, ben, host):
    table = Table(ada, ben, variant="ultimate", size=9).play((3, 6), (1, 1))
    table.press(ada, "resign")
    page = host.get(f"{table.path}games/1/", {"move": 1})
    for cell, said in (("8,8", "small board"), ("3,6", "taken"), ("9,9", "off the board"), ("x", "no sense")):
        refused = press(host, page, cell)
        assert (said in text_of(refused, "trouble"), marks_on(refused)) == (True, {"3,6": "X"})


def test_only_a_finished_game_can_be_explored(ada, ben, host):
    table = Table(ada, ben).play(*STARTER_WINS).next_game().play((1, 1))
    for page in ("?cell=0,0", "?move=0&try=aa", "best/", "preview.png"):
        assert [host.get(f"{table.path}games/{number}/{page}", follow=True).status_code for number in (1, 2)] == [
            200,
            404,
        ]


def test_a_line_can_be_practised(host, path):
    host.post(f"{path}again/", {"mark": "X", "level": "easy", "move": 1, "try": "cc"})
    assert Match.objects.latest("pk").games.get().position.moves == ((0, 0), (2, 2))


def test_best_moves_say_how_each_free_cell_ends_and_how_soon(host, path):
    page = host.get(f"{path}best/", {"move": 4})
    expected = {"13": "Win in 1", "23": "Tie", "31": "Loss in 1", "32": "Loss in 1", "33": "Loss in 1"}
    assert {row + column: said for row, column, said in verdicts_on(page)} == expected
    assert press(host, page, "1,2").redirect_chain == [(f"{path}best/?move=4&try=bc", 302)]
    assert verdicts_on(host.get(f"{path}best/", {"move": 5})) == []


def test_with_best_moves_on_show_every_cell_is_for_the_side_to_move(host, path):
    assert marks_on(press(host, host.get(f"{path}best/"), "1,1")) == {"0,0": "X", "1,0": "O", "1,1": "X"}


def test_best_moves_warn_of_practice_from_a_line_that_is_lost(host, path):
    assert re.findall(r'<strong class="as-(.)" data-steps="2">', host.get(f"{path}best/?move=1&try=cc").text) == ["O"]


def test_where_nothing_can_be_solved_the_engines_choice_is_called_an_estimate(ada, ben, host):
    page = host.get(f"{Table(ada, ben, size=15, win_length=5).play(*IGNORED_THREE).path}games/1/best/?move=8")
    assert "As an estimate, X should play row 8, column 5." in words(page.text)
    assert verdicts_on(page) == []


def test_a_busy_computer_leaves_the_replay_whole(host, path, monkeypatch):
    def refuse(question, job):
        raise Refusal(Reason.COMPUTER_BUSY)

    monkeypatch.setattr(advice, "_answer", refuse)
    page = host.get(f"{path}best/", {"move": 1})
    assert ("too many games" in text_of(page, "trouble"), marks_on(page)) == (True, {"0,0": "X"})


def test_a_links_preview_has_the_names_the_result_and_the_board(ada, browser, path):
    def preview_of(name):
        return html.unescape(re.search(f'property="og:{name}" content="(.*?)">', browser().get(path).text)[1])

    Player.objects.filter(pk=ada.pk).update(name='"Ada" <b>')
    assert preview_of("title") == '"Ada" <b> beat Ben · 3×3'
    preview.draw_preview.cache_clear()
    for _ in range(2):
        answer = browser().get(preview_of("image"))
    assert (preview.draw_preview.cache_info().misses, "max-age=86400" in answer["Cache-Control"]) == (1, True)
    picture = Image.open(BytesIO(answer.content))
    middle_of_an_x, rim_of_an_o, free = (600, 128), (600, 262), (600, 502)
    expected = [ImageColor.getrgb(colour) for colour in (*preview.COLOURS.values(), preview.PAPER)]
    assert [picture.getpixel(spot) for spot in (middle_of_an_x, rim_of_an_o, free)] == expected

    Game.objects.update(winner="", ending="agreement")
    assert preview_of("title") == '"Ada" <b> – Ben: It\'s a tie · 3×3'


def test_practice_from_a_line_that_is_over_is_refused_and_the_line_is_kept(host, path):
    page = host.post(f"{path}again/", {"mark": "O", "level": "easy", "move": 1, "try": "cccaacba"}, follow=True)
    assert ("Step back" in page.text, text_of(page, "caption")) == (True, "In this line, X wins.")
