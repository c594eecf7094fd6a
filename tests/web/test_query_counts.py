"""Each list takes a fixed number of queries, however long it is."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.ephemeral import presence
from games.rules import Mark
from games.services.accounts import player_of
from tests.cast import STARTER_WINS, Table, member


@pytest.mark.parametrize("rows", [1, 6])
def test_lists(admin_client, admin_user, rows):
    me = player_of(admin_user)
    for number in range(rows):
        opponent = member(f"member{number}")
        table = Table(me, opponent).play(*STARTER_WINS).next_game()
        presence.renew([(Table(opponent, listed=True).match.pk, Mark.X)])
    admin_client.get("/")
    expected = {
        "/": 5,
        "/open/": 4,
        table.path: 5,
        "/scores/": 5,
        f"/players/{me.pk}/": 9,
        "/admin/games/playerscore/": 8,
        "/admin/games/player/": 4,
        "/admin/games/user/": 6,
        "/admin/games/match/": 4,
        "/admin/games/game/": 4,
        "/admin/games/game/?q=member": 4,
    }
    counted = {}
    for page in expected:
        with CaptureQueriesContext(connection) as queries:
            assert admin_client.get(page).status_code == 200
        counted[page] = len(queries)
    assert counted == expected
