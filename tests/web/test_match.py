import re
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.test import Client
from django.utils import timezone
from hypothesis import given, settings
from hypothesis import strategies as st

from games.http import addresses
from games.models import Game, Match, Player, SingleUseLink
from games.queries.matches import load_snapshot
from games.services.moderation import set_suspended
from tests.cast import STARTER_WINS, TIE
from tests.web.pages import join, play, press, seat_link, start, text_of


@pytest.fixture
def path(host, friend):
    started = start(host)
    join(friend, started)
    return started


def test_plain_forms_play_a_whole_series(path, host, friend):
    assert text_of(play(path, host, friend, STARTER_WINS), "status") == "Ada wins You won. Well played!"
    assert text_of(friend.get(path), "status") == "Ada wins You lost. Better luck next time."
    press(host, path, action="next")
    press(friend, path, action="next")
    assert text_of(play(path, friend, host, TIE), "status") == "It's a tie"
    response = press(host, path, action="end")
    assert text_of(response, "status") == "Ada wins the match Ada ended the match. You won. Well played!"
    assert text_of(response, "record") == "All time: Ada 1, Ben 0, 1 tie"


def test_a_refusal_is_an_alert(path, host, friend, browser):
    assert text_of(press(friend, path, cell="0,0"), "alert") == "It is not your turn."
    assert text_of(press(host, path, cell="3,0"), "alert") == "That cell is off the board."
    assert "watching" in text_of(press(browser(), path, cell="0,0"), "alert")
    assert Game.objects.get().moves == ""


def test_only_a_post_takes_the_seat_and_never_the_hosts(host, friend, browser):
    path = start(host)
    preview = Client().get(path)
    assert 'content="Ada (guest) invites you to play tic-tac-toe"' in preview.text
    assert Client().get(f"{path}join/").url == path
    assert "Join game" not in join(host, path, "Ada").text
    assert Match.objects.get().status == "waiting"
    join(friend, path)
    assert "Someone else has already joined" in text_of(join(browser(), path, "Cleo"), "alert")


def test_a_join_whose_reply_was_lost_can_be_repeated(host, friend, settings):
    path = start(host)
    join(friend, path)
    del friend.cookies[settings.SESSION_COOKIE_NAME]
    assert text_of(join(friend, path), "status") == "Ada's turn"
    assert Player.objects.count() == 2


def test_latecomers_leave_no_guests_behind(path, browser):
    assert "already joined" in text_of(join(browser(), path, "Cleo"), "alert")
    assert Player.objects.count() == 2


def test_forms_need_their_csrf_token(path):
    response = Client(enforce_csrf_checks=True).post(path, {"cell": "0,0"})
    assert response.status_code == 403
    assert "That form has expired" in response.text


def test_pages_carry_a_strict_policy_and_are_never_cached(path, host):
    for page in ("/", path, "/admin/login/", "/nowhere/"):
        headers = host.get(page).headers
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert "no-store" in headers["Cache-Control"]


def test_a_name_stays_text(host, friend):
    name = '<img src=x>"&%(x)s{{ 1 }}'
    path = start(host, name, listed="on")
    responses = [host.get(path), friend.get(path), friend.get("/"), join(friend, path)]
    responses += [
        play(path, host, friend, STARTER_WINS),
        friend.get(f"{path}games/1/"),
        friend.get("/me/", follow=True),
    ]
    for response in responses:
        assert "&lt;img src=x&gt;" in response.text
        assert "<img src=x>" not in response.text
    assert text_of(friend.get(path), "status").startswith(f"{name} wins")


def test_two_players_with_one_name_are_told_apart(host, friend):
    path = start(host)
    assert text_of(join(friend, path, "Ada"), "status") == "Ada (X)'s turn"


@pytest.mark.parametrize(
    ("browsing", "listening", "link", "caveat"),
    [
        ("localhost:8000", "0.0.0.0", "http://192.168.1.5:8000", "this network only"),
        ("[::1]:8000", "0.0.0.0", "http://192.168.1.5:8000", "this network only"),
        ("localhost:8000", "127.0.0.1", "http://localhost:8000", "this computer only"),
        ("10.0.0.7:8000", "0.0.0.0", "http://10.0.0.7:8000", "this network only"),
        ("play.example.org", "0.0.0.0", "http://play.example.org", ""),
    ],
)
def test_the_invitation_opens_on_the_friends_machine(host, monkeypatch, browsing, listening, link, caveat):
    adapters = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth1": "169.254.3.4", "wlan0": "192.168.1.5"}
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
    monkeypatch.setenv(addresses.LISTEN_HOST, listening)
    path = start(host)
    page = host.get(path, HTTP_HOST=browsing, SERVER_PORT="8000").text
    assert f'href="{link}{path}"' in page
    assert re.findall(r"works on (this \w+ only)", page) == ([caveat] if caveat else [])


