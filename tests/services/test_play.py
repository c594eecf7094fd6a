import pytest
from channels.layers import get_channel_layer

from games.models import Game, Match
from games.queries.matches import load_snapshot
from games.queries.snapshot import Snapshot
from games.refusals import Refusal
from games.rules import Mark
from games.sources import SAME_SCREEN
from tests.cast import STARTER_WINS, TIE, Table


@pytest.fixture
def table(ada, ben):
    return Table(ada, ben)


def test_a_win_and_a_tie_add_up(table):
    assert (table.play(*STARTER_WINS).now.winner, table.now.game.ending) == ("X", "line")
    assert table.next_game().now.mover == "O"
    assert (table.play(*TIE).now.game.ending, table.now.score) == ("full", (1, 0, 1))


def test_refused_moves(table, ada, ben, cleo):
    assert table.refusal(ben, "move", (0, 0)) == "not_your_turn"
    assert table.refusal(cleo, "move", (0, 0)) == "watching"
    assert table.refusal(ada, "move", (-1, 0)) == "off_board"
    assert table.refusal(ada, "move") == table.refusal(ada, "dance") == "malformed"
    table.play(*STARTER_WINS[:2])
    assert table.refusal(ada, "move", STARTER_WINS[1]) == "cell_taken"
    table.play(*STARTER_WINS[2:])
    assert table.refusal(ben, "move", (2, 2)) == "game_over"


def test_a_late_move_is_never_played_on_a_later_turn(table, ada):
    late = table.action("move", (2, 2))
    table.play((0, 0), (1, 1))
    assert table.refusal(ada, late) == "stale"


def test_a_repeated_move_is_refused_even_after_a_take_back(table, ada, ben):
    move = table.action("move", (0, 0))
    table.send(ada, move)
    table.press(ada, "takeback")
    assert table.press(ben, "accept").position.moves == ()
    assert table.refusal(ada, move) == "stale"


def test_an_offer_made_meanwhile_does_not_spoil_a_move(table, ada, ben):
    seen = table.play((0, 0), (1, 1)).now
    move = table.action("move", (2, 2))
    table.press(ben, "tie")
    after = table.send(ada, move, cached=seen)
    assert (len(after.position.moves), after.game.offer_kind) == (3, "")


def test_an_outdated_snapshot_refuses_nothing(table, ben):
    before = table.now
    table.play((0, 0))
    assert len(table.send(ben, table.action("move", (1, 1)), cached=before).position.moves) == 2


def test_an_ordinary_move_is_one_statement(table, ada, django_assert_num_queries):
    known, move = table.now, table.action("move", (0, 0))
    with django_assert_num_queries(1):
        after = table.send(ada, move, cached=known)
    assert after == table.now


def test_a_move_stands_when_publishing_fails(table, monkeypatch, caplog, django_capture_on_commit_callbacks, settings):
    async def fail(*arguments):
        raise ConnectionError

    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    monkeypatch.setattr(get_channel_layer(), "group_send", fail)
    with django_capture_on_commit_callbacks(execute=True):
        table.play((0, 0))
    assert table.now.position.moves == ((0, 0),)
    assert "Redis failed" in caplog.text


def test_a_snapshot_survives_as_plain_data(ada, ben):
    import msgpack

    snapshot = Table(ada, ben, turn_seconds=30).play((0, 0), (1, 1)).now
    assert Snapshot.from_data(msgpack.unpackb(msgpack.packb(snapshot.to_data()))) == snapshot


def test_joining(ada, ben, cleo):
    table = Table(ada, host_mark=Mark.O, first=Mark.O)
    assert table.refusal(ada, "move", (0, 0)) == "not_started"
    assert table.join(ada).match.status == "waiting"
    joined = table.join(ben)
    assert (joined.x.name, joined.o.name, joined.mover) == ("Ben", "Ada", "O")
    assert table.join(ben) == joined
    with pytest.raises(Refusal, match="already joined"):
        table.join(cleo)
    assert table.refusal(ada, "cancel") == "already_joined"


def test_a_cancelled_invitation_cannot_be_joined(ada, ben):
    table = Table(ada)
    assert table.press(ada, "cancel").match.status == "cancelled"
    with pytest.raises(Refusal, match="over"):
        table.join(ben)


