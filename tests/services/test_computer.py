from datetime import timedelta

import pytest
from django.utils import timezone

from games.engine import choose_move
from games.models import Game
from games.refusals import Refusal
from games.services import computer
from games.services.players import computer_player
from tests.cast import STARTER_WINS, TIE, Table


@pytest.fixture
def table(ada):
    return Table(ada, opponent=computer_player("best"))


def test_the_computer_owes_a_move_only_on_its_turn(table):
    assert computer.claim_turns(5) == []
    table.play((0, 0))
    (turn,) = computer.claim_turns(5)
    assert computer.claim_turns(5) == []
    computer.play_turn(turn, choose_move(turn.position, turn.level))
    assert table.now.position.moves == ((0, 0), (1, 1))
    assert Game.objects.get().computer_due is None


def test_a_move_whose_worker_died_is_taken_up_again_and_played_once(table):
    table.play((0, 0))
    (abandoned,) = computer.claim_turns(5)
    Game.objects.update(computer_due=timezone.now())
    (again,) = computer.claim_turns(5)
    computer.play_turn(again, (1, 1))
    table.play((2, 2))
    computer.play_turn(abandoned, (0, 1))
    assert table.now.position.moves == ((0, 0), (1, 1), (2, 2))


def test_a_take_back_spoils_what_the_computer_was_thinking(table, ada):
    table.play((0, 0))
    (turn,) = computer.claim_turns(5)
    assert table.press(ada, "takeback").position.moves == ()
    table.play((2, 2))
    computer.play_turn(turn, (1, 1))
    assert table.now.position.moves == ((2, 2),)


def test_it_takes_the_next_game_and_a_rematch_at_once(table, ada):
    table.play(*STARTER_WINS)
    assert table.press(ada, "next").is_computers_turn
    assert len(computer.claim_turns(5)) == 1
    table.press(ada, "leave")
    assert table.press(ada, "rematch").match.rematch_code


def test_it_takes_a_tie_once_it_cannot_win(table, ada):
    assert table.play(*TIE[:2]).refusal(ada, "tie") == "computer_plays_on"
    assert table.play(*TIE[2:8]).press(ada, "tie").game.ending == "agreement"


def test_a_move_that_fell_due_before_the_system_clock_was_set_back_is_not_kept_waiting(table):
    table.play((0, 0))
    Game.objects.update(computer_due=timezone.now() + timedelta(hours=1))
    assert len(computer.claim_turns(5)) == 1


def test_one_broken_game_does_not_stop_the_computer_in_others(table, ada):
    other = Table(ada, opponent=computer_player("easy")).play((0, 0))
    table.play((0, 0)).match.games.update(moves="?!")
    assert [turn.match_id for turn in computer.claim_turns(5)] == [other.match.pk]


def test_a_full_queue_refuses_new_matches_and_loses_no_move(table, ada, settings):
    settings.QUEUED_COMPUTER_MOVES = 1
    table.play((0, 0))
    with pytest.raises(Refusal, match="too many games"):
        Table(ada, opponent=computer_player("best"))
    assert len(computer.claim_turns(5)) == 1
