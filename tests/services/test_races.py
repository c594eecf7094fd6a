"""Real threads, on a database that they share."""

import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial

import pytest
from django.db import connection
from django.utils import timezone

from games import database
from games.models import ClockStamp, Game, Match, Player, Terms
from games.refusals import Refusal
from games.rules import Mark
from games.services import computer, seats
from games.services.actor import Actor
from games.services.challenges import challenge
from games.services.players import computer_player, create_first_guest
from games.services.starting import Opening, Seating
from games.services.strangers import play_anyone
from games.tasks import clocks
from tests.cast import STARTER_WINS, Table, member

pytestmark = pytest.mark.django_db(transaction=True)
ROUNDS = range(5)


@pytest.fixture(autouse=True)
def _wait_for_the_winner(monkeypatch):
    """These tests are about who wins. On a busy machine, the losers would give up on the lock first."""
    monkeypatch.setattr(database, "ROW_LOCK_SECONDS", 20)


def at_once(*calls):
    """Run calls together, and return the results of those that were not refused."""
    start = threading.Barrier(len(calls))

    def run(call):
        try:
            connection.ensure_connection()
            start.wait(20)
            return [call()]
        except Refusal:
            return []
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as threads:
        return [result for results in threads.map(run, calls) for result in results]


def test_one_of_many_joiners_gets_the_seat(ada):
    guests = [Player.objects.create(name=f"Guest {number}") for number in range(8)]
    for _ in ROUNDS:
        table = Table(ada)
        (joined,) = at_once(*(partial(table.join, guest) for guest in guests))
        assert table.now.o == joined.o


def test_one_of_many_moves_counts(ada, ben):
    for _ in ROUNDS:
        table = Table(ada, ben)
        moves = [table.action("move", divmod(index, 3)) for index in range(8)]
        (after,) = at_once(*(partial(table.send, ada, move) for move in moves))
        assert table.now.position.moves == after.position.moves
        assert len(after.position.moves) == 1


def test_a_join_races_a_cancellation(ada, ben):
    for _ in ROUNDS:
        table = Table(ada)
        (_,) = at_once(partial(table.join, ben), partial(table.send, ada, table.action("cancel")))
        assert (table.now.match.status, bool(table.now.o)) in (("playing", True), ("cancelled", False))


def test_both_ask_for_the_next_game(ada, ben):
    for _ in ROUNDS:
        table = Table(ada, ben).play(*STARTER_WINS)
        at_once(*(partial(table.send, player, table.action("next")) for player in (ada, ben) * 3))
        assert (table.match.games.count(), table.now.game.offer_kind) == (2, "")


def test_both_ask_for_a_rematch(ada, ben):
    for round_number in ROUNDS:
        table = Table(ada, ben, games=1).play(*STARTER_WINS)
        at_once(*(partial(table.send, player, table.action("rematch")) for player in (ada, ben) * 3))
        assert Match.objects.count() == 2 * (round_number + 1)
        rematch = Match.objects.get(previous=table.match)
        assert (rematch.player_x, rematch.player_o) == (ada, ben)


def test_a_move_races_its_deadline(ada, ben):
    for _ in ROUNDS:
        table = Table(ada, ben, turn_seconds=30).play((0, 0), (1, 1))
        table.match.games.update(deadline=timezone.now() - timedelta(seconds=5))
        ClockStamp.objects.all().delete()
        at_once(partial(table.send, ada, table.action("move", (2, 2))), clocks.keep_clocks, clocks.keep_clocks)
        assert (len(table.now.position.moves), table.now.game.ending) in ((3, ""), (2, "time"))


def test_many_workers_give_back_an_outage_once(ada, ben):
    table = Table(ada, ben, turn_seconds=30).play((0, 0), (1, 1))
    now = timezone.now()
    Game.objects.update(deadline=now - timedelta(seconds=50))
    ClockStamp.objects.create(pk=1, alive_at=now - timedelta(seconds=60))
    at_once(*[clocks.keep_clocks] * 6)
    assert table.now.is_running
    assert timedelta(seconds=12) < table.now.game.deadline - now < timedelta(seconds=30)


def test_one_of_many_workers_takes_up_a_computer_move(ada):
    table = Table(ada, opponent=computer_player("easy"), first=Mark.O)
    (turn,) = [turn for turns in at_once(*[partial(computer.claim_turns, 2)] * 6) for turn in turns]
    at_once(*(partial(computer.play_turn, turn, (0, column)) for column in range(3)))
    assert len(table.now.position.moves) == 1


def test_a_seat_link_works_once(ada):
    seat = seats.find_seat(seats.create_seat_link(snapshot=Table(ada).now, actor=Actor(ada.pk)))
    (after,) = at_once(*(partial(seats.take_seat, seat=seat, actor=Actor(devices=(str(n),))) for n in range(6)))
    assert Match.objects.get().lent_seats == dict(after.match.lent_seats)
    assert len(after.match.lent_seats) == 1


def test_a_doubled_first_request_makes_one_guest():
    assert len(set(at_once(*[partial(create_first_guest, name="Ada", arrival_key="same browser")] * 6))) == 1


def test_two_who_press_play_anyone_together_meet(ada, ben):
    def press(player):
        return lambda: play_anyone(Terms(), Seating(player), Opening(), actor=Actor(player.pk))

    at_once(press(ada), press(ben))
    assert Match.objects.get().status == "playing"


def test_two_who_challenge_each_other_together_have_one_challenge(db):
    ada, ben = member("ada"), member("ben")
    at_once(*(partial(challenge, host=one, invited=other, terms=Terms()) for one, other in ((ada, ben), (ben, ada))))
    assert Match.objects.count() == 1
