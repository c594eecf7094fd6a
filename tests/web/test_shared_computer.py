"""Whose games are these?"""

import re

import pytest
from django.conf import settings
from django.contrib.admin.models import LogEntry

from games.models import Player, User
from games.queries.history import career
from games.services import accounts, moderation
from games.tasks import mail
from tests.cast import PASSWORD, STARTER_WINS, Table, member, standings
from tests.web.pages import SOMEONE_ELSE, join, play, press, seat_link, seated, sign_in, sign_up, start, text_of, words


def test_each_name_at_a_screen_is_its_own_player_in_either_field(host):
    ann, bob = seated(start(host, "Ann", mode="screen", partner="Bob"))
    assert seated(start(host, "bob", mode="screen", partner="Ann")) == (bob, ann)
    form = host.get("/").context["form"]
    assert (form["name"].value(), form["partner"].value()) == ("Bob", "Ann")
    others = start(host, "Cy", mode="screen", partner="Bob", games=1)
    assert "Cy – Bob this screen" in words(host.get("/").text)
    assert text_of(play(others, host, host, STARTER_WINS), "status").startswith("Cy wins the match")
    assert text_of(press(host, others, action="rematch"), "status") == "Bob's turn"
    assert list(Player.objects.order_by("pk").values_list("name", flat=True)) == ["Ann", "Bob", "Cy"]


def test_at_a_shared_screen_a_new_name_takes_nobodys_games(host):
    fay, gus = seated(start(host, "Fay", mode="screen", partner="Gus"))
    assert len({seated(start(host, "Zed", mode="computer", **SOMEONE_ELSE))[0] for _ in range(2)} - {fay, gus}) == 1
    sign_up(host, "gus")
    assert (User.objects.get().player, Player.objects.get(pk=fay.pk).name) == (gus, "Fay")


def test_someone_from_the_screen_plays_others_as_themselves(host, friend):
    ann, bob = seated(start(host, "Ann", mode="screen", partner="Bob"))
    hosted, joined = start(host, "Bob"), start(friend, "Di")
    join(friend, hosted, "Di")
    join(host, joined, "Bob")
    assert (seated(hosted)[0], seated(joined)[1], Player.objects.get(pk=ann.pk).name) == (bob, bob, "Ann")
    for path, first, second in ((hosted, host, friend), (joined, friend, host)):
        assert "wins" in text_of(play(path, first, second, STARTER_WINS), "status")


@pytest.mark.parametrize("login_page", ["/accounts/login/", "/admin/login/"])
@pytest.mark.parametrize("logout_page", ["/accounts/logout/", "/admin/logout/"])
def test_a_guest_who_is_not_claimed_is_there_after_signing_out(host, friend, login_page, logout_page):
    account, path = member("teacher", is_staff=True), start(host)
    join(friend, path)
    destination = sign_in(host, "teacher", path=login_page).url
    assert destination.startswith("/accounts/claim/") == (login_page == "/accounts/login/")
    host.post("/accounts/claim/")
    assert "watching" in text_of(press(host, path, cell="0,0"), "alert")
    members_key = host.cookies[settings.SESSION_COOKIE_NAME].value
    host.post(logout_page)
    assert host.cookies[settings.SESSION_COOKIE_NAME].value != members_key
    assert host.get("/accounts/").status_code == 302
    assert text_of(press(host, path, cell="0,0"), "status") == "Ben's turn"
    assert account not in seated(path)


def test_someone_else_can_sign_up_without_the_guests_games(host):
    path = start(host)
    assert "I am not Ada" in host.get("/accounts/signup/").text
    sign_up(host, "cleo", someone_else="on")
    host.post("/accounts/logout/")
    assert (seated(path)[0].kind, text_of(host.get(path), "status")[:7]) == ("guest", "Waiting")


def test_a_guest_can_start_afresh(host):
    first = start(host)
    assert "Not Ada? Start afresh" in words(host.get("/").text)
    host.post("/accounts/afresh/")
    assert [seated(path)[0].name for path in (start(host, "Ben"), first)] == ["Ben", "Ada"]
    assert "Join game" in host.get(first).text


