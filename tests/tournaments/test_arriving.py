"""How long a tournament waits for its players to have a board in view, and what becomes of those who never do."""

from datetime import timedelta
from importlib import import_module

import pytest
from django.apps import apps

from games.models import Match
from games.presenting.inbox import row_for
from games.services.actor import Actor
from games.tournaments import services
from games.tournaments.models import Entry

DAY = 86_400


def absentees():
    return list(Entry.objects.filter(attendance="absent"))


def seconds_left(cup, pairing):
    return (cup.table_of(pairing).now.game.deadline - cup.now) / timedelta(seconds=1)


@pytest.mark.parametrize("number", [1, 2])
def test_a_first_move_does_not_shorten_the_others_time_to_arrive(event, number):
    cup = event("knockout", "AB", seconds=5)
    (pairing,) = cup.pairings()
    cup.play(pairing, *["X"] * (number - 1))
    table = cup.table_of(pairing).play((0, 0))
    cup.wait(19)
    assert seconds_left(cup, pairing) == 1
    cup.arrive(pairing, table.now.mover)
    assert (seconds_left(cup, pairing), table.now.awaited) == (5, "")


def test_the_wait_is_nobodys_time_used(event):
    cup = event("knockout", "AB", seconds=5)
    (pairing,) = cup.pairings()
    cup.arrive(pairing, "X")
    cup.wait(18)
    assert cup.table_of(pairing).play((0, 0)).now.game.time_lead == 0


def test_whoever_came_wins_against_one_who_did_not_even_without_moving(event):
    cup = event("knockout", "AB", seconds=5)
    (pairing,) = cup.pairings()
    cup.arrive(pairing, "X")
    cup.wait(23)
    cup.wait(3)
    assert (cup.outcome(pairing), absentees()) == (("X", "forfeit"), [pairing.o])


def test_a_pause_during_the_wait_starts_it_afresh(event):
    cup = event("swiss", "A", levels=["easy"], seconds=5)
    (pairing,) = cup.pairings()
    cup.wait(15)
    for is_paused in (True, False):
        services.set_paused(cup.tournament, is_paused=is_paused)
    assert seconds_left(cup, pairing) == 20


def test_an_outage_during_the_wait_is_given_back(event):
    cup = event("swiss", "AB", seconds=5)
    (pairing,) = cup.pairings()
    cup.wait(2)
    cup.wait(600, site_is_up=False)
    assert seconds_left(cup, pairing) == 18 + 3


@pytest.mark.parametrize("seconds", [DAY, 7 * DAY, 30], ids=["by the clock", "at the deadline", "with a quick clock"])
def test_in_a_league_you_need_not_look_in_before_it_is_your_move(event, seconds):
    cup = event("swiss", "AB", days=7, seconds=seconds, rounds=1)
    (pairing,) = cup.pairings()
    cup.wait(DAY - 1)
    assert cup.table_of(pairing).now.is_running
    for wait in (4, 3, 3 * DAY, 3, 3 * DAY):
        cup.wait(wait)
    assert (cup.outcome(pairing), absentees()) == (("O", "forfeit"), [pairing.x])


def test_in_a_league_with_a_quick_clock_each_has_half_a_round_to_come_and_keeping_away_is_time_used(event):
    cup = event("swiss", "AB", days=2, seconds=30, rounds=1)
    (pairing,) = cup.pairings()
    cup.wait(DAY - 10)
    cup.arrive(pairing, "X")
    assert seconds_left(cup, pairing) == 30
    game = cup.table_of(pairing).play((0, 0)).now.game
    assert (seconds_left(cup, pairing), game.time_lead) == (DAY, (DAY - 10) * 1000)


def test_a_loss_on_time_is_still_told_once_the_next_game_has_begun_and_can_be_seen_in_a_pause(event):
    cup = event("swiss", "AB", days=7, seconds=DAY)
    (pairing,) = cup.pairings()
    table = cup.table_of(pairing).play((0, 0), (1, 1))
    cup.wait(DAY + 3)
    cup.wait(3)

    def told():
        return [row_for(table.now, Actor(entry.player_id)).loss_on_time for entry in (pairing.x, pairing.o)]

    assert (table.now.game.number, told()) == (2, ["You lost game 1 on time.", "You won game 1 on time."])
    services.set_paused(cup.tournament, is_paused=True)
    table.look("X")
    assert told() == ["", "You won game 1 on time."]


def test_a_home_row_says_who_is_waited_for_and_who_never_came(event):
    cup = event("swiss", "AB")
    (pairing,) = cup.pairings()
    table = cup.table_of(pairing).look("X")
    assert row_for(table.now, Actor(pairing.o.player_id)).state == "waiting for you"
    cup.wait(33)
    cup.wait(3)
    row = row_for(table.now, Actor(pairing.o.player_id))
    assert (row.state, row.loss_on_time) == ("you lost", "You did not arrive in time.")


def test_an_upgrade_lets_a_live_event_that_is_under_way_wait_for_its_players(event):
    for days in (None, 7):
        event("swiss", "AB", days=days)
    Match.objects.update(seconds_to_arrive=0)
    import_module("games.tournaments.migrations.0004_clocks_that_wait").give_time_to_arrive(apps, None)
    assert list(Match.objects.order_by("pk").values_list("seconds_to_arrive", flat=True)) == [20, 0]
