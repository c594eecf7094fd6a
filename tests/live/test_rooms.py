"""How a room hears of each kind of change. The sweep runs only where a test calls it."""

from games.live import presence
from games.models import Game
from games.services import players, reactions
from games.services.actor import Actor
from games.services.players import computer_player
from tests.cast import Table
from tests.web.pages import words


def shown_by(page):
    return words(page.next_with("html")["html"])


def test_a_move_that_came_by_no_socket(stage, table, ben):
    page = stage.open(table.path, ben)
    stage.wait_until(lambda: not stage.worker.hub.has_reloads.is_set())
    stage.sweep()  # By now the check that follows a room's opening is over, and cannot be what finds the move.
    table.play((1, 1))
    page.wait_for(canMove=True)
    assert page.marks == {(1, 1): "X"}


def test_a_change_from_outside_the_match(stage, table, ada, ben):
    page = stage.open(table.path, ben)
    stage.sweep()
    players.rename(player=ada, name="Adelaide")
    assert "Adelaide's turn" in shown_by(page)


def test_a_player_who_arrives_by_no_socket_and_then_goes_quiet(stage, table, ada, ben):
    page = stage.open(table.path, ben)
    presence.attend(table.match.pk, Actor(ada.pk).marks_in(table.now))
    assert shown_by(page).endswith("Ada connected")
    presence.seated._expiries.clear()
    stage.sweep()
    assert shown_by(page).endswith("Ada away")


def test_a_reaction(stage, table, ada):
    watcher = stage.open(table.path)
    reactions.react(snapshot=table.now, actor=Actor(ada.pk), reaction="👍")
    assert watcher.next_with("reaction") == {"reaction": "👍", "mark": "X"}


def test_the_computer_is_woken_when_it_is_to_move(stage, ada):
    page = stage.open(Table(ada, opponent=computer_player("easy")).path, ada)
    must_move = stage.worker.dispatcher.computer_must_move
    assert not must_move.is_set()
    page.press(cell="1,1")
    stage.wait_until(must_move.is_set)


def test_the_sweep_finds_a_change_that_was_never_published_even_an_older_one(stage, table, ben):
    page = stage.open(table.path, ben)
    for version, moves, marks in ((9, "bb", {(1, 1): "X"}), (5, "", {})):
        Game.objects.update(moves=moves, version=version, turn_token=version)
        stage.sweep()
        page.wait_for(version=version)
        assert page.marks == marks


def test_a_change_between_a_pages_first_read_and_its_rooms_opening(stage, table, ben, monkeypatch):
    def attend_after_a_move(*arguments, attend=presence.attend):
        Game.objects.update(moves="bb", version=9, turn_token=9)
        return attend(*arguments)

    monkeypatch.setattr(presence, "attend", attend_after_a_move)
    page = stage.open(table.path, ben)
    assert page.marks == {}
    page.wait_for(version=9)


def test_a_broken_match_is_logged_once_and_the_others_go_on(stage, table, ada, ben, caplog):
    broken = Table(ada, ben)
    stage.open(broken.path, ada)
    sound = stage.open(table.path, ben)
    for version, moves in ((9, "bb"), (10, "bbaa")):
        broken.match.games.update(moves="?!", version=version)
        table.match.games.update(moves=moves, version=version)
        stage.sweep()
        sound.wait_for(version=version)
    assert caplog.text.count(f"Showing the board for match {broken.match.pk} failed") == 1


def test_a_room_is_closed_by_the_sweep_after_its_last_page(stage, table, ada):
    stage.open(table.path, ada).close()
    assert list(stage.worker.hub.rooms) == [table.match.pk]
    stage.sweep()
    assert not stage.worker.hub.rooms
