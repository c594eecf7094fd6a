import time
from concurrent.futures import Future, ThreadPoolExecutor

import pytest

from games.engine import review_game
from games.engine.lines import review
from games.rules import Mark, Position
from games.services.actor import Actor
from games.services.players import computer_player
from games.services.refusals import Refusal
from games.tasks import advice
from tests.cast import STARTER_WINS, Table


@pytest.fixture
def jobs(monkeypatch):
    """The jobs given to a pool that finishes none by itself."""
    given = []
    monkeypatch.setattr(advice, "_jobs", {})
    monkeypatch.setattr(advice, "PATIENCE_SECONDS", 0)
    monkeypatch.setattr(advice._pool, "submit", lambda job: given.append(Future()) or given[-1])
    return given


def ask_for_review(column):
    try:
        return advice.review(Position(19, 5).play(0, column))
    except Refusal as refusal:
        return refusal.reason.code


def test_hints_are_for_your_turn_against_the_computer(ada, ben):
    table = Table(ada, opponent=computer_player("best")).play(*STARTER_WINS[:4])
    assert advice.hint(snapshot=table.now, actor=Actor(ada.pk)) == (0, 2)
    for snapshot, player in ((table.now, ben), (Table(ada, ben).now, ada)):
        with pytest.raises(Refusal, match="Hints are only"):
            advice.hint(snapshot=snapshot, actor=Actor(player.pk))


def test_equal_requests_share_one_job_which_outlasts_their_wait(jobs):
    with ThreadPoolExecutor(12) as threads:
        assert set(threads.map(ask_for_review, [0] * 12)) == {"computer_busy"}
    (job,) = jobs
    job.set_result("the review")
    assert (ask_for_review(0), len(jobs)) == ("the review", 1)


def test_jobs_are_bounded_and_a_failed_one_is_not_kept(jobs):
    for column in range(19):
        ask_for_review(column)
    assert len(jobs) == advice.MOST_JOBS_FOR_A_REVIEW
    jobs[0].set_exception(advice.BrokenProcessPool())
    ask_for_review(0)
    assert len(jobs) == advice.MOST_JOBS_FOR_A_REVIEW + 1


def test_time_spent_waiting_for_a_processor_does_not_cut_a_review_short(monkeypatch):
    def after_a_wait(*args, real=review._solve_backwards):
        time.sleep(0.3)
        return real(*args)

    monkeypatch.setattr(review, "_solve_backwards", after_a_wait)
    assert review_game(Position.restore(3, 3, Mark.X, STARTER_WINS), seconds=0.2).is_exact
