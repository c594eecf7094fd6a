from datetime import timedelta

import pytest
from django.utils import timezone

from games import features
from games.live import presence
from games.models import ClockStamp, Game, Match, Terms
from games.queries.history import finished_games
from games.rules import Mark
from games.services import downtime
from games.services.players import computer_player
from games.tasks.clocks import keep_clocks
from tests.cast import STARTER_WINS, Table


@pytest.fixture
def time(monkeypatch):
    """Moves the services' clock on, with the site up or down."""

    class Time:
        now = timezone.now()

        def passes(self, seconds):
            for _ in range(seconds):
                keep_clocks()
                self.now += timedelta(seconds=1)
            keep_clocks()

        def passes_while_down(self, seconds):
            self.now += timedelta(seconds=seconds)

    clock = Time()
    monkeypatch.setattr(timezone, "now", lambda: clock.now)
    return clock


def test_the_clock_starts_once_both_have_moved_and_has_a_grace(ada, ben, time):
    table = Table(ada, ben, turn_seconds=10).play((0, 0))
    time.passes(20)
    table.play((1, 1))
    time.passes(12)
    assert table.now.is_running
    time.passes(1)
    assert (table.now.game.ending, table.now.winner) == ("time", "O")


def test_without_a_clock_nobody_loses_by_being_away(ada, ben, time):
    table = Table(ada, ben).play((0, 0), (1, 1))
    time.passes_while_down(10**6)
    time.passes(3)
    assert table.now.is_running
    assert not ClockStamp.objects.exists()


def test_time_while_the_site_was_down_is_given_back_once(ada, ben, time):
    table = Table(ada, ben, turn_seconds=10).play((0, 0), (1, 1))
    time.passes(4)
    time.passes_while_down(3600)
    time.passes(0)
    assert table.now.game.deadline - time.now == timedelta(seconds=6 + 3)
    time.passes(12)
    assert table.now.game.ending == "time"


def test_a_quiet_spell_is_not_an_outage(ada, ben, time):
    ClockStamp.objects.create(pk=1, alive_at=time.now - timedelta(days=1))
    table = Table(ada, ben, turn_seconds=10).play((0, 0), (1, 1))
    time.passes(1)
    assert table.now.game.deadline - time.now == timedelta(seconds=9)


def test_no_clock_runs_for_the_computer(ada):
    table = Table(ada, opponent=computer_player("easy"), turn_seconds=10)
    assert table.play((0, 0), (1, 1)).now.game.deadline
    assert not table.play((2, 2)).now.game.deadline


def test_a_stamp_left_in_the_future_costs_nobody_their_time(ada, ben, time):
    ClockStamp.objects.create(pk=1, alive_at=time.now + timedelta(hours=1))
    table = Table(ada, ben, turn_seconds=10).play((0, 0), (1, 1))
    time.passes(4)
    left = table.now.game.deadline - time.now
    time.passes_while_down(20)
    time.passes(0)
    assert table.now.game.deadline - time.now == left + timedelta(seconds=3)


def test_setting_the_system_clock_back_does_not_stop_a_running_one(ada, ben, time):
    table = Table(ada, ben, turn_seconds=10).play((0, 0), (1, 1))
    time.passes(1)
    time.passes_while_down(-3600)
    time.passes(16)
    assert table.now.game.ending == "time"


def test_one_broken_game_does_not_stop_the_others_clocks(ada, ben, time, caplog):
    tables = [Table(ada, ben, turn_seconds=1).play((0, 0), (1, 1)) for _ in range(3)]
    tables[1].match.games.update(moves="?!")
    time.passes(4)
    assert [table.now.game.ending for table in tables] == ["time", "", "time"]
    assert f"The clock for match {tables[1].match.pk} failed" in caplog.text


def test_a_broken_feature_does_not_keep_games_from_getting_their_time_back(ada, ben, time, monkeypatch, caplog):
    class Broken(features.Feature):
        def give_back_downtime(self, down_at, up_at):
            raise KeyError

    monkeypatch.setattr(features, "installed", [Broken()])
    table = Table(ada, ben, turn_seconds=10).play((0, 0), (1, 1))
    time.passes(5)
    time.passes_while_down(60)
    time.passes(5)
    assert table.now.is_running
    assert "Giving back downtime to Broken failed" in caplog.text


