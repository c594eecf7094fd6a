"""A link for another device gives one seat, for as long as its owner means it to."""

import pytest

from games.models import SingleUseLink, User
from games.services import links
from tests.cast import PASSWORD, STARTER_WINS, member
from tests.web.pages import join, marks_in, play, seat_link, sign_in, sign_up, start

NEW = "three in a row"


@pytest.fixture
def path(host, friend):
    path = start(host)
    join(friend, path)
    return path


@pytest.fixture
def phone(browser):
    return browser()


@pytest.mark.parametrize("enter", [lambda phone: sign_in(phone, "ada"), lambda phone: sign_up(phone, "cleo")])
def test_a_seat_stays_through_signing_in(host, phone, path, enter):
    member("ada")
    phone.post(seat_link(host, path))
    enter(phone)
    assert (phone.get("/accounts/").status_code, marks_in(phone, path)) == (200, "X")


def by_its_owner(host, admin_client):
    host.post("/accounts/password/", {"old_password": PASSWORD, "new_password1": NEW, "new_password2": NEW})


def in_admin(host, admin_client):
    page = f"/admin/games/user/{User.objects.get(username='ada').pk}/password/"
    admin_client.post(page, {"password1": NEW, "password2": NEW, "usable_password": "true"})


@pytest.mark.parametrize("change_password", [by_its_owner, in_admin])
def test_a_new_password_ends_ones_own_loans_and_unused_links(
    host, friend, phone, browser, admin_client, path, change_password
):
    bens_phone, over = browser(), start(host, games=1)
    join(friend, over)
    for client, link in ((phone, seat_link(host, path)), (phone, seat_link(host, over))):
        client.post(link)
    bens_phone.post(seat_link(friend, path))
    play(over, host, friend, STARTER_WINS)
    sign_up(host, "ada")
    unused = seat_link(host, path)
    assert [marks_in(phone, each) for each in (path, over)] == ["X", "X"]
    change_password(host, admin_client)
    assert User.objects.get(username="ada").check_password(NEW)
    assert [marks_in(phone, each) for each in (path, over)] == ["", ""]
    assert (browser().post(unused).status_code, marks_in(bens_phone, path)) == (404, "O")


def test_a_link_outlasts_asking_for_another_until_either_is_used(host, phone, browser, path):
    copied, second = seat_link(host, path), seat_link(host, path)
    assert (phone.post(copied).url, browser().post(second).status_code) == (path, 404)


def test_only_so_many_links_are_kept(host, path):
    for _ in range(links.MOST_TO_ONE_THING + 2):
        seat_link(host, path)
    assert SingleUseLink.objects.count() == links.MOST_TO_ONE_THING


def test_a_used_link_leads_its_own_browser_to_the_match(host, phone, browser, path):
    link = seat_link(host, path)
    phone.post(link)
    assert (phone.get(link).url, phone.post(link).url, browser().get(link).status_code) == (path, path, 404)


@pytest.mark.parametrize(
    "pasted", ["http://192.168.1.5:8000{}", " example.org{} ", "Open this: <https://example.org{}>."]
)
def test_a_link_can_be_pasted_as_a_code(host, phone, path, pasted):
    link = seat_link(host, path)
    assert phone.get("/go/", {"code": pasted.format(link)}).url == link
    assert phone.get("/go/", {"code": pasted.format(link.replace("seat", "nothing"))}).status_code == 404
