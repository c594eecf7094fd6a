"""Actions that share a transaction still succeed and fail one by one."""

from functools import partial

import pytest
from django.db import connection

from games.live.batching import run_batch
from games.models import Game
from games.realtime.publishing import publisher
from tests.cast import Table

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def published(monkeypatch):
    """For each message, whether a transaction was still open when it was sent."""
    sent = []
    monkeypatch.setattr(publisher, "publish", lambda group, message: sent.append(connection.in_atomic_block))
    return sent


def move(table, player):
    return partial(table.send, player, table.action("move", (0, 0)))


def test_a_refusal_spoils_nothing_else_and_nobody_is_told_before_the_commit(ada, ben, published):
    tables = [Table(ada, ben) for _ in range(3)]
    published.clear()
    first, refusal, last = run_batch([move(tables[0], ada), move(tables[1], ben), move(tables[2], ada)])
    assert (first, last) == (tables[0].now, tables[2].now)
    assert refusal.reason.code == "not_your_turn"
    assert [table.now.game.moves for table in tables] == ["aa", "", "aa"]
    assert published == [False, False]


def test_a_fault_is_only_its_own_actions_and_the_rest_count_once(ada, ben, published):
    kept, cleared = Table(ada, ben), Table(ada, ben)
    calls = [move(kept, ada), move(cleared, ada)]
    Game.objects.filter(match=cleared.match).delete()
    published.clear()
    after, fault = run_batch(calls)
    assert isinstance(fault, Game.DoesNotExist)
    assert (after, after.game.moves, published) == (kept.now, "aa", [False])
