"""Who may see and change a club, and what deleting leaves."""

import re

import pytest
from django.apps import apps
from django.contrib.admin.models import LogEntry

from games.clubs.models import Club
from games.clubs.topics import RoomTopic
from games.live.topics import GONE
from games.models import RatedResult, SiteProfile
from games.models.codes import spell_code
from games.services import counting
from games.tournaments import services as tournaments
from games.tournaments.models import Tournament
from tests.web.pages import new_browser, sign_in, sign_up


def everything_stored():
    return str([list(model._base_manager.values_list()) for model in apps.get_models() if model.__name__ != "Session"])


def with_a_past(club):
    club.manage("rename", "Ada", name="Adaline")
    ada, ben = club.arrive("Adaline"), club.arrive("Ben")
    path = club.play(ada, ben)
    tournament = club.hold_an_event("Adaline")
    tournaments.rename(tournament.entries.get(player__name="Adaline"), name="Adaline L")
    return ada, path


def test_nothing_of_a_club_is_listed_or_indexed(club):
    ada, _path = with_a_past(club)
    for page in ("/", "/open/", "/scores/"):
        assert not re.search(f"Adaline|7B&lt;|{club.row.code}", new_browser().get(page).text)
    for under in ("", "screen/", "seasons/1/"):
        page = new_browser().get(club.path + under).text
        assert ('content="noindex' in page, "<b>7B" in page) == (True, False)
    assert club.path in ada.get("/").text
    assert club.path in club.host.get("/").text


@pytest.mark.parametrize("under", ["host/", "host/add/", "terms/", "start/", "delete/"])
def test_only_a_host_hosts(club, under):
    ada = club.arrive("Ada")
    assert ada.get(club.path + under).status_code == ada.post(club.path + under).status_code == 403


def test_the_code_box_takes_the_code_or_the_link(club):
    for typed in (spell_code(club.row.code).lower(), f"http://192.168.1.9:8000{club.path}"):
        assert new_browser().get("/go/", {"code": typed}).url == club.path


def test_a_new_link_shuts_out_all_but_the_clubs_own(club):
    ada, followed = club.arrive("Ada"), RoomTopic(club.row.code)
    club.manage("change-link")
    assert new_browser().get(club.path).status_code == ada.get(f"{club.path}room/").status_code == 404
    assert ada.get(club.path).url == club.row.get_absolute_url() != club.path
    assert followed.read() == GONE


def test_a_second_host_runs_its_tournaments_until_they_are_removed(club):
    for name in ("Ada", "Ben"):
        club.arrive(name)
    link, second = re.search(r"/cohost/[\w-]+/", club.manage("add-host").text)[0], new_browser()
    assert second.get(link).status_code == 200
    second.post(link)
    assert new_browser().post(link).status_code == 404
    event = second.post(f"{club.path}start/").url
    assert club.host.get(f"{event}host/").status_code == second.get(f"{event}host/").status_code == 200
    club.manage("remove-host", id=club.row.hosts.latest("pk").pk)
    assert second.get(f"{event}host/").status_code == second.get(f"{club.path}host/").status_code == 403
    assert "A club needs a host" in club.manage("remove-host", id=club.row.hosts.get().pk).text


def test_a_host_who_signs_in_keeps_the_club_on_any_device(club):
    sign_up(new_browser(), "teacher")
    sign_in(club.host, "teacher")
    club.host.post("/accounts/claim/", {"claim": ""})
    sign_in(laptop := new_browser(), "teacher")
    assert laptop.get(f"{club.path}host/").status_code == 200


def test_deleting_a_member_erases_the_name_and_leaves_the_others_ratings(
    club, admin_user, django_capture_on_commit_callbacks
):
    ada, path = with_a_past(club)
    LogEntry.objects.log_actions(admin_user.pk, [club.member("Adaline").player], 2, "Suspend player: Adaline swore")
    bens = club.sheet("ladder.csv")["Ben"]["rating"]
    with django_capture_on_commit_callbacks(execute=True):
        club.manage("delete", "Adaline")
    assert "Adaline" not in everything_stored()
    assert "Deleted player" in new_browser().get(f"{path}games/1/").text
    assert (club.name_on(ada), club.sheet("ladder.csv")["Ben"]["rating"]) == (None, bens)


def test_deleting_a_club_in_the_middle_of_a_tournament_erases_every_name(club, django_capture_on_commit_callbacks):
    ada, path = with_a_past(club)
    club.start()
    with django_capture_on_commit_callbacks(execute=True):
        club.host.post(f"{club.path}delete/")
    assert not re.search(r"Adaline|'Ben'|'Cleo'|<b>7B", everything_stored())
    assert (Club.objects.count(), Tournament.objects.count(), ada.get(club.path).status_code) == (0, 0, 404)
    counting.forget_totals()
    counting.count_all()
    assert not RatedResult.objects.exists()
    assert ada.get(path).status_code == ada.get("/").status_code == 200


def test_the_operators_rule_on_hosts_covers_clubs_and_admin_lists_them(club, admin_client):
    link = re.search(r"/cohost/[\w-]+/", club.manage("add-host").text)[0]
    SiteProfile.objects.update_or_create(pk=1, defaults={"tournament_hosts": "staff"})
    assert (
        new_browser().post("/clubs/new/", {"name": "Mine"}).status_code == new_browser().post(link).status_code == 403
    )
    assert "only staff can host" in club.start().text
    assert club.row.code in admin_client.get("/admin/clubs/club/").text
    assert f"{club.path}host/" in admin_client.get(f"/admin/clubs/club/{club.id}/change/").text
    assert admin_client.get(f"{club.path}host/").status_code == 200


def test_start_a_club_is_on_the_tournament_form_and_a_hosts_pages(db, host):
    path = host.post("/tournaments/new/").url
    for page in ("/tournaments/new/", path, f"{path}host/", "/me/"):
        assert '<a href="/clubs/new/">Start a club</a>' in host.get(page, follow=True).text