def test_the_time_that_giving_back_takes_is_not_another_outage(ada, ben, time, monkeypatch):
    def slowly(*args, real=downtime.touch, **columns):
        time.passes_while_down(2)
        real(*args, **columns)

    monkeypatch.setattr(downtime, "touch", slowly)
    table = Table(ada, ben, turn_seconds=60).play((0, 0), (1, 1))
    time.passes(20)
    version = table.now.version
    time.passes_while_down(5)
    time.passes(5)
    assert table.now.version == version + 1


def test_giving_back_takes_as_few_statements_for_many_games_as_for_one(ada, ben, django_assert_max_num_queries):
    """In real time."""
    down_since = timezone.now() - timedelta(seconds=30)
    matches = Match.objects.bulk_create(
        Match(mode="online", status="playing", creator=ada, player_x=ada, player_o=ben, **terms._asdict())
        for terms in [Terms(turn_seconds=seconds) for seconds in range(10, 610)]
    )
    deadline = down_since + timedelta(seconds=10)
    Game.objects.bulk_create(
        Game(match=each, number=1, first="X", moves="aabb", deadline=deadline) for each in matches
    )
    ClockStamp.objects.create(pk=1, alive_at=down_since)
    # What PostgreSQL takes, with a savepoint for each feature. SQLite sets no limits on locks.
    with django_assert_max_num_queries(14 + 2 * len(features.installed)):
        keep_clocks()
    keep_clocks()
    assert set(Game.objects.values_list("version", "ending")) == {(2, "")}
    (new_deadline,) = set(Game.objects.values_list("deadline", flat=True))
    assert timedelta(seconds=43) <= new_deadline - down_since <= timezone.now() + timedelta(seconds=13) - down_since


def test_from_game_2_a_first_turn_is_timed_once_its_player_has_seen_the_board(ada, ben, time):
    table = Table(ada, ben, turn_seconds=10).play(*STARTER_WINS).next_game().look("X")
    time.passes(60)
    assert (table.now.mover, table.now.game.deadline) == ("O", None)
    table.look("O")
    time.passes(5)
    table.look("O")  # A second tab.
    time.passes(8)
    assert (table.now.game.ending, table.now.score, finished_games(ben).count()) == ("time", (2, 0, 0), 2)


def test_the_second_to_move_is_waited_for_too(ada, ben, time):
    table = Table(ada, ben, turn_seconds=10).play(*STARTER_WINS).next_game().play((0, 0))
    time.passes(60)
    assert (table.now.mover, table.now.game.deadline) == ("X", None)
    table.play((1, 1))  # Whoever moves has seen it.
    assert (table.now.game.unseen_by, table.now.game.deadline) == ("", time.now + timedelta(seconds=10))


def test_having_seen_the_last_game_is_not_having_seen_this_one(ada, ben, time):
    table = Table(ada, ben, turn_seconds=10)
    late = table.action("seen")
    table.play(*STARTER_WINS).next_game().send(ben, late)
    assert table.now.game.deadline is None


@pytest.mark.parametrize(("seconds", "waits"), [(3599, True), (3600, False)])
def test_a_clock_of_an_hour_does_not_wait(ada, ben, seconds, waits):
    table = Table(ada, ben, turn_seconds=seconds).play(*STARTER_WINS).next_game()
    assert (table.now.game.deadline is None) is waits


def test_a_press_of_next_game_can_be_withdrawn_by_its_owner_until_it_is_accepted(ada, ben):
    table = Table(ada, ben).play(*STARTER_WINS)
    table.press(ada, "next")
    accept, withdraw = table.action("accept"), table.action("withdraw")
    assert table.refusal(ben, withdraw) == "offer_gone"
    table.send(ada, withdraw)
    assert table.refusal(ben, accept) == "offer_gone"
    table.press(ben, "next")
    assert table.now.is_between_games
    withdraw = table.action("withdraw")
    table.press(ada, "next")
    assert table.refusal(ben, withdraw) == "offer_gone"


@pytest.mark.parametrize("stays", [True, False])
def test_whoever_gave_up_waiting_for_the_other_is_waited_for_in_turn(ada, ben, time, stays):
    table = Table(ada, ben, turn_seconds=10).play(*STARTER_WINS).next_game().look("X")
    if stays:
        presence.looking.renew([(table.match.pk, Mark.X)])
    table.look("O").play((0, 0))
    time.passes(13)
    assert table.now.game.ending == ("time" if stays else "")
