"""Each list takes a fixed number of queries, however long it is."""

from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.live import presence
from games.rules import Mark
from games.services.accounts import player_of
from tests.cast import STARTER_WINS, Table, catch_up, member


def test_lists(admin_client, admin_user):
    me, counted = player_of(admin_user), []
    admin_client.get("/")  # A first visit renews the session.
    for names in ("ab", "cdef"):
        for name in names:
            opponent = member(f"member{name}")
            table = Table(me, opponent).play(*STARTER_WINS).next_game()
            presence.seated.renew([(Table(opponent, listed=True).match.pk, Mark.X)])
        catch_up()
        admin = ["playerscore/", "player/", "user/", "match/", "game/", "game/?q=member"]
        pages = [
            "/",
            "/open/",
            table.path,
            "/scores/",
            f"/players/{me.pk}/",
            f"/players/{me.pk}/opponents/",
            "/admin/",
        ]
        counted.append(
            [queries_for(admin_client, page) for page in pages + [f"/admin/games/{each}" for each in admin]]
        )
    assert counted[0] == counted[1]
    assert max(counted[0]) <= 23


def queries_for(client, page):
    with CaptureQueriesContext(connection) as queries:
        assert client.get(page).status_code == 200
    return len(queries)
