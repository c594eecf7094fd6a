"""These also run on PostgreSQL, which is the one that refuses NUL."""

import pytest
from django.conf import settings

from tests.web.pages import start


def test_nul_in_the_session_cookie(client, db):
    assert (
        client.get("/", headers={"Cookie": settings.SESSION_COOKIE_NAME + r'="abcdefgh\000ijkl"'}).status_code == 400
    )


@pytest.mark.parametrize("host_header", ["[1:2]", "example.org:99999"])
def test_a_host_that_is_no_address(host, host_header):
    assert host.get(start(host), headers={"Host": host_header}).status_code == 400


@pytest.mark.parametrize("model", ["games/game", "games/user", "auth/group"])
@pytest.mark.parametrize("selected", ["x", "", "9" * 30])
def test_selecting_what_is_no_row(admin_client, model, selected):
    fields = {"action": "delete_selected", "_selected_action": selected}
    assert admin_client.post(f"/admin/{model}/", fields).status_code == 400


@pytest.mark.parametrize("page", ["games/match/?mode__exact", "games/player/?kind__exact", "games/user/?q"])
def test_nul_in_admins_filters(admin_client, page):
    assert admin_client.get(f"/admin/{page}=%00").status_code in (200, 302, 400)
