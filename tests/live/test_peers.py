"""Several workers on one channel layer."""

import pytest
from channels.layers import InMemoryChannelLayer

from games.live.core_topics import Inbox
from games.live.messages import RoomShared
from games.models import Game
from games.services import players
from games.services.actor import Actor
from tests.api.caller import Caller
from tests.cast import Table
from tests.live.stage import NEVER


class Layer(InMemoryChannelLayer):
    """It can lose messages, and notes which kinds each worker was given."""

    is_down = False

    def __init__(self):
        super().__init__()
        self.sent = []

    async def group_send(self, group, bundle):
        if self.is_down:
            raise ConnectionError
        self.sent += [(group, name) for name, _ in bundle["messages"]]
        await super().group_send(group, bundle)


@pytest.fixture
def layer():
    return Layer()


@pytest.fixture
def workers(table, new_stage, layer):
    """Three, which start after the table has been set."""
    stages = [new_stage(layer) for _ in range(3)]
    stages[0].wait_until(lambda: len(layer.groups.get("workers", ())) == 3)
    return stages


def peers_of(stage, table):
    return stage.worker.hub.rooms[table.match.pk].peers


def test_moves_go_only_to_workers_that_have_the_match_open(workers, layer, table, ada, ben):
    one, two, three = workers
    x, o = one.open(table.path, ada), two.open(table.path, ben)
    home = three.follow(Inbox.of(Actor(ben.pk)))
    assert x.press(cell="0,0") is None
    o.wait_for(moves=1)
    assert o.press(cell="1,1") is None
    x.wait_for(moves=2)
    assert "stamps" in home.receive()
    given_moves = {group for group, kind in layer.sent if kind == "MatchChanged"}
    assert given_moves == {one.worker.bus.name, two.worker.bus.name}


def test_a_worker_without_the_room_tells_everyone(workers, table, ada, ben):
    one, two, _ = workers
    page = one.open(table.path, ben)
    one.sweep()
    two.take_the_next_requests()
    table.play((0, 0))
    page.wait_for(moves=1)
    players.rename(player=ada, name="Adelaide")
    assert "Adelaide" in page.next_with("html")["html"]


def test_a_move_made_before_two_workers_know_of_each_other_still_arrives(workers, layer, table, ada, ben, monkeypatch):
    one, two, _ = workers
    x = one.open(table.path, ada)
    held = []
    with monkeypatch.context() as slow:
        slow.setattr(two.worker.bus, "send", lambda *arguments: held.append(arguments))
        o = two.open(table.path, ben)
        two.settle()
    assert x.press(cell="0,0") is None
    for arguments in held:
        two.call(two.worker.bus.send, *arguments)
    o.wait_for(moves=1)


def test_workers_that_missed_each_other_meet_after_one_sweep(workers, layer, table, ada, ben, caplog):
    one, two, _ = workers
    layer.is_down = True
    x, o = one.open(table.path, ada), two.open(table.path, ben)
    two.settle()
    assert x.press(cell="0,0") is None
    assert "Redis failed" in caplog.text
    layer.is_down = False
    two.sweep()
    o.wait_for(moves=1)
    assert o.press(cell="1,1") is None
    x.wait_for(moves=2)


def test_a_worker_whose_room_has_closed_is_sent_no_more(workers, table, ada, ben):
    one, two, _ = workers
    one.open(table.path, ada)
    page = two.open(table.path, ben)
    one.wait_until(lambda: peers_of(one, table))
    page.close()
    two.sweep()
    one.wait_until(lambda: not peers_of(one, table))


def test_a_room_that_closed_before_its_peer_answered_is_sent_no_more(workers, table, ada):
    one, two, _ = workers
    one.open(table.path, ada)
    one.settle()
    peers_of(one, table).add(two.worker.bus.name)
    one.call(one.worker.bus.send, RoomShared(table.match.pk), two.worker.bus.name)
    one.wait_until(lambda: not peers_of(one, table))


def test_a_peer_cannot_bring_back_what_a_restore_took_away(workers, table, ada, ben):
    one, two, _ = workers
    x = one.open(table.path, ada)
    one.settle()
    restored = Game.objects.values("moves", "version", "turn_token").get()
    assert x.press(cell="0,0") is None
    Game.objects.update(**restored)
    o = two.open(table.path, ben)
    x.wait_for(moves=0)
    assert x.press(cell="2,2") is None
    o.wait_for(moves=1)
    assert o.marks == {(2, 2): "X"}


def test_a_programs_turn_is_not_held_back_from_other_workers(transactional_db, new_stage, layer, ada):
    table = Table(ada)
    Caller().join(table.match.code)
    stage = new_stage(layer, topic_round=NEVER)
    assert stage.open(table.path, ada).press(cell="0,0") is None
    stage.wait_until(lambda: ("workers", "SubjectsChanged") in layer.sent)
