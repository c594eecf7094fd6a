import json

import pytest
from channels.testing import HttpCommunicator

from games.live import presence
from games.rules import Mark
from tests.api.caller import Caller
from tests.cast import Table
from tests.live.stage import ANSWER_SECONDS


@pytest.fixture
def table(transactional_db, ada):
    return Table(ada)


@pytest.fixture
def start_waiting(stage, table):
    """Joins a program to the table, and makes requests for its next state."""
    program = Caller()
    cursor = program.join(table.match.code)["state"]["cursor"]

    def request():
        headers = [(b"host", b"testserver"), (b"authorization", f"Bearer {program.token}".encode())]
        communicator = HttpCommunicator(stage.application, "GET", f"/api/v1/state?after={cursor}", headers=headers)
        communicator.scope["client"] = ("127.0.0.1", 50_000)
        stage.run(communicator.send_input({"type": "http.request"}))
        return communicator

    return request


def moves_in_answer(stage, communicator):
    assert stage.run(communicator.receive_output(ANSWER_SECONDS))["status"] == 200
    body = stage.run(communicator.receive_output(ANSWER_SECONDS))["body"]
    stage.run(communicator.wait(ANSWER_SECONDS))
    return json.loads(body)["match"]["game"]["moves"]


def test_a_wait_keeps_its_seat_and_ends_with_the_next_move(stage, table, start_waiting):
    waiting = start_waiting()
    stage.wait_until(lambda: stage.worker.long_polls.waiters)
    presence.seated._expiries.clear()
    stage.run(stage.worker.long_polls.keep_seats())
    assert presence.seated.among([(table.match.pk, mark) for mark in Mark]) == {(table.match.pk, Mark.O)}
    table.play((1, 1))
    assert moves_in_answer(stage, waiting) == [[1, 1]]


def test_past_the_limit_the_answer_comes_at_once_until_one_hangs_up(stage, table, start_waiting, settings):
    settings.SOCKETS_PER_ADDRESS = 1
    waiters = stage.worker.long_polls.waiters
    first = start_waiting()
    stage.wait_until(lambda: waiters)
    assert moves_in_answer(stage, start_waiting()) == []
    stage.run(first.send_input({"type": "http.disconnect"}))
    stage.wait_until(lambda: not waiters)
    third = start_waiting()
    stage.wait_until(lambda: waiters)
    table.play((1, 1))
    assert moves_in_answer(stage, third) == [[1, 1]]