@pytest.mark.parametrize(
    "leave",
    [lambda player: accounts.delete_account(player.user), lambda p: moderation.set_suspended(p, suspended=True)],
    ids=["deleted", "suspended"],
)
def test_opponents_keep_what_they_earned(db, leave):
    winner, loser = member("winner"), member("loser")
    Table(winner, loser).play(*STARTER_WINS)
    leave(loser)
    assert [(row.name, row.record) for row in standings()] == [("winner", (1, 0, 0))]
    assert career(winner).total == (1, 0, 0)


def test_deleting_an_account_erases_the_guests_merged_into_it(host, friend, admin_client):
    sign_up(host, "ada")
    path = start(host)
    join(friend, path, "Augusta")
    renaming = {"action": "rename", "name": "Countess", "reason": "Augusta asked", "confirmed": "yes"}
    admin_client.post("/admin/games/player/", renaming | {"_selected_action": seated(path)[1].pk})
    friend.post(sign_in(friend, "ada").url, {"claim": ""})
    host.post("/accounts/delete/", {"password": PASSWORD})
    assert set(Player.objects.values_list("name", flat=True)) <= {"", "admin"}
    assert "Augusta" not in str(list(LogEntry.objects.values()))


@pytest.mark.django_db(transaction=True)
def test_a_reset_lifts_the_lock_and_the_lock_page_offers_it(host, friend, settings, mailoutbox):
    settings.MAIL_ENABLED = True
    sign_up(host, "Ada", email="ada@example.org")
    locked = [sign_in(friend, "ada", "a guess") for _ in range(5)][-1]
    assert (locked.status_code, 'href="/accounts/reset/"' in locked.text) == (429, True)
    friend.post("/accounts/reset/", {"email": "ada@example.org"})
    mail._outbox().join()
    form_page = friend.get(re.search(r"/accounts/reset/\S+", mailoutbox[0].body)[0]).url
    friend.post(form_page, {"new_password1": "three in a row", "new_password2": "three in a row"})
    assert sign_in(friend, "ada", "three in a row").status_code == 302


@pytest.mark.parametrize("username", ["राहुल", "สมศักดิ์", "مَریم\u200cبیگم", "தமிழ்"])
def test_usernames_in_any_script(host, friend, username):
    assert sign_up(host, username).status_code == sign_in(friend, username).status_code == 302


@pytest.mark.parametrize("username", ["two words", "<b>", "a/b"])
def test_what_a_username_cannot_have(host, username):
    assert "A username can have" in sign_up(host, username).text


@pytest.mark.parametrize("page", ["/accounts/", "/accounts/delete/", "/accounts/password/"])
def test_every_form_that_takes_a_password_is_locked_like_signing_in(host, page):
    def send(password):
        new = {"email": "new@example.org", "new_password1": "three in a row", "new_password2": "three in a row"}
        return host.post(page, new | {"password": password, "old_password": password}).status_code

    sign_up(host, "ada")
    before = User.objects.values_list("email", "password").get()
    assert [*map(send, "abcde"), send(PASSWORD)] == [200] * 4 + [429] * 2
    assert User.objects.values_list("email", "password").get() == before


def test_changing_the_email_address(host):
    sign_up(host, "ada")
    host.post("/accounts/", {"email": "ada@example.org", "password": PASSWORD})
    assert User.objects.get().email == "ada@example.org"


@pytest.mark.parametrize("has_mail", [False, True])
def test_a_reset_is_promised_only_with_mail(host, settings, has_mail):
    settings.MAIL_ENABLED = has_mail
    assert ("reset a forgotten password" in host.get("/accounts/signup/").text) == has_mail
    assert ("Ask whoever runs this site" in host.get("/accounts/login/").text) != has_mail


def test_a_guest_outlasts_a_sign_in_whose_answer_is_lost(host):
    path = start(host)
    member("teacher")
    key = host.cookies[settings.SESSION_COOKIE_NAME].value
    sign_in(host, "teacher")
    host.cookies[settings.SESSION_COOKIE_NAME] = key
    assert (host.get("/accounts/").status_code, path in host.get("/").text) == (302, True)


def test_lent_seats_stay_with_whoever_they_were_lent_to(host, browser):
    member("teacher")
    computer, before, during = browser(), start(host), start(host)
    computer.post(seat_link(host, before))
    sign_in(computer, "teacher")
    computer.post(seat_link(host, during))
    assert [path in computer.get("/").text for path in (before, during)] == [True, True]
    computer.post("/accounts/logout/")
    assert [path in computer.get("/").text for path in (before, during)] == [True, False]
