"""Fixtures for tests that run the site within pytest's own process: players, and clients that stand for browsers."""

import pytest
from django.utils import translation

from games import faults, limits, trust
from games.live import presence
from games.models import Player
from tests.web.pages import new_browser


@pytest.fixture(autouse=True)
def _forget_visitors():
    for each in (presence.seated, presence.looking, presence.online):
        each._expiries.clear()
    limits.local_limiter._windows.clear()
    trust.client_context.cache_clear()  # A test may have an authority of its own.
    faults._logged_at.clear()
    translation.deactivate()  # The test client leaves its last request's language behind.


@pytest.fixture
def ada(db):
    return Player.objects.create(name="Ada")


@pytest.fixture
def ben(db):
    return Player.objects.create(name="Ben")


@pytest.fixture
def cleo(db):
    return Player.objects.create(name="Cleo")


@pytest.fixture
def browser(db):
    return new_browser


@pytest.fixture
def host(browser):
    return browser()


@pytest.fixture
def friend(browser):
    return browser()
