"""Climbing the computer's levels."""

import re

import pytest

from games.models import Game, Match, Player
from games.queries.levels import progress_of
from games.refusals import Refusal
from games.services import computer, ownership
from games.tasks import advice
from tests.cast import SECOND_WINS, STARTER_WINS, TIE, Table, member
from tests.web.pages import buttons_in, joined, press, start, text_of, words


def table_at(path):
    return Table.of(Match.objects.get(code=path.split("/")[2]))


def against(host, level, cells, **options):
    """Play a game in which the test makes the computer's moves too."""
    return table_at(start(host, mode="computer", level=level, **options)).play(*cells)


def passed(name="Ada"):
    return {each.board.key: each.passed for each in progress_of(Player.objects.get(name=name))}


def test_a_win_leads_to_the_next_level_on_the_same_terms(host):
    table = against(host, "medium", STARTER_WINS, mark="o", first="me", size=4, win=3, seconds=60)
    page = host.get(table.path)
    assert text_of(page, "status") == "Ada wins You beat Medium!"
    assert buttons_in(page, "choices") == ["*Play Hard", "Next game"]
    harder = table_at(press(host, table.path, level="hard").request["PATH_INFO"]).now
    assert (harder.level, harder.mover, harder.match.terms) == ("hard", "O", table.now.match.terms)
    assert table.now.match.status == "finished"
    assert re.search(r'value="hard"[^>]* checked', host.get("/").text)


def test_a_planned_series_is_played_out_first(host):
    table = against(host, "easy", STARTER_WINS, games=2)
    assert buttons_in(host.get(table.path), "choices") == ["*Next game"]
    press(host, table.path, action="next")
    table.play(*SECOND_WINS)
    assert buttons_in(host.get(table.path), "choices") == ["*Play Medium", "Rematch"]


@pytest.mark.parametrize("in_one_match", [True, False])
def test_after_three_losses_the_level_below_is_offered(host, in_one_match):
    against(host, "hard", SECOND_WINS)
    table = against(host, "hard", STARTER_WINS)
    offered = []
    for _ in range(3):
        if in_one_match:
            press(host, table.path, action="next")
            table.play(*(SECOND_WINS if table.now.mover == "X" else STARTER_WINS))
        else:
            table = against(host, "hard", SECOND_WINS)
        offered.append(buttons_in(host.get(table.path), "choices"))
    assert offered == [["*Next game"], ["*Next game"], ["*Next game", "Play Medium"]]


@pytest.mark.parametrize("other", [{"level": "medium"}, {"level": "hard", "size": 4, "win": 3}])
def test_losses_to_another_level_or_on_another_board_do_not_add_up(host, other):
    for _ in range(2):
        against(host, cells=SECOND_WINS, **other)
    table = against(host, "hard", SECOND_WINS)
    assert (table.now.winner, buttons_in(host.get(table.path), "choices")) == ("O", ["*Next game"])


def test_practice_is_no_part_of_the_climb(host):
    lost = against(host, "hard", SECOND_WINS)
    practice = table_at(host.post(f"{lost.path}games/1/again/", {"mark": "X", "level": "hard", "move": 0}).url)
    page = host.get(practice.play(*STARTER_WINS).path)
    assert (text_of(page, "status"), passed()) == ("Ada wins You won. Well played!", {})
    assert buttons_in(page, "choices") == ["*Rematch", "New match"]


def test_a_level_is_changed_only_against_the_computer_and_after_a_game(host, friend):
    running = against(host, "easy", TIE[:2])
    assert "Finish this match" in text_of(press(host, running.path, level="best"), "alert")
    assert "no sense" in text_of(press(host, running.play(*TIE[2:]).path, level="godlike"), "alert")
    path = joined(host, friend)
    assert "no sense" in text_of(press(host, table_at(path).play(*TIE).path, level="best"), "alert")
    assert Match.objects.count() == 2


