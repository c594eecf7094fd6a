import pytest

from games.models import Game, Player
from games.queries.history import career
from games.queries.scores import Selection, games_per_day, records_by_player
from games.refusals import Refusal
from games.rules import Mark
from games.services import counting, moderation
from games.services.players import computer_player
from tests.cast import STARTER_WINS, TIE, Table, beats, member, standings

pytestmark = pytest.mark.django_db


def test_a_career(ada, ben):
    beats(ada, ben)
    beats(ben, ada, size=4, win_length=3)
    Table(ada, opponent=computer_player("hard")).play(*TIE)
    counting.count_all()
    assert career(ada) == (
        (1, 1, 1),
        [(("classic", 3, 3), (1, 1, 0)), (("classic", 4, 3), (0, 0, 1))],
        [(ben, (1, 0, 1))],
        1,
        [(computer_player("hard"), (0, 1, 0))],
    )
    assert records_by_player(Selection(mode="online")) == {ada.pk: (1, 0, 1), ben.pk: (1, 0, 1)}
    assert [count for _, count in games_per_day(Selection(), days=2)] == [0, 3]


def test_voiding_restoring_and_correcting_fix_every_total(ada, ben):
    table = beats(ada, ben, games=2).next_game().play(*TIE)
    first = table.match.games.get(number=1)

    def totals():
        counting.count_all()
        return table.now.score, career(ada).total, records_by_player(Selection())[ben.pk]

    moderation.void_game(first)
    assert totals() == ((0, 0, 1), (0, 1, 0), (0, 1, 0))
    assert table.now.match.status == "finished"
    moderation.restore_game(first)
    assert totals() == ((1, 0, 1), (1, 1, 0), (0, 1, 1))
    moderation.correct_result(first, winner=Mark.O)
    assert totals() == ((0, 1, 1), (0, 1, 1), (1, 1, 0))
    first.refresh_from_db()
    assert (first.ending, list(first.position.moves)) == ("adjudicated", STARTER_WINS)


def test_a_running_game_has_no_result_to_change(ada, ben):
    table = Table(ada, ben)
    before = table.now
    with pytest.raises(Refusal, match="no result"):
        moderation.correct_result(Game.objects.get(), winner=Mark.X)
    assert table.now == before


@pytest.mark.django_db(transaction=True)
def test_suspension():
    ada, ben = member("ada"), member("ben")
    finished, running = beats(ada, ben, games=1), Table(ada, ben)
    first, second = standings()
    moderation.set_suspended(ada, suspended=True)
    assert (running.now.game.ending, standings()) == ("unscored", [second._replace(rank=1)])
    assert (finished.refusal(ada, "rematch"), finished.refusal(ben, "rematch")) == ("suspended", "no_rematch")
    for attempt in (lambda: Table(ada), lambda: Table(ben, ada)):
        with pytest.raises(Refusal, match="suspended"):
            attempt()
    moderation.set_suspended(Player.objects.get(pk=ada.pk), suspended=False)
    assert standings() == [first, second]
