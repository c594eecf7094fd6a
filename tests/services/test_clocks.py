from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Pulse
from games.services.clocks import keep_clocks
from games.services.players import computer_player
from tests.cast import Table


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
    assert not Pulse.objects.exists()


def test_time_while_the_site_was_down_is_given_back_once(ada, ben, time):
    table = Table(ada, ben, turn_seconds=10).play((0, 0), (1, 1))
    time.passes(4)
    time.passes_while_down(3600)
    time.passes(0)
    assert table.now.game.deadline - time.now == timedelta(seconds=6 + 3)
    time.passes(12)
    assert table.now.game.ending == "time"


def test_a_quiet_spell_is_not_an_outage(ada, ben, time):
    Pulse.objects.create(pk=1, alive_at=time.now - timedelta(days=1))
    table = Table(ada, ben, turn_seconds=10).play((0, 0), (1, 1))
    time.passes(1)
    assert table.now.game.deadline - time.now == timedelta(seconds=9)


def test_no_clock_runs_for_the_computer(ada):
    table = Table(ada, opponent=computer_player("easy"), turn_seconds=10)
    assert table.play((0, 0), (1, 1)).now.game.deadline
    assert not table.play((2, 2)).now.game.deadline
