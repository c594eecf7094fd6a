"""Actions that are saved together end exactly as they would have one by one."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection
from django.db.models import QuerySet
from django.test.utils import CaptureQueriesContext

from games.live.batching import run_batch
from games.models import Game
from games.realtime.publishing import publisher
from games.services.actor import Actor
from games.services.play import Request
from games.services.players import computer_player
from games.services.refusals import Refusal
from tests.cast import STARTER_WINS, Table

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def tables(ada, ben):
    return [Table(ada, ben) for _ in range(6)]


@pytest.fixture
def published(tables, monkeypatch):
    """For each message, whether a transaction was still open when it was sent."""
    sent = []
    monkeypatch.setattr(publisher, "publish", lambda group, message: sent.append(connection.in_atomic_block))
    return sent


def request(table, player, name="move", cell=(0, 0)):
    return Request(table.now, Actor(player.pk), table.action(name, cell))


def moves(tables):
    return [table.now.game.moves for table in tables]


def test_a_batch_is_one_read_and_one_write_and_is_told_after_its_commit(tables, ada, published):
    requests = [request(table, ada) for table in tables]
    with CaptureQueriesContext(connection) as queries:
        outcomes = run_batch(requests)
    assert len([query for query in queries if "games_game" in query["sql"]]) == 2
    assert outcomes == [table.now for table in tables]
    assert (moves(tables), published) == (["aa"] * 6, [False] * 6)


def test_every_kind_of_action_stores_what_it_would_alone(ada, ben):
    def one_of_each():
        def nearly_won(**options):
            return Table(ada, ben, **options).play(*STARTER_WINS[:4])

        half_ready, half_rematched = nearly_won().play((0, 2)), nearly_won(games=1).play((0, 2))
        half_ready.press(ben, "next")
        half_rematched.press(ben, "rematch")
        return [
            request(Table(ada, opponent=computer_player("easy")), ada),
            request(nearly_won(turn_seconds=30), ada, cell=(2, 2)),
            request(nearly_won(), ada, cell=(0, 2)),
            request(nearly_won(games=1), ada, cell=(0, 2)),
            request(nearly_won(), ada, "tie"),
            request(nearly_won(), ben, "resign"),
            request(half_ready, ada, "next"),
            request(half_rematched, ada, "rematch"),
        ]

    def stored(each):
        games = Game.objects.filter(match=each.known.match.id).order_by("number")
        moments = ("deadline", "computer_due", "finished_at", "match__rematch")
        plain = games.values_list("moves", "winner", "ending", "offer_kind", "version", "turn_token", "match__status")
        return list(plain), [[bool(value) for value in row] for row in games.values_list(*moments)]

    together, alone = one_of_each(), one_of_each()
    started = dict(Game.objects.values_list("pk", "started_at"))
    run_batch(together)
    for each in alone:
        run_batch([each])
    assert list(map(stored, together)) == list(map(stored, alone))
    assert dict(Game.objects.filter(pk__in=started).values_list("pk", "started_at")) == started


def test_refused_stale_doubled_and_cleared_actions_spoil_nothing_else(tables, ada, ben):
    requests = [request(table, ada) for table in tables] + [request(tables[0], ada, cell=(2, 2))]
    requests[1] = request(tables[1], ben)
    tables[2].play((1, 1))
    Game.objects.filter(match=tables[5].match).delete()
    outcomes = run_batch(requests)
    assert [outcomes[index].reason.code for index in (1, 2, 6)] == ["not_your_turn"] * 3
    assert isinstance(outcomes[5], Game.DoesNotExist)
    assert moves(tables[:5]) == ["aa", "", "bb", "aa", "aa"]
    assert Game.objects.count() == 5


def test_after_a_fault_each_action_counts_once(tables, ada, published, monkeypatch):
    def fail_after_writing(*args, write=QuerySet.bulk_create, **kwargs):
        write(*args, **kwargs)
        raise OperationalError

    monkeypatch.setattr(QuerySet, "bulk_create", fail_after_writing)
    assert run_batch([request(table, ada) for table in tables]) == [table.now for table in tables]
    assert (moves(tables), published) == (["aa"] * 6, [False] * 6)


def test_of_racing_batches_one_move_counts_in_each_game(tables, ada):
    def run(requests):
        try:
            return run_batch(requests)
        finally:
            connection.close()

    rivals = [[request(table, ada, cell=(0, column)) for table in tables] for column in range(3)]
    with ThreadPoolExecutor(3) as threads:
        outcomes = list(threads.map(run, rivals))
    for table, tries in zip(tables, zip(*outcomes, strict=True), strict=True):
        assert [after for after in tries if not isinstance(after, Refusal)] == [table.now]