def test_only_unaided_wins_pass_a_level(host, friend, monkeypatch):
    monkeypatch.setattr(advice, "_answer", lambda question, job: (2, 2))
    hinted = against(host, "easy", STARTER_WINS[:2])
    host.post(f"{hinted.path}hint/")
    hinted.play(*STARTER_WINS[2:])
    assert "without hints or take-backs" in text_of(host.get(hinted.path), "status")
    taken_back = against(host, "medium", STARTER_WINS[:2])
    press(host, taken_back.path, action="takeback")
    taken_back.play(*STARTER_WINS)
    against(host, "hard", TIE)
    against(host, "best", SECOND_WINS)
    table_at(joined(host, friend)).play(*STARTER_WINS)
    assert passed() == {}

    press(host, hinted.path, action="next")
    hinted.play(*SECOND_WINS)
    against(host, "hard", SECOND_WINS, variant="misere")
    assert passed() == {"3-3": {"easy"}, "misere": {"hard"}}
    for path in ("/", "/me/"):
        listed = words(host.get(path, follow=True).text.partition("Levels beaten")[2])
        assert re.match("3×3 Easy ✓ Medium Hard Best .*Misère Easy Medium Hard ✓ Best", listed)


def test_a_hint_that_comes_after_the_next_move_is_not_given(host):
    table = against(host, "easy", STARTER_WINS[:4])
    asked_at = table.now
    table.play(STARTER_WINS[4])
    with pytest.raises(Refusal, match="moved on"):
        computer.note_hint(asked_at)
    assert passed() == {"3-3": {"easy"}}


def test_where_best_cannot_be_beaten_a_tie_is_the_last_step(host):
    table = against(host, "best", [])
    assert "a tie is the last step" in text_of(host.get(table.path), "status")
    page = host.get(table.play(*TIE).path)
    assert "You held Best to a tie!" in text_of(page, "status")
    assert buttons_in(page, "choices") == ["*Play something else", "Next game"]
    beatable = against(host, "best", [], size=4, win=3)
    assert "last step" not in host.get(beatable.path).text
    Game.objects.filter(match=beatable.match).update(ending="agreement")
    assert passed() == {"3-3": {"best"}}


def test_levels_follow_a_guest_into_an_account_and_go_with_a_voided_game(host):
    against(host, "easy", STARTER_WINS)
    voided = against(host, "medium", STARTER_WINS)
    Game.objects.filter(match=voided.match).update(voided=True)
    ownership.merge(guest=Player.objects.get(name="Ada"), into=member("lovelace"))
    assert passed("lovelace") == {"3-3": {"easy"}}


def test_a_press_on_homes_board_is_the_first_move(host):
    path = start(host, cell="4,7", variant="ultimate", level="hard", first="opponent", mark="o", seconds=10)
    now = table_at(path).now
    assert (now.position.history, now.level, now.is_computers_turn) == ((((4, 7), "O"),), "hard", True)


@pytest.mark.parametrize(("cell", "said"), [("3,0", "off the board"), ("here", "no sense")])
def test_a_first_move_that_cannot_be_played_starts_nothing(host, cell, said):
    assert said in host.post("/", {"cell": cell}).text
    assert not Player.objects.exists()


def test_a_series_that_is_won_leads_on_though_its_last_game_was_lost(host):
    table = against(host, "easy", STARTER_WINS, games=3)
    for _ in range(2):
        press(host, table.path, action="next")
        table.play(*SECOND_WINS)
    assert (table.now.winner, buttons_in(host.get(table.path), "choices")) == ("O", ["*Play Medium", "Rematch"])


def test_a_series_that_is_won_with_help_is_not_said_to_pass_the_level(host):
    table = against(host, "easy", STARTER_WINS, games=2)
    Game.objects.update(was_helped=True)
    press(host, table.path, action="next")
    said = text_of(host.get(table.play(*TIE).path), "status")
    assert (said.endswith("You won. Well played!"), passed()) == (True, {})
