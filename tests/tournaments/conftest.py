from functools import partial

import pytest

from tests.tournaments.event import Event


@pytest.fixture
def path(host):
    return host.post("/tournaments/new/", {"name": "<b>Cup</b>", "format": "swiss", "rounds": 1, "games": 1}).url


@pytest.fixture
def event(db, monkeypatch):
    return partial(Event, monkeypatch)
