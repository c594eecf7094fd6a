from importlib import import_module

from django.apps import apps
from django.contrib.sessions.backends.db import SessionStore

from tests.cast import Table
from tests.web.pages import press, text_of


def test_a_seat_that_version_1_0_0_noted_in_a_session_is_kept_into_its_rematch(client, ada, ben):
    table = Table(ada, ben)
    table.press(ada, "leave")
    table.press(ada, "rematch")
    rematch = f"/m/{table.press(ben, 'rematch').match.rematch_code}/"
    session = SessionStore()
    session["seats"] = {str(table.match.pk): "O", "999": "X"}
    session.create()
    import_module("games.migrations.0005_lend_seats_from_sessions").lend_seats(apps, None)
    client.cookies["sessionid"] = session.session_key
    assert text_of(press(client, rematch, cell="0,0"), "status") == "Ada's turn"
