from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone


@pytest.fixture
def at(monkeypatch):
    """Sets the server's clock to an hour, in UTC, of a day that is counted from Monday 4 January 2027."""

    def set_clock(number, hour=12):
        moment = datetime(2027, 1, 4, hour, tzinfo=UTC) + timedelta(days=number)
        monkeypatch.setattr(timezone, "now", lambda: moment)

    set_clock(0)
    return set_clock
