from datetime import timedelta

from django.contrib.sessions.models import Session
from django.utils import timezone

from games.models import Game, Match, Player
from games.tasks.upkeep import run_upkeep
from tests.cast import STARTER_WINS, Table, member


def age_everything(days):
    then = timezone.now() - timedelta(days=days)
    Game.objects.update(active_at=then)
    Match.objects.update(created_at=then)
    Player.objects.update(created_at=then)


def test_upkeep_clears_only_what_nobody_will_come_back_for(ada, ben, cleo):
    member("dora")
    Table(cleo)
    idle = Table(ada, ben).play(*STARTER_WINS).next_game().play((0, 0), (1, 1))
    for key, days in (("old", -1), ("current", 1)):
        Session.objects.create(session_key=key, expire_date=timezone.now() + timedelta(days=days))

    age_everything(days=6)
    run_upkeep()
    assert sorted(Match.objects.values_list("status", flat=True)) == ["playing", "waiting"]
    assert Session.objects.get().session_key == "current"

    age_everything(days=29)
    run_upkeep()
    assert (Match.objects.get().status, Player.objects.count()) == ("playing", 4)

    age_everything(days=31)
    run_upkeep()
    assert (idle.now.match.status, idle.now.game.ending, idle.now.score) == ("finished", "unscored", (1, 0, 0))
    assert sorted(Player.objects.values_list("name", flat=True)) == ["Ada", "Ben", "dora"]

    age_everything(days=3650)
    run_upkeep()
    assert Game.objects.count() == 2


def test_upkeep_closes_what_a_suspension_left_open(ada, ben, cleo):
    left_open, other = Table(ada, ben), Table(ben, cleo)
    Player.objects.filter(pk=ada.pk).update(suspended=True)
    run_upkeep()
    assert (left_open.now.match.status, other.now.match.status) == ("finished", "playing")
