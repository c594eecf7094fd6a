import pytest


@pytest.fixture
def path(host):
    return host.post("/tournaments/new/", {"name": "<b>Cup</b>", "format": "swiss", "rounds": 1, "games": 1}).url
