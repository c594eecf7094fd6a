import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.models import GameReview, Player, SiteProfile
from games.tournaments.models import Entry, Pairing
from tests.tournaments.event import Event
from tests.tournaments.pages import enter, link_in, manage, start
from tests.web.pages import buttons_in, download, press, sign_up, text_of, words


def test_a_link_fills_the_form_in_and_it_gives_advice(host):
    page = host.get("/tournaments/new/?format=swiss&rounds=3&size=5&win=4").text
    assert all(each in page for each in ('value="swiss" selected', 'name="rounds" value="3"', "3 rounds, in about"))
    assert ("mostly ties" in page, "mostly ties" in host.get("/tournaments/new/").text) == (False, True)
    assert "five minutes at most" in host.post("/tournaments/new/", {"seconds": 3600}).text
    assert "1 round, in about" in host.get("/tournaments/new/?format=swiss&rounds=1").text


def test_the_operator_can_restrict_hosting_and_it_is_limited(host, settings):
    profile = SiteProfile.objects.create(pk=1, tournament_hosts="members")
    assert host.post("/tournaments/new/").status_code == 403
    sign_up(host, "ada")
    settings.TOURNAMENTS_PER_HOUR = 1
    assert [host.post("/tournaments/new/").status_code for _ in range(2)] == [302, 429]
    profile.tournament_hosts = "staff"
    profile.save()
    assert host.get("/tournaments/new/").status_code == 403


def test_sixty_pupils_behind_one_address_join_and_are_told_apart(host, browser, path):
    code = path.split("/")[2]
    assert host.get("/go/", {"code": f"{code[:5]}-{code[5:]}".lower()}).url == path
    assert "at least two" in manage(host, path, "start").text
    for pupil in (browser() for _ in range(60)):
        pupil.post(path, {"name": "Sam"})
    page = enter(pupil, path, "Sam")
    assert ("as Sam (60)." in words(page.text), "<b>Cup" in page.text) == (True, False)
    assert manage(pupil, path, "start").status_code == 403
    start(host, path)
    assert Pairing.objects.filter(match__isnull=False).count() == 30
    assert "already started" in enter(browser(), path, "Late").text


def test_a_place_and_the_hosts_role_move_to_another_device_once(host, friend, browser, path):
    for client, name in ((friend, "Ben"), (browser(), "Cleo")):
        enter(client, path, name)
    start(host, path)
    pairing, phone, laptop = Pairing.objects.get(), browser(), browser()
    old_player = pairing.x.player
    link = link_in(manage(host, path, "move", id=pairing.x_id))
    game = pairing.match.get_absolute_url()
    assert (phone.get(link).status_code, phone.post(link).url, browser().post(link).status_code) == (200, game, 404)
    assert text_of(press(phone, pairing.match.get_absolute_url(), cell="0,0"), "status").startswith(
        f"{pairing.o}'s turn"
    )
    moved = Pairing.objects.get()
    assert (str(moved.x), moved.x.player) == (old_player.name, moved.match.player_x)
    assert moved.x.player != old_player

    laptop.post(link_in(manage(host, path, "move-host")))
    assert [manage(client, path, "pause").status_code for client in (host, laptop)] == [403, 200]


def test_results_last_and_are_in_admin_and_on_a_players_page(host, friend, browser, admin_client, path):
    for client, name in ((friend, "=Ben"), (browser(), "Cleo")):
        enter(client, path, name)
    start(host, path)
    pairing = Pairing.objects.get()
    assert "tournament" in words(friend.get("/games/").text)
    manage(admin_client, path, "result", id=pairing.pk, outcome="level")
    assert download(host.get(f"{path}results.csv")).decode("utf-8-sig").splitlines() == [
        "rank,name,points,buchholz",
        '1,"\'=Ben",0.5,0.5',
        '1,"Cleo",0.5,0.5',
    ]
    assert path in friend.get("/me/", follow=True).text
    assert f"{path}host/" in admin_client.get(f"/admin/tournaments/tournament/{pairing.tournament_id}/change/").text
    for page in ("", "screen/", "table/", "host/", "table/?round=x"):
        assert host.get(path + page).status_code == 200


@pytest.mark.parametrize(("minutes", "status"), [(9, 302), (11, 404)])
def test_a_link_to_a_place_or_role_lasts_ten_minutes(host, friend, browser, path, monkeypatch, minutes, status):
    enter(friend, path, "Ben")
    pages = [manage(host, path, "move", id=Entry.objects.get().pk), manage(host, path, "move-host")]
    later = timezone.now() + timedelta(minutes=minutes)
    monkeypatch.setattr(timezone, "now", lambda: later)
    assert [browser().post(link_in(page)).status_code for page in pages] == [status] * 2


def test_using_one_link_to_a_place_spends_the_others_and_none_lends_a_seat(host, friend, browser, path):
    enter(friend, path, "Ben")
    earlier, later = (link_in(manage(host, path, "move", id=Entry.objects.get().pk)) for _ in range(2))
    assert browser().post(earlier.replace("/place/", "/seat/")).status_code == 404
    assert [browser().post(link).status_code for link in (earlier, later)] == [302, 404]


def test_a_list_of_games_has_each_rounds_deadline_for_one_query(friend, monkeypatch):
    friend.post("/", {"name": "Ben"})
    ben = Player.objects.get()
    counts = []
    for leagues in (1, 2, 3):
        Event(monkeypatch, "round-robin", "A", days=2, seconds=86_400, others=[ben])
        friend.get("/games/")  # A first visit renews the session.
        with CaptureQueriesContext(connection) as queries:
            assert friend.get("/games/").text.count("Deadline:") == leagues
        counts.append(len(queries))
    assert len(set(counts)) == 1


def test_the_notice_of_an_absence_is_emptied_when_the_tournament_ends(host, friend):
    path = host.post("/tournaments/new/", {"format": "round-robin"}).url
    for client, name in ((host, "Ada"), (friend, "Ben")):
        enter(client, path, name)
    manage(host, path, "add-computer", level="easy")
    start(host, path)
    Entry.objects.update(attendance="absent")
    assert ["You are marked absent" in friend.get(page).text for page in ("/about/", "/")] == [True, True]
    manage(host, path, "finish")
    assert re.search(r'<aside id="absence"[^>]*></aside>', friend.get("/tournaments/absences/?from=/").text)


def test_a_pairings_ending_leads_back_to_its_tournament_and_asks_for_no_review(host, monkeypatch):
    event = Event(monkeypatch, "round-robin", "AB", games=1)
    (pairing,) = event.pairings()
    event.play(pairing, "X")
    page = host.get(event.table_of(pairing).path)
    assert buttons_in(page, "choices") == ["*Back to the tournament"]
    assert f'class="button primary" href="{event.tournament.get_absolute_url()}"' in page.text
    assert not GameReview.objects.exists()
