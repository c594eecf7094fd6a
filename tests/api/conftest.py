import pytest

from games.models import Terms
from games.tournaments import services
from tests.api.caller import Caller


@pytest.fixture
def bot(db, settings):
    settings.MESSAGES_PER_SECOND = 10_000
    return Caller()


@pytest.fixture
def cup(ada):
    terms = Terms(games_planned=2, turn_seconds=30)
    return services.create(host=ada, name="Cup", format="swiss", terms=terms, round_days=None, rounds=None)
