import csv
import io
import re

import pytest
from axes.models import AccessAttempt
from django.conf import settings
from django.contrib.admin.models import LogEntry

from games.models import Game, Match, Player, User
from games.queries.history import career
from games.services import counting
from games.tasks import mail
from tests.cast import PASSWORD, STARTER_WINS, TIE, Table, member, standings
from tests.web.pages import download, join, play, press, sign_in, sign_up, start, text_of, words


def test_signing_up_keeps_the_history_and_the_seat(host, friend):
    path = start(host)
    join(friend, path)
    play(path, host, friend, STARTER_WINS[:2])
    sign_up(host, "Lovelace")
    assert text_of(play(path, host, friend, STARTER_WINS[2:]), "status") == "Lovelace wins You won. Well played!"
    counting.count_all()
    assert career(User.objects.get().player).total == (1, 0, 0)
    assert Player.objects.count() == 2


def test_claiming_moves_the_seats_and_signing_out_gives_them_up(host, friend):
    account = member("ada", is_staff=True)
    path = start(host)
    join(friend, path)
    question = sign_in(host, "ADA", path=f"/accounts/login/?next={path}").url
    assert "Are you Ada?" in words(host.get(question).text)
    assert host.post(question, {"claim": ""}).url == path
    assert Match.objects.get().player_x == account
    assert text_of(play(path, host, friend, [(0, 0), (1, 1)]), "status") == "ada's turn"
    host.post("/accounts/logout/")
    assert "watching" in text_of(press(host, path, cell="2,2"), "alert")


def test_a_match_against_your_own_account_stays_with_the_guest_and_never_ranks(host, friend):
    sign_up(host, "ada")
    path = start(host)
    join(friend, path)
    friend.post(sign_in(friend, "ada").url, {"claim": ""})
    assert text_of(play(path, host, friend, STARTER_WINS), "status") == "ada wins You won. Well played!"
    assert (Match.objects.get().player_o.kind, standings()) == ("guest", [])


def test_a_guests_old_session_cannot_act_for_the_member_they_became(host, friend, browser):
    path = start(host)
    join(friend, path)
    copy = browser()
    session = copy.session
    session["player"] = Match.objects.get().player_x_id
    session.save()
    sign_up(host, "ada")
    assert "watching" in text_of(press(copy, path, cell="0,0"), "alert")


def test_a_poll_sent_before_signing_in_does_not_sign_out(host):
    path = start(host)
    old_key = host.cookies[settings.SESSION_COOKIE_NAME].value
    sign_up(host, "ada")
    host.cookies[settings.SESSION_COOKIE_NAME] = old_key
    assert settings.SESSION_COOKIE_NAME not in host.get(f"{path}updates/").cookies


@pytest.mark.parametrize(("taken", "typed"), [("Ada", "aDA"), ("Émile", "éMILE"), ("Ada", "\uff21da")])
def test_usernames_ignore_case(host, friend, taken, typed):
    sign_up(host, taken)
    assert "already exists" in sign_up(friend, typed).text
    assert sign_in(friend, typed).status_code == 302


@pytest.mark.parametrize("login_page", ["/accounts/login/", "/admin/login/"])
def test_failed_sign_ins_lock_one_name_at_one_address(browser, login_page):
    member("ada", is_staff=True)
    member("ben", is_staff=True)
    for name in ("ada", "Ada", "ADA", "aDa ", "adA"):
        sign_in(browser(), name, "a guess", login_page)
    locked = sign_in(browser(), "ada", path=login_page)
    assert locked.status_code == 429
    assert "Too many failed sign-ins" in locked.text
    assert sign_in(browser(), "ben", path=login_page).status_code == 302
    assert sign_in(browser(REMOTE_ADDR="127.0.0.2"), "ada", path=login_page).status_code == 302


def test_sign_ups_are_limited(browser, settings):
    settings.SIGNUPS_PER_HOUR = 1
    assert [sign_up(browser(), name).status_code for name in ("ada", "ben")] == [302, 429]


@pytest.mark.parametrize("name", ["ada", "Computer"])
def test_a_guest_cannot_pass_for_a_member_or_the_computer(host, friend, name):
    sign_up(host, "ada")
    page = words(host.get(start(friend, name)).text)
    assert f"X: {name} guest" in page
    assert "X: ada member" in words(friend.get(start(host, "ignored")).text)


