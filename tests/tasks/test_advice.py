import time
from concurrent.futures import Future, ThreadPoolExecutor

import pytest

from games.engine import review_game, reviewing
from games.refusals import Refusal
from games.rules import Mark, Position
from games.services.actor import Actor
from games.services.players import computer_player
from games.tasks import advice
from tests.cast import STARTER_WINS, Table


@pytest.fixture
def jobs(monkeypatch):
    """The jobs given to a pool that finishes none by itself."""
    given = []
    monkeypatch.setattr(advice, "_jobs", {})
    monkeypatch.setattr(advice, "HINT_WAIT_SECONDS", 0)
    monkeypatch.setattr(advice._pool, "submit", lambda job: given.append(Future()) or given[-1])
    return given


def ask_for_hint(snapshot, code):
    try:
        return advice.hint(snapshot=snapshot.with_match(code=code), actor=Actor(snapshot.x.player_id))
    except Refusal as refusal:
        return refusal.reason.code


def test_hints_are_for_your_turn_against_the_computer(ada, ben):
    table = Table(ada, opponent=computer_player("best")).play(*STARTER_WINS[:4])
    assert advice.hint(snapshot=table.now, actor=Actor(ada.pk)) == (0, 2)
    for snapshot, player in ((table.now, ben), (Table(ada, ben).now, ada)):
        with pytest.raises(Refusal, match="Hints are only"):
            advice.hint(snapshot=snapshot, actor=Actor(player.pk))


def test_equal_requests_share_one_job_which_outlasts_their_wait(jobs, ada):
    snapshot = Table(ada, opponent=computer_player("best")).now
    with ThreadPoolExecutor(12) as threads:
        assert set(threads.map(ask_for_hint, [snapshot] * 12, "A" * 12)) == {"computer_busy"}
    (job,) = jobs
    job.set_result((1, 1))
    assert (ask_for_hint(snapshot, "A"), len(jobs)) == ((1, 1), 1)


def test_jobs_are_bounded_and_a_failed_one_is_not_kept(jobs, ada):
    snapshot = Table(ada, opponent=computer_player("best")).now
    for code in range(19):
        ask_for_hint(snapshot, code)
    assert len(jobs) == advice.MOST_HINTS_WAITING
    jobs[0].set_exception(advice.BrokenProcessPool())
    ask_for_hint(snapshot, 0)
    assert len(jobs) == advice.MOST_HINTS_WAITING + 1


def test_time_spent_waiting_for_a_processor_does_not_cut_a_review_short(monkeypatch):
    def after_a_wait(game, real=reviewing.Analysis):
        time.sleep(0.3)
        return real(game)

    monkeypatch.setattr(reviewing, "Analysis", after_a_wait)
    assert review_game(Position.restore(3, 3, Mark.X, STARTER_WINS), seconds=0.2).is_exact