@pytest.mark.parametrize(
    "virtual",
    [
        "VMware Network Adapter VMnet8",
        "Microsoft Wi-Fi Direct Virtual Adapter",
        "bridge100",
        "tailscale0",
    ],
)
def test_the_real_network_comes_first_and_the_host_can_choose_another(host, monkeypatch, virtual):
    adapters = {virtual: "192.168.64.2", "Wi-Fi": "10.0.0.7"}
    found = [SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip)]) for name, ip in adapters.items()]
    monkeypatch.setattr(addresses.ifaddr, "get_adapters", lambda: found)
    path = start(host)
    for query, address in (
        ("", "10.0.0.7"),
        ("?address=192.168.64.2", "192.168.64.2"),
        ("?address=x", "192.168.64.2"),
    ):
        page = host.get(path + query, HTTP_HOST="localhost:8000", SERVER_PORT="8000").text
        assert f'href="http://{address}:8000{path}"' in page
    assert 'href="?address=10.0.0.7"' in page
    assert 'href="/further/"' in page


def test_another_device_gets_one_seat_once(path, host, friend, browser):
    other_match, link, phone = start(host), seat_link(host, path), browser()
    assert link.split("/")[2] not in SingleUseLink.objects.get().token_hash
    assert Client().get(link).status_code == 200
    assert phone.post(link).url == path
    assert browser().post(link).status_code == 404
    assert text_of(play(path, phone, friend, STARTER_WINS), "status").startswith("Ada wins")
    assert "Join game" in phone.get(other_match).text
    assert phone.get("/me/").url == "/accounts/login/?next=/me/"

    press(phone, path, action="end")
    press(phone, path, action="rematch")
    rematch = press(friend, path, action="rematch").request["PATH_INFO"]
    assert text_of(play(rematch, friend, phone, STARTER_WINS[:2]), "status") == "Ben's turn"


def test_the_opponent_cannot_trade_their_seat_for_a_link(path, host, friend, browser):
    link = seat_link(host, path)
    assert "you already have your own" in friend.post(link).text
    assert browser().post(link).url == path


def test_a_seat_link_expires_and_is_for_players_only(path, host, browser):
    link = seat_link(host, path)
    SingleUseLink.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert browser().post(link).status_code == 404
    assert "watching" in text_of(browser().post(f"{path}device/", follow=True), "alert")


def test_no_hint_in_a_game_between_people(path, host):
    assert "Hint" not in host.get(path).text
    assert "Hints are only" in text_of(host.post(f"{path}hint/", follow=True), "alert")


FIELDS = "cell action turn game offer name size win mark first games seconds board level mode partner code move page"
values = st.text() | st.integers().map(str) | st.sampled_from(["0,0", "1,", "9" * 5000, "\0", "next", "accept", "٣"])


def test_arbitrary_fields_never_break_a_page_or_change_a_game(path, friend, host):
    match = Match.objects.get()
    play(path, host, friend, [(0, 0), (1, 1)])
    before = load_snapshot(match.pk).game
    pages = ["/", "/go/", "/scores/", "/me/", "/accounts/signup/", "/accounts/login/", path]
    pages += [path + page for page in ("join/", "updates/", "hint/", "games/1/", "games/1/again/")]
    names = st.sampled_from([*FIELDS.split(), "username", "password", "email", "next", "days", "version"])

    @settings(max_examples=12)
    @given(st.dictionaries(names, values, max_size=6))
    def send(fields):
        for page in pages:
            assert friend.get(page, fields).status_code < 500
            assert friend.post(page, fields).status_code < 500
        after = load_snapshot(match.pk).game
        assert after._replace(version=0) == before._replace(version=0)

    send()


def test_a_declined_offer_is_said_until_the_next_move(path, host, friend):
    play(path, host, friend, STARTER_WINS[:2])
    press(host, path, action="tie")
    press(friend, path, action="decline")
    assert text_of(host.get(path), "status") == "Your turn The offer was declined."
    assert text_of(press(host, path, cell="2,2"), "status") == "Ben's turn"


@pytest.mark.django_db(transaction=True)
def test_a_suspension_is_explained_to_both_players(path, host, friend):
    set_suspended(Player.objects.get(name="Ben"), suspended=True)
    assert text_of(host.get(path), "status") == "Left unscored Ben can no longer play."
    assert text_of(friend.get(path), "status") == "Left unscored You are suspended from playing."
