import asyncio

import pytest

from games.api.topics import ProgramTopic
from games.live.following import kinds_of_topic
from tests.cast import Table
from tests.live.stage import NEVER, Stage


@pytest.fixture
def new_stage(transactional_db, monkeypatch):
    """Makes workers. A topic is read only when it is announced, unless a test gives it `check_seconds` again."""
    for kind in (*kinds_of_topic().values(), ProgramTopic):
        monkeypatch.setattr(kind, "check_seconds", NEVER)
    stages = []
    with asyncio.Runner() as runner:

        def make(*arguments, **timings):
            stages.append(Stage(runner, *arguments, **timings))
            return stages[-1]

        yield make
        for each in stages:
            each.close()


@pytest.fixture
def stage(new_stage):
    return new_stage()


@pytest.fixture
def table(transactional_db, ada, ben):
    return Table(ada, ben)
