"""A form that is sent twice, by a browser that never takes in the first answer."""

import copy
import re

import pytest
from django.contrib.admin.models import LogEntry
from django.test import Client

from games.models import Game, Match, Player, User
from tests.cast import PASSWORD, STARTER_WINS, Table
from tests.web.pages import join, seat_link, start, text_of

NAVIGATION = {"Accept": "text/html"}
NEW_ACCOUNT = {"username": "ada", "password1": PASSWORD, "password2": PASSWORD}


def form_on(client, page, **fields):
    return dict(re.findall(r'type="hidden" name="(\w+)" value="(\w+)"', client.get(page).text)) | fields


def press_twice(client, page, below="", **fields):
    fields, cookies = form_on(client, page, **fields), copy.deepcopy(client.cookies)
    first = client.post(page + below, fields, headers=NAVIGATION)
    client.cookies = cookies
    second = client.post(page + below, fields, headers=NAVIGATION, follow=True)
    assert second.redirect_chain[0][0] == first.url
    return second


@pytest.fixture
def browser(db):
    return lambda: Client()


def test_play_a_friend(host):
    assert "Waiting for your friend" in press_twice(host, "/", name="Ada").text
    assert Match.objects.count() == 1
    press_twice(host, "/", name="Ada")
    assert (Match.objects.count(), Player.objects.count()) == (2, 1)


def test_sign_up_and_delete(host):
    assert "Account" in press_twice(host, "/accounts/signup/", **NEW_ACCOUNT).text
    assert "has been deleted" in press_twice(host, "/accounts/delete/", password=PASSWORD).text
    assert not User.objects.exists()


def test_a_second_press_after_the_first_answer_changed_the_csrf_cookie(db):
    client = Client(enforce_csrf_checks=True)
    fields = form_on(client, "/accounts/signup/", **NEW_ACCOUNT)
    assert [client.post("/accounts/signup/", fields).url for _ in range(2)] == ["/", "/"]
    assert client.get("/accounts/").status_code == 200


def test_another_browser_is_not_signed_in_by_the_same_form(host, friend):
    fields = form_on(host, "/accounts/signup/", **NEW_ACCOUNT)
    friend.get("/")
    for client in (host, friend):
        client.post("/accounts/signup/", fields)
    assert [client.get("/accounts/").status_code for client in (host, friend)] == [200, 302]


def test_join_continue_here_and_a_move(host, friend, browser):
    host.get("/")
    path, phone = start(host), browser()
    assert text_of(press_twice(friend, path, "join/", name="Ben"), "status") == "Ada's turn"
    assert text_of(press_twice(phone, seat_link(host, path)), "status") == "Your turn"
    assert text_of(press_twice(phone, path, cell="1,1"), "alert") == ""
    assert Game.objects.get().moves == "bb"


def test_an_admin_action(admin_client, ada, ben):
    Table(ada, ben).play(*STARTER_WINS)
    fields = {"action": "rename", "_selected_action": ada.pk, "confirmed": "yes", "name": "Al", "reason": "asked"}
    assert "done" in press_twice(admin_client, "/admin/games/player/", **fields).text
    assert LogEntry.objects.count() == 1


def test_a_form_that_comes_back_is_shown_by_a_get_and_only_once(host):
    response = press_twice(host, "/", name="x" * 31)
    assert (response.request["REQUEST_METHOD"], "this one has 31" in response.text) == ("GET", True)
    assert "this one has 31" not in host.get("/").text


@pytest.mark.parametrize("form", ["join/", "hint/", "device/"])
def test_a_get_of_a_forms_address_leads_to_the_match(host, friend, form):
    for client in (host, friend):
        client.get("/")
    path = start(host)
    join(friend, path)
    assert host.get(path + form).url == path
    assert host.get("/accounts/logout/").url == "/"
