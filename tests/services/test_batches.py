"""Actions that are saved together end exactly as they would have one by one."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import OperationalError, connection

from games.live import bus
from games.models import Game
from games.queries.snapshot import Snapshot
from games.refusals import Reason
from games.services import game_rows
from games.services.actor import Actor
from games.services.batches import Press, save_batch
from games.services.play import act
from games.services.players import computer_player
from tests.cast import STARTER_WINS, Table

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def tables(ada, ben):
    return [Table(ada, ben) for _ in range(6)]


@pytest.fixture
def published(tables, monkeypatch):
    """For each message, how many games had a move that another connection could see when it was sent."""
    sent = []

    def count_moved():
        try:
            return Game.objects.exclude(moves="").count()
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as other:
        monkeypatch.setattr(bus, "publish", lambda *_: sent.append(other.submit(count_moved).result()))
        yield sent


def request(table, player, name="move", cell=(0, 0)):
    return Press(table.now, Actor(player.pk), table.action(name, cell))


def moves(tables):
    return [table.now.game.moves for table in tables]


def test_a_batch_is_one_statement_for_each_move_and_one_commit_before_anyone_is_told(tables, ada, published):
    requests, statements = [request(table, ada) for table in tables], []
    with connection.execute_wrapper(lambda run, sql, *rest: statements.append(sql) or run(sql, *rest)):
        outcomes = save_batch(requests)
    assert [sql.split()[0] for sql in statements if "games_" in sql] == ["UPDATE"] * 6
    assert outcomes == [table.now for table in tables]
    assert (moves(tables), published) == (["aa"] * 6, [6] * 6)


def test_both_players_next_game_in_one_batch_starts_it_without_a_read(tables, ada, ben):
    table, statements = tables[0].play(*STARTER_WINS), []
    requests = [request(table, player, "next") for player in (ada, ben)]
    with connection.execute_wrapper(lambda run, sql, *rest: statements.append(sql) or run(sql, *rest)):
        outcomes = save_batch(requests)
    assert (outcomes[1], table.now.game.number) == (table.now, 2)
    assert not [sql for sql in statements if sql.startswith("SELECT")]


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
        games = Game.objects.filter(match=each.cached.match.id).order_by("number")
        moments = ("deadline", "computer_due", "finished_at", "match__rematch")
        plain = games.values_list("moves", "winner", "ending", "offer_kind", "version", "turn_token", "match__status")
        return list(plain), [[bool(value) for value in row] for row in games.values_list(*moments)]

    together, alone = one_of_each(), one_of_each()
    started = dict(Game.objects.values_list("pk", "started_at"))
    assert all(isinstance(outcome, Snapshot) for outcome in save_batch(together))
    for cached, actor, action in alone:
        act(match_id=cached.match.id, actor=actor, action=action)
    assert list(map(stored, together)) == list(map(stored, alone))
    assert dict(Game.objects.filter(pk__in=started).values_list("pk", "started_at")) == started


def test_refused_stale_doubled_and_cleared_actions_spoil_nothing_else(tables, ada, ben):
    requests = [request(table, ada) for table in tables] + [request(tables[0], ada, cell=(2, 2))]
    requests[1] = request(tables[1], ben)
    tables[2].play((1, 1))
    Game.objects.filter(match=tables[5].match).delete()
    outcomes = save_batch(requests)
    assert [outcomes[index].code for index in (1, 2, 6)] == ["not_your_turn"] * 3
    assert outcomes[5] is Reason.MATCH_OVER
    assert moves(tables[:5]) == ["aa", "", "bb", "aa", "aa"]
    assert Game.objects.count() == 5


def fail_after_writing(monkeypatch, table, error):
    def update(game_id, version, columns, real=game_rows.update):
        if real(game_id, version, columns) and game_id == broken:
            raise error
        return True

    broken = table.now.game.id
    monkeypatch.setattr(game_rows, "update", update)


def test_a_fault_in_one_match_leaves_each_other_action_counted_once(tables, ada, published, monkeypatch):
    fail_after_writing(monkeypatch, tables[2], KeyError)
    outcomes = save_batch([request(table, ada) for table in tables])
    assert outcomes == [Reason.UNAVAILABLE if table is tables[2] else table.now for table in tables]
    assert (moves(tables), published) == (["aa", "aa", "", "aa", "aa", "aa"], [1, 2, 3, 4, 5])


def test_an_outage_saves_and_tells_nothing(tables, ada, published, monkeypatch):
    fail_after_writing(monkeypatch, tables[2], OperationalError)
    with pytest.raises(OperationalError):
        save_batch([request(table, ada) for table in tables])
    assert (moves(tables), published) == ([""] * 6, [])


def test_of_racing_batches_one_move_counts_in_each_game(tables, ada):
    def run(requests):
        try:
            return save_batch(requests)
        finally:
            connection.close()

    rivals = [[request(table, ada, cell=(0, column)) for table in tables] for column in range(3)]
    with ThreadPoolExecutor(3) as threads:
        outcomes = list(threads.map(run, rivals))
    for table, tries in zip(tables, zip(*outcomes, strict=True), strict=True):
        assert [after for after in tries if isinstance(after, Snapshot)] == [table.now]
