import pytest

from games.clubs.queries import attending
from tests.clubs.pages import School


@pytest.fixture
def club(db, host, monkeypatch):
    """A club of Ada, Ben, Cleo and Dev, in which nobody has picked a name."""
    monkeypatch.setattr(attending, "_expiries", {})  # Ids come round again from test to test.
    return School(host, "Ada\nBen\nCleo\nDev")
