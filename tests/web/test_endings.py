"""What an ending says and offers, without JavaScript."""

import re

import pytest

from games.models import Game, GameReview, Player
from games.services import reviews
from tests.cast import IGNORED_THREE, STARTER_WINS, TIE, Table, member
from tests.web.pages import buttons_in, joined, play, press, reviewed, start, text_of, words

PERFECT_TIE = [(1, 1), (0, 0), (0, 1), (2, 1), (1, 0), (1, 2), (0, 2), (2, 0), (2, 2)]


def outcome_for(client, path):
    return client.get(f"{path}updates/").json()["state"].get("outcome")


def test_each_viewer_has_an_outcome_of_their_own(host, friend, browser):
    path = joined(host, friend, games=2)
    viewers = (host, friend, browser())
    assert {outcome_for(each, path) for each in viewers} == {None}
    play(path, host, friend, STARTER_WINS)
    assert [outcome_for(each, path) for each in viewers] == ["won", "lost", "won"]
    for each in (host, friend):
        press(each, path, action="next")
    play(path, friend, host, STARTER_WINS)
    assert {outcome_for(each, path) for each in viewers} == {"tied"}  # The match is, whoever won its last game.
    left = joined(host, friend)
    press(host, left, action="leave")
    assert outcome_for(friend, left) == "none"


def test_nobody_wins_or_loses_a_voided_game(host, friend):
    play(path := joined(host, friend), host, friend, STARTER_WINS)
    Game.objects.update(voided=True)
    assert {outcome_for(each, path) for each in (host, friend)} == {"none"}


def test_an_ending_has_one_main_button_and_keeps_its_cause_when_an_offer_comes(host, friend, browser):
    path = joined(host, friend)
    play(path, host, friend, TIE[:2])
    page = press(friend, path, action="resign")
    rows = [buttons_in(page, row) for row in ("choices", "tools", "menu")]
    assert rows == [["*Next game"], ["Review game", "Share", "More"], ["Play something else", "End match"]]
    assert buttons_in(browser().get(path), "choices") == ["*Review game"]
    assert buttons_in(press(friend, path, action="next"), "choices") == ["-Next game", "Withdraw offer"]
    said = text_of(host.get(path), "status")
    assert said == "Ada wins Ben resigned. You won. Well played! Ben is ready for the next game."


@pytest.mark.parametrize(("games", "offer", "way_out"), [("", "next", "*End match"), (1, "rematch", "*New match")])
def test_after_a_declined_offer_the_main_button_is_one_that_works(host, friend, games, offer, way_out):
    path = joined(host, friend, games=games)
    play(path, host, friend, STARTER_WINS)
    press(host, path, action=offer)
    press(friend, path, action="decline")
    page = press(host, path, action=offer)
    assert "another move" not in text_of(page, "alert")
    again, other = buttons_in(page, "choices")
    assert (again[0], other) == ("-", way_out)
    assert buttons_in(press(friend, path, action=offer) and host.get(path), "choices")[0][0] == "*"


def test_on_one_screen_an_ending_uses_names(host):
    page = play(start(host, mode="screen", partner="<Ben>"), host, host, STARTER_WINS)
    assert text_of(page, "status") == "Ada wins Well played, Ada! Bad luck, <Ben>."


@pytest.mark.parametrize(
    ("terms", "cells", "said", "step"),
    [
        ({}, STARTER_WINS, "Move 2 decided it", "?move=2"),
        ({}, TIE, "Move 7 missed a win", "?move=7"),
        ({}, PERFECT_TIE, "Neither side made a mistake", ""),
        ({"size": 15, "win_length": 5}, IGNORED_THREE, "Move 6 was the turning point", "?move=6"),
    ],
)
def test_an_ending_gives_the_reviews_finding_once_there_is_one(ada, ben, host, terms, cells, said, step):
    table = Table(ada, ben, **terms).play(*cells[:-1])
    assert host.get(f"{table.path}finding/").json() == {"html": "", "isDue": False}
    assert host.get(f"{table.play(cells[-1]).path}finding/").json() == {"html": "", "isDue": True}
    page = reviewed(host, table.path)
    assert text_of(page, "finding").startswith(said)
    assert f'id="to-finding" href="{table.path}games/1/{step}"' in page.text


def test_endings_leave_most_of_the_queue_of_reviews_to_replays_and_ask_again(ada, ben, host, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_WAITING", 10)
    paths = [Table(ada, ben).play(*TIE).path for _ in range(2)]
    assert [host.get(f"{path}finding/").json()["isDue"] for path in paths] == [True, True]
    assert GameReview.objects.count() == 1
    host.get(f"{paths[1]}games/1/")
    assert GameReview.objects.count() == 2


@pytest.mark.parametrize(("variant", "sign"), [("ultimate", "playable X"), ("vanishing", "going")])
def test_a_game_that_is_over_has_no_signs_of_the_last_move_or_the_next(ada, ben, host, variant, sign):
    moves = [(3, 6), (1, 1), (4, 4), (3, 3)] if variant == "ultimate" else TIE[:6]
    table = Table(ada, ben, variant=variant, size=9 if variant == "ultimate" else 3).play(*moves)
    signs = re.compile(f'class="({sign}|O last)"')
    assert len(signs.findall(host.get(table.path).text)) == 2
    table.press(ada, "resign")
    assert signs.findall(host.get(table.path).text) == []


def test_guest_is_said_only_where_it_tells_people_apart(ada, ben, host):
    def seats(opponent):
        page = host.get(Table(ada, opponent).path).text
        return [words(seat) for seat in re.findall(r'<div id="seat-.".*?</div>', page, re.DOTALL)]

    assert seats(ben) == ["X: Ada away", "O: Ben away"]
    assert seats(member("ada")) == ["X: Ada guest away", "O: ada member away"]
    assert seats(Player.objects.create(name="Computer"))[1] == "O: Computer guest away"


def test_an_invited_friend_is_welcomed_with_the_terms(host, friend):
    start(friend, "Ben")
    page = words(friend.get(start(host, variant="misere", games=3)).text)
    assert "Hello, Ben! Ada invites you to play Misère · 3 games Whoever makes three in a row loses." in page
