"""What a host finds again, sees live, and decides about names."""

import re

import pytest

from games.models import Match, Player
from games.services import players
from games.tournaments.friendly_names import unused_name
from games.tournaments.models import Entry, Pairing, Tournament
from games.tournaments.topics import ManageTopic
from tests.tournaments.pages import enter, manage, start
from tests.web.pages import new_browser, own_id, sign_up, words

pytestmark = pytest.mark.django_db


def finished(host, path):
    pupils = new_browser(), new_browser()
    for pupil, name in zip(pupils, ("Ada", "Ben"), strict=True):
        enter(pupil, path, name)
    start(host, path)
    manage(host, path, "result", id=Pairing.objects.get().pk, outcome="X")
    return pupils


def test_the_form_never_advises_more_rounds_than_exist(host):
    advice = words(host.get("/tournaments/new/?players=4&rounds=9").text)
    assert "4 players: 3 rounds" in advice
    assert "everyone has met everyone" in advice


def test_an_event_that_you_only_hosted_is_listed_for_you_alone(host, path):
    ada, _ben = finished(host, path)
    sign_up(host, "teacher")
    for page in (host.get("/"), host.get("/me/", follow=True)):
        assert f'href="{path}again/"' in page.text
        assert f'href="{path}delete/"' in page.text
    assert path not in new_browser().get(f"/players/{own_id(host)}/").text
    assert f"{path}delete/" not in ada.get("/me/", follow=True).text


def test_run_again_fills_the_form_in_as_before(host):
    choices = {
        "name": "Cup",
        "format": "knockout",
        "variant": "vanishing",
        "games": 3,
        "seconds": 10,
        "names": "friendly",
    }
    path = host.post("/tournaments/new/", choices).url
    form = host.get(f"{path}again/", follow=True).context["form"]
    host.post("/tournaments/new/", {field.name: field.value() for field in form if field.value()})
    first, second = Tournament.objects.values_list(
        "name", "format", "variant", "games_planned", "turn_seconds", "naming"
    )
    assert first == second == ("Cup", "knockout", "vanishing", 3, 10, "friendly")


def test_deleting_is_for_the_host_and_leaves_the_players_their_games(host, path):
    ada, _ben = finished(host, path)
    assert ada.post(f"{path}delete/").status_code == 403
    assert host.get(f"{path}delete/").status_code == host.get(path).status_code == 200
    host.post(f"{path}delete/")
    assert host.get(path).status_code == 404
    board = ada.get(Match.objects.get().get_absolute_url())
    assert (board.status_code, path in board.text) == (200, False)


def test_a_running_event_cannot_be_deleted(host, path):
    for name in ("Ada", "Ben"):
        enter(new_browser(), path, name)
    start(host, path)
    assert "Finish this tournament first." in host.post(f"{path}delete/").text


def test_manage_is_live_and_has_players_then_results_and_the_deadline(host):
    path = host.post("/tournaments/new/", {"pace": "league", "rounds": 2}).url
    topic = ManageTopic(Tournament.objects.get().pk)
    before = topic.read()
    for name in ("Ada", "Ben", "Cleo", "Dev"):
        enter(new_browser(), path, name)
    assert topic.read() != before
    start(host, path)
    page = manage(host, path, "result", id=Pairing.objects.first().pk, outcome="X").text
    assert f'data-topic="{topic.name}' in page
    assert re.search(r"Deadline:.*Players.*Points: 1.*Round 1.* won .*walkover Correct result.*Joining", words(page))


def everything_shown(path):
    pages = [path, f"{path}screen/", *(match.get_absolute_url() for match in Match.objects.all())]
    return "".join(new_browser().get(page).text for page in pages)


def test_friendly_names_stand_in_for_whatever_is_typed(host):
    path = host.post("/tournaments/new/", {"names": "friendly"}).url
    assert 'name="name"' not in new_browser().get(path).text
    for name in ("Rudeword", "Worseword"):
        enter(new_browser(), path, name)
    start(host, path)
    assert all(alias in everything_shown(path) for alias in Entry.objects.values_list("alias", flat=True))
    assert not re.search("Rudeword|Worseword", everything_shown(path))


def test_there_are_friendly_names_for_a_full_tournament():
    taken = set()
    for _player in range(256):
        taken.add(unused_name(taken))
    assert len(taken) == 256


def test_a_name_waits_for_approval_and_what_is_approved_is_what_was_seen(host, django_capture_on_commit_callbacks):
    path = host.post("/tournaments/new/", {"names": "approved"}).url
    assert "once the host approves it" in enter(new_browser(), path, "Adaline").text
    enter(new_browser(), path, "Rudeword")
    assert "2 names wait for your approval" in host.get(path).text
    start(host, path)
    assert not re.search("Adaline|Rudeword", everything_shown(path))
    page = host.get(f"{path}host/").text
    shown = {field: re.findall(f'name="{field}" value="(.*?)"', page) for field in ("waiting", "shown")}
    with django_capture_on_commit_callbacks(execute=True):
        players.rename(player=Player.objects.get(name="Adaline"), name="Worseword")
    host.post(f"{path}host/", shown | {"approve": shown["waiting"][0]})
    host.post(f"{path}host/", shown | {"keep": shown["waiting"][1]})
    assert set(re.findall("Adaline|Rudeword|Worseword", everything_shown(path))) == {"Adaline"}
    assert "for your approval</a>" not in host.get(path).text


def test_a_board_keeps_an_approved_name_even_in_the_moment_of_a_rename(host):
    path = host.post("/tournaments/new/", {"names": "approved"}).url
    for name in ("Adaline", "Ben"):
        enter(new_browser(), path, name)
    manage(host, path, "rename", id=Entry.objects.first().pk, name="Adaline")
    start(host, path)
    players.rename(player=Player.objects.get(name="Adaline"), name="Rudeword")  # The features hear of it later.
    assert "Rudeword" not in everything_shown(path)
