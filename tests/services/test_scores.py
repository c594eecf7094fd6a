from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import BoardKind, Game, Player
from games.queries.history import career
from games.queries.scores import Selection, Standings, games_per_day, records_by_player
from games.refusals import Refusal
from games.rules import Mark
from games.services import counting, moderation
from games.services.players import computer_player
from games.sources import SAME_SCREEN
from tests.cast import STARTER_WINS, TIE, Table, member, standings

pytestmark = pytest.mark.django_db


def beats(winner, loser, **options):
    return Table(winner, loser, **options).play(*STARTER_WINS)


def table_of(**options):
    return [(row.rank, row.name, row.points) for row in standings(**options)]


def test_farming_one_accomplice_does_not_top_the_table():
    farmer, accomplice, honest, one, two = map(member, ["farmer", "accomplice", "honest", "one", "two"])
    for _ in range(20):
        beats(farmer, accomplice)
    beats(honest, one)
    Table(two, honest).play(*TIE)
    assert table_of() == [(1, "honest", 1.5), (2, "farmer", 1), (3, "two", 0.5), (4, "accomplice", 0), (4, "one", 0)]
    assert standings()[1].record == (20, 0, 0)


def test_what_never_ranks(cleo):
    ada, ben = member("ada"), member("ben")
    beats(ben, ada)
    before = standings()
    beats(ada, cleo)
    Table(ada, opponent=computer_player("easy")).play(*STARTER_WINS)
    Table(ada, opponent=cleo, source=SAME_SCREEN).play(*STARTER_WINS)
    Table(ada, ben).press(ben, "leave")
    moderation.void_game(beats(ada, ben).match.games.get())
    assert standings() == before


def test_standings_by_period_and_board():
    ada, ben = member("ada"), member("ben")
    beats(ada, ben)
    Game.objects.update(finished_at=timezone.now() - timedelta(days=40))
    beats(ben, ada, size=4, win_length=3)
    assert table_of() == [(1, "ada", 0.5), (1, "ben", 0.5)]
    assert table_of(board=BoardKind.from_key("3-3"))[0] == (1, "ada", 1)
    assert table_of(is_recent=True)[0] == (1, "ben", 1)


def test_a_career(ada, ben):
    beats(ada, ben)
    beats(ben, ada, size=4, win_length=3)
    Table(ada, opponent=computer_player("hard")).play(*TIE)
    counting.count_all()
    assert career(ada) == (
        (1, 1, 1),
        [(("classic", 3, 3), (1, 1, 0)), (("classic", 4, 3), (0, 0, 1))],
        [(ben, (1, 0, 1))],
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
    moderation.set_suspended(ada, suspended=True)
    assert (running.now.game.ending, table_of()) == ("unscored", [(1, "ben", 0)])
    assert (finished.refusal(ada, "rematch"), finished.refusal(ben, "rematch")) == ("suspended", "no_rematch")
    for attempt in (lambda: Table(ada), lambda: Table(ben, ada)):
        with pytest.raises(Refusal, match="suspended"):
            attempt()
    moderation.set_suspended(Player.objects.get(pk=ada.pk), suspended=False)
    assert table_of()[0] == (1, "ada", 1)


def test_equals_share_a_rank_across_pages():
    winner = member("winner")
    for name in "abc":
        beats(winner, member(name))
    counting.count_all()
    assert [(row.rank, row.name) for row in Standings()[2:4]] == [(2, "b"), (2, "c")]