def test_a_take_back_needs_an_answer_to_that_very_offer(table, ada, ben):
    assert table.refusal(ada, "takeback") == "nothing_to_take_back"
    table.play((0, 0), (1, 1), (2, 2), (0, 1)).press(ada, "takeback")
    assert table.refusal(ada, "accept") == "offer_gone"
    assert table.refusal(ben, "tie") == "offer_open"
    old_answer = table.action("accept")
    table.press(ben, "decline")
    table.play((1, 0), (1, 2)).press(ada, "takeback")
    assert table.refusal(ben, old_answer) == "offer_gone"
    assert table.press(ben, "accept").position.moves == ((0, 0), (1, 1), (2, 2), (0, 1))


def test_an_offer_of_a_tie_outlasts_its_makers_move(table, ada, ben):
    assert table.refusal(ada, "tie") == "too_early"
    table.play((0, 0), (1, 1)).press(ada, "tie")
    table.play((2, 2))
    assert (table.press(ben, "accept").game.ending, table.now.score) == ("agreement", (0, 0, 1))


def test_resigning_and_leaving(table, ada, ben):
    assert table.play((0, 0)).refusal(ben, "resign") == "too_early"
    assert table.play((1, 1)).refusal(ben, "leave") == "too_late_to_leave"
    resignation = table.action("resign")
    assert table.send(ada, resignation).winner == "O"
    assert table.next_game().play((0, 0)).refusal(ada, resignation) == "stale"
    left = table.press(ada, "leave")
    assert (left.match.status, left.game.ending, left.score) == ("finished", "unscored", (0, 1, 0))


def test_the_next_game_waits_for_both(table, ada, ben):
    assert table.refusal(ada, "next") == table.refusal(ada, "end") == "game_running"
    press = table.play(*TIE).action("next")
    assert table.send(ada, press) == table.send(ada, press)
    assert table.now.game.number == 1
    assert table.send(ben, press).game.number == 2
    assert table.send(ben, press).game.number == 2


def test_a_match_ends_after_its_planned_games_and_a_rematch_follows(ada, ben):
    table = Table(ada, ben, games=2, size=4, win_length=3).play(*STARTER_WINS)
    assert table.refusal(ada, "rematch") == "match_running"
    table.next_game().play(*STARTER_WINS)
    assert table.refusal(ada, "next") == "match_over"
    assert not table.press(ada, "rematch").match.rematch_code
    rematch = load_snapshot(Match.objects.get(code=table.press(ben, "rematch").match.rematch_code).pk)
    assert (rematch.x.name, rematch.mover, rematch.match.terms.size, rematch.match.terms.games_planned) == (
        "Ada",
        "X",
        4,
        2,
    )
    assert (rematch.score, rematch.other_matches) == ((0, 0, 0), (1, 1, 0))


def test_the_all_time_record_follows_players_not_marks(ada, ben):
    Table(ben, ada).play(*STARTER_WINS)
    assert Table(ada, ben).now.other_matches == (0, 1, 0)


def test_one_screen(ada, ben):
    table = Table(ada, opponent=ben, source=SAME_SCREEN)
    for cell in STARTER_WINS[:4]:
        table.press(ada, "move", cell)
    assert table.press(ada, "takeback").mover == "O"
    assert table.press(ada, "resign").winner == "X"
    assert table.press(ada, "next").game.number == 2
    assert Game.objects.count() == 2


def test_on_one_screen_the_other_person_is_asked_about_a_tie(ada, ben):
    table = Table(ada, opponent=ben, source=SAME_SCREEN).play((0, 0), (1, 1))
    for _ in range(2):
        assert table.press(ada, "tie").is_running
    assert table.press(ada, "accept").game.ending == "agreement"


def test_no_declined_offer_can_be_repeated_until_a_move_is_made(table, ada, ben):
    table.play((0, 0), (1, 1))
    for offer in ("tie", "takeback"):
        table.press(ada, offer)
        table.press(ben, "decline")
    assert table.refusal(ada, "tie") == table.refusal(ada, "takeback") == "offer_declined"
    assert table.play((2, 2)).press(ada, "tie").game.offer_by == "X"


def test_a_move_that_is_sent_again_is_known_for_a_repeat(table, ada):
    move = table.play(*STARTER_WINS[:4]).action("move", STARTER_WINS[4])
    table.send(ada, move)
    assert table.refusal(ada, move) == "repeat"
