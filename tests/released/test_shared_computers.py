"""What 1.3.0 stored for browsers with several people. What was out of reach then comes back."""

import json
import re

import pytest
from django.utils.html import strip_tags

from harness.client import Visitor
from harness.site import Site
from tests.released.record_shared_computers import FOLDER, PASSWORD, SECRET_KEY
from tests.released.test_released import from_database

FACTS = json.loads((FOLDER / "paths.json").read_text())


def upgraded(folder):
    from_database(FOLDER, site := Site(folder))
    # However old the fixture is by now, nothing in it may have run out.
    site.query("UPDATE games_game SET active_at = CURRENT_TIMESTAMP, deadline = NULL RETURNING id")
    site.query("UPDATE tournaments_tournament SET deadline = '2999-01-01 00:00:00' RETURNING id")
    site.query("UPDATE django_session SET expire_date = '2999' || substr(expire_date, 5) RETURNING 1")
    return site


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    (folder / "secret-key").write_text(SECRET_KEY)
    with upgraded(folder) as running:
        yield running
    assert "Traceback" not in running.log


def browser(site, name):
    visitor = Visitor(site.port)
    visitor.cookies = {"sessionid": FACTS["sessions"][name]}
    visitor.request("/accounts/login/")
    return visitor


def people_on(visitor):
    page = visitor.request(visitor.request("/me/").headers["Location"]).text
    return {name: int(pk) for pk, name in re.findall(r'<bdi id="opponent-(\d+)">(.*?)</bdi>', page)}


def marks_in(visitor, path):
    return json.loads(visitor.request(f"{path}updates/").text)["state"]["marks"]


def test_screen_names_are_people_with_their_games_and_a_lent_seat_stays(site):
    family, phone = browser(site, "family"), browser(site, "phone")
    people = people_on(family)
    assert (len(people), {"Cara", "Dev"} < people.keys()) == (4, True)
    assert all(FACTS[match] in family.request("/games/").text for match in ("cara_and_dev", "devs_online"))
    assert FACTS["cara_and_dev"] in family.request(f"/players/{people['Dev']}/").text
    assert [marks_in(each, FACTS["devs_online"]) for each in (family, phone)] == ["X", "X"]
    family.request(f"/people/{people['Dev']}/forget/", {})
    assert [marks_in(each, FACTS["devs_online"]) for each in (family, phone)] == ["", "X"]


def test_a_members_second_player_is_on_their_browser(site):
    parent = browser(site, "parent")
    assert FACTS["with_the_kid"] in parent.request(f"/players/{people_on(parent)['Kid']}/").text
    assert "Kid" not in people_on(browser(site, "library"))


def test_a_second_player_whose_browser_is_unknown_comes_back_when_they_are_named(site):
    uncle = Visitor(site.port)
    uncle.request("/accounts/login/", {"username": "uncle", "password": PASSWORD})
    uncle.start_match(name="uncle", partner="niece", mode="screen")
    assert FACTS["with_the_niece"] in uncle.request(f"/players/{people_on(uncle)['Niece']}/").text


def test_an_old_block_withdraws_what_was_open_and_ends_the_series(site):
    assert "The match is undecided" in browser(site, "parent").request(FACTS["series"]).text
    still_open = "offer_by != '' OR match_id IN (SELECT id FROM games_match WHERE status = 'waiting')"
    assert site.query(f"SELECT id FROM games_game WHERE {still_open}") == []


def test_someone_who_was_entered_twice_has_one_place(site):
    assert browser(site, "pupil").request(FACTS["twice"] + "results.csv").text.count("pupil") == 1


def test_a_role_that_signing_in_had_hidden_can_be_claimed(site):
    teacher = browser(site, "teacher")
    assert teacher.request(FACTS["cup"] + "host/").status == 403
    teacher.request("/accounts/claim/", {"claim": ""})
    assert teacher.request(FACTS["cup"] + "host/").status == 200


def test_a_claimed_place_is_the_accounts_under_the_hosts_name_for_it(site):
    assert "You are playing as Pupil 7" in strip_tags(browser(site, "pupil").request(FACTS["cup"]).text)
    assert "Pupil 7" in browser(site, "outsider").request(FACTS["fixture"]).text


def test_a_guest_who_had_started_afresh_is_no_longer_offered(site):
    offered = re.findall(r'id="opponent-\d+"><bdi>(.*?)</bdi>', browser(site, "outsider").request("/").text)
    assert ("Pupil 7" in offered, "Gone" in offered) == (True, False)


def test_nobody_is_forgotten_by_an_upgrade_with_the_wrong_secret_key(tmp_path):
    site = upgraded(tmp_path)
    assert site.run("migrate").returncode == 0
    assert site.query("SELECT name FROM games_player WHERE is_forgotten AND merged_into_id IS NULL") == []


def test_forgetting_the_one_guest_that_an_old_cookie_names_keeps_the_others(tmp_path):
    (tmp_path / "secret-key").write_text(SECRET_KEY)
    with upgraded(tmp_path) as site:
        family = browser(site, "family")
        first, *others = people_on(family).values()
        family.request(f"/people/{first}/forget/", {})
        assert list(people_on(family).values()) == others
