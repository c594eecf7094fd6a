import re
from datetime import timedelta

import pytest
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from games.live import presence
from games.models import Match, Player
from tests.web.pages import start, words


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("  Ada \t Lovelace\n", "Ada Lovelace"),
        ("A\u202eda\x00\u2066\x1b", "Ada"),
        ("李小龙", "李小龙"),
        ("Zoe\u0308", "Zoë"),
        ("می\u200cشود", "می\u200cشود"),
        ("👩\u200d🚀" * 10, "👩\u200d🚀" * 10),
        (" " * 40 + "x" * 30, "x" * 30),
    ],
)
def test_names(host, typed, stored):
    start(host, typed)
    assert Player.objects.get().name == stored


@pytest.mark.parametrize("typed", ["", "   ", "\u200b\u202e", "\u3164", "\u200d"])
def test_an_empty_name_gets_a_friendly_one(host, typed):
    start(host, typed)
    assert re.fullmatch(r"[A-Z]\w+ [A-Z]\w+", Player.objects.get().name)


def test_a_long_name_is_refused_and_kept(host):
    response = host.post("/", {"name": "x" * 31})
    assert "up to 30 characters, and this one has 31" in response.text
    assert f'value="{"x" * 31}"' in response.text
    assert not Player.objects.exists()


def test_a_visit_stores_nothing(host, friend):
    path = start(host)
    assert [friend.get(page).status_code for page in ("/", path, f"{path}updates/")] == [200] * 3
    assert (Player.objects.count(), Session.objects.count()) == (1, 1)


def test_a_guest_is_remembered_for_a_year_from_their_last_visit(host, monkeypatch):
    start(host)
    later = timezone.now() + timedelta(days=300)
    monkeypatch.setattr(timezone, "now", lambda: later)
    response = host.get("/")
    assert 'value="Ada"' in response.text
    assert response.cookies[settings.SESSION_COOKIE_NAME]["max-age"] >= 365 * 86_400
    assert Session.objects.get().expire_date >= later + timedelta(days=365)


def test_options_are_used_and_remembered(host):
    start(host, size="10", win="10", mark="o", first="me", games="5", seconds="30")
    match = Match.objects.get()
    assert (match.size, match.win_length, match.games_planned, match.turn_seconds) == (10, 10, 5, 30)
    assert (match.player_o.name, match.games.get().first, match.listed) == ("Ada", "O", False)
    form = host.get("/").context["form"]
    assert [form[field].value() for field in ("size", "win", "mark", "first", "games")] == [10, 10, "o", "me", 5]


def test_random_sides_come_out_every_way(host):
    for _ in range(60):
        start(host, mark="random", first="random")
    assert len({(match.player_x_id, match.games.get().first) for match in Match.objects.all()}) == 4


@pytest.mark.parametrize(("size", "expected"), [("3", (15, 5)), ("7", (7, 3))])
def test_without_javascript_a_preset_counts_unless_the_numbers_were_changed(host, size, expected):
    shown = {"shown-board": "3,3", "shown-size": "3", "shown-win": "3"}
    start(host, board="15,5", size=size, win="3", **shown)
    assert Match.objects.values_list("size", "win_length").get() == expected


def test_a_link_fills_the_form_in(host):
    form = host.get("/?size=5&win=4&games=3&mark=O&first=opponent&seconds=30").context["form"]
    assert form.is_valid()
    assert (form["board"].value(), form.opens_more_options) == ("5,4", True)
    assert '<option value="o" selected>' in str(form["mark"])
    assert [form[field].value() for field in ("games", "first", "seconds")] == ["3", "opponent", "30"]


@pytest.mark.parametrize("method", ["get", "post"])
@pytest.mark.parametrize(
    ("fields", "field", "message"),
    [
        ({"size": "20"}, "size", "from 3 to 19"),
        ({"size": "4", "win": "5"}, "win", "A line of 5 does not fit on a board of size 4"),
        ({"games": "100"}, "games", "from 1 to 99"),
        ({"seconds": "soon"}, "seconds", "from 1 to 604800"),
    ],
)
def test_impossible_settings_are_explained_beside_the_field(host, method, fields, field, message):
    response = getattr(host, method)("/", fields)
    assert message in re.search(rf'id="id_{field}_error">(.*?)</p>', response.text)[1]
    assert re.search(f'name="{field}" value="{fields[field]}"|value="{fields[field]}" selected', response.text)
    assert "<details open>" in response.text
    assert not Match.objects.exists()


@pytest.mark.parametrize(
    "spelling",
    [
        str.lower,
        lambda code: f" {code[:5]} - {code[5:].lower()} ",
        lambda code: " ".join(code),
        lambda code: f"{code[:5]}–{code[5:]}.",
        lambda code: f"Join me! http://192.168.1.5:8000/m/{code}/?utm=x",
        lambda code: f"play.example.org/m/{code.lower()}",
    ],
)
def test_a_code_is_taken_as_people_type_it(host, friend, spelling):
    path = start(host)
    assert friend.get("/go/", {"code": spelling(Match.objects.get().code)}).url == path


def test_a_wrong_code_is_explained_and_kept(host):
    response = host.get("/go/", {"code": "bcdfg 2345"})
    assert "No match has that code" in response.text
    assert 'value="bcdfg 2345"' in response.text


def test_guessing_codes_is_limited_without_locking_players_out(host, friend, settings):
    settings.WRONG_CODES_PER_MINUTE = 3
    path = start(host)
    assert [friend.get("/m/BCDFGBCDFG/").status_code for _ in range(4)] == [404, 404, 404, 429]
    assert (friend.get(path).status_code, host.get(path).status_code) == (429, 200)
    assert friend.get(path, REMOTE_ADDR="127.0.0.2").status_code == 200


def test_new_matches_are_limited(host, friend, settings):
    settings.MATCHES_PER_MINUTE = 1
    start(host)
    response = friend.post("/", {"name": "Ben"})
    assert (response.status_code, Player.objects.count()) == (429, 1)
    assert "Too many matches" in response.text
    assert 'value="Ben"' in response.text


def test_open_games_are_listed_only_by_choice_and_while_the_host_is_present(browser, host, friend):
    friend.get(start(friend, "Ben"))
    path = start(host, listed="on")
    assert "Ada" not in browser().get("/open/").text
    host.get(path)
    assert words(browser().get("/open/").text) == "Open games Ada guest 3×3 Join"
    presence.seated._expiries.clear()
    assert "Ada" not in browser().get("/").text


def test_a_link_can_ask_for_a_clock_that_is_no_preset(host):
    assert '<option value="604800" selected>7 days</option>' in host.get("/?seconds=604800").text
    assert "7 days a turn" in words(host.get(start(host, seconds=604800)).text)