def test_changing_a_password(host, friend):
    sign_up(host, "ada")
    new = "three in a row wins"
    host.post("/accounts/password/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new})
    assert (sign_in(friend, "ada").status_code, sign_in(friend, "ada", new).status_code) == (200, 302)
    assert host.get("/accounts/").status_code == 200


@pytest.mark.django_db(transaction=True)
def test_a_password_reset_needs_mail(host, friend, settings, mailoutbox):
    sign_up(host, "ada", email="ada@example.org")
    assert friend.get("/accounts/reset/").status_code == 404
    assert "Forgotten" not in friend.get("/accounts/login/").text
    settings.MAIL_ENABLED = True
    friend.post("/accounts/reset/", {"email": "ada@example.org"})
    mail._outbox().join()
    form_page = friend.get(re.search(r"/accounts/reset/\S+", mailoutbox[0].body)[0]).url
    friend.post(form_page, {"new_password1": "three in a row", "new_password2": "three in a row"})
    assert sign_in(friend, "ada", "three in a row").status_code == 302


def test_downloading_your_games(host, friend, cleo, ben):
    path = start(host, "Zoë")
    join(friend, path, "=1+1")
    play(path, host, friend, STARTER_WINS)
    Table(cleo, ben).play(*TIE)
    data = download(host.get("/me/games.csv"))
    assert data.startswith(b"\xef\xbb\xbf")
    (row,) = csv.DictReader(io.StringIO(data.decode("utf-8-sig")))
    assert (row["X"], row["O"], row["Winner"], row["Moves"]) == ("Zoë", "'=1+1", "X", "r1c1 r2c1 r1c2 r2c2 r1c3")


@pytest.mark.django_db(transaction=True)
def test_deleting_an_account_erases_the_name_and_leaves_the_games(host, friend, browser, admin_client):
    sign_up(host, "Lovelace")
    finished, running = start(host), start(host)
    for path in (finished, running):
        join(friend, path)
    play(finished, host, friend, STARTER_WINS)
    sign_in(browser(), "LOVELACE", "a guess")
    player = Player.objects.get(name="Lovelace")
    renaming = {"action": "rename", "name": "Countess", "reason": "lovelace asked", "confirmed": "yes"}
    admin_client.post("/admin/games/player/", renaming | {"_selected_action": player.pk})

    assert "not your password" in host.post("/accounts/delete/", {"password": "a guess"}).text
    host.post("/accounts/delete/", {"password": PASSWORD})
    assert not User.objects.filter(username="Lovelace").exists()
    assert not AccessAttempt.objects.exists()
    assert LogEntry.objects.values_list("object_repr", "change_message").get() == (
        "(deleted)",
        "Rename player: (deleted) asked",
    )
    assert text_of(friend.get(running), "status") == "Left unscored"
    history = friend.get("/me/", follow=True)
    assert history.context["career"].total == (0, 0, 1)
    assert "Deleted player" in history.text
    assert "Countess" not in history.text
    assert friend.get(f"/players/{player.pk}/").status_code == 404


def test_deleting_an_account_leaves_other_history_alone(host, friend, admin_client, ada, ben):
    sign_up(host, "game")
    path = start(host)
    join(friend, path)
    play(path, host, friend, STARTER_WINS)
    Table(ada, ben).play(*STARTER_WINS)
    voiding = {"action": "void", "reason": "game cheated", "confirmed": "yes"}
    for game in Game.objects.order_by("pk"):
        admin_client.post("/admin/games/game/", voiding | {"_selected_action": game.pk})
    host.post("/accounts/delete/", {"password": PASSWORD})
    history = LogEntry.objects.order_by("pk").values_list("change_message", flat=True)
    assert list(history) == ["Void game: (deleted) cheated", "Void game: game cheated"]


def test_a_guests_page_is_theirs_alone(host, friend):
    start(host)
    page = host.get("/me/").url
    assert (host.get(page).status_code, friend.get(page).status_code) == (200, 404)
    sign_up(host, "ada")
    assert friend.get(page).status_code == 200
