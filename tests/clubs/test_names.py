"""Whose a name is, and what it gives."""

import pytest

from games.models import Game, Kind, Player
from games.services import accounts
from tests.cast import standings
from tests.web.pages import join, marks_in, new_browser, own_id, seat_link, sign_in, sign_up, start, words


def test_a_name_stays_on_its_device_until_the_host_frees_it(club):
    ada = club.arrive("Ada")
    other = club.arrive("Ada")
    assert "That name is taken" in other.page.text
    assert "already has a name" in club.arrive("Ben", ada).page.text
    assert (club.name_on(ada), club.name_on(other)) == ("Ada", None)
    assert "Two devices want the same name: Ada" in words(club.host.get(club.path).text)
    assert "Two devices" not in other.get(f"{club.path}room/").text
    club.manage("free", "Ada")
    assert (club.name_on(club.arrive("Ada", other)), club.name_on(ada)) == ("Ada", None)
    assert "Two devices" not in club.host.get(club.path).text


def test_a_slip_can_be_taken_back_until_the_name_has_played(club):
    ada = club.arrive("Cleo")
    club.press(ada, action="give-back")
    club.play(club.arrive("Ada", ada), club.arrive("Ben"))
    assert "only a host can free it" in club.press(ada, action="give-back").text
    assert club.name_on(ada) == "Ada"


def test_the_host_can_undo_what_the_wrong_pupil_played(club):
    ben = club.arrive("Ben")
    club.play(club.arrive("Ada"), ben)
    club.manage("free", "Ada")
    club.press(ben, challenge=club.member("Ada").pk)  # Before the name is taken.
    club.play(ben, wrong := club.arrive("Ada"))
    for device in (ben, wrong):
        club.press(device, action="seek")
    club.manage("free-and-void", "Ada")
    games = Game.objects.order_by("pk").values_list("ending", "voided")
    assert list(games) == [("line", False), ("line", True), ("unscored", False)]


def test_freeing_a_name_takes_its_seats_from_the_device_and_any_it_lent_them_to(club):
    ada, borrower = club.arrive("Ada"), new_browser()
    path = club.press(ada, challenge=club.member("Ben").pk).request["PATH_INFO"]
    borrower.post(seat_link(ada, path))
    assert marks_in(ada, path) == marks_in(borrower, path) == "X"
    club.manage("free", "Ada")
    assert marks_in(ada, path) == marks_in(borrower, path) == ""
    assert marks_in(club.arrive("Ada"), path) == "X"


def test_on_shared_tablets_any_device_picks_any_name_and_one_press_hands_over(club):
    club.choose(shares_devices="on")
    tablet, ben = club.arrive("Ada"), club.arrive("Ben")
    path = club.play(tablet, ben)
    assert "Press your name" in club.press(tablet, action="give-back").text
    assert (club.name_on(club.arrive("Cleo", tablet)), marks_in(tablet, path)) == ("Cleo", "")
    assert (club.name_on(club.arrive("Ben", tablet)), club.name_on(ben)) == ("Ben", None)
    assert not club.member("Cleo").is_taken


def test_a_name_gives_nothing_outside_its_club(club):
    club.choose(shares_devices="on")
    own = new_browser()
    outside = start(own, "Ada at home")
    club.arrive("Ada", own)
    tablet = club.arrive("Ada")
    assert (marks_in(tablet, outside), own_id(tablet)) == ("", None)
    join(tablet, outside, "Someone")
    assert Game.objects.get().match.player_o.kind == Kind.GUEST
    assert tablet.get(f"/players/{club.member('Ada').player_id}/").status_code == 404
    assert "not taking challenges" in own.get(f"/challenge/{club.member('Ben').player_id}/", follow=True).text


def test_a_name_that_is_tied_follows_the_account_and_stays_out_of_the_standings(club):
    laptop, ben, phone = club.arrive("Ada"), club.arrive("Ben"), new_browser()
    for device, username in ((laptop, "ada"), (ben, "ben")):
        sign_up(device, username)
        club.press(device, action="tie")
    laptop.post("/accounts/logout/")
    sign_in(phone, "ada")
    assert (club.name_on(laptop), club.name_on(phone)) == (None, "Ada")
    assert "tied to an account" in club.arrive("Ada").page.text
    assert "already has a name" in club.arrive("Cleo", phone).page.text
    club.play(phone, ben)
    assert standings() == []
    assert "7B" not in new_browser().get(f"/players/{own_id(phone)}/").text
    accounts.delete_account(Player.objects.get(name="ada").user)
    assert club.name_on(club.arrive("Ada")) == "Ada"


def test_starting_afresh_takes_a_name_off_the_device_and_gives_it_to_nobody(club):
    device = club.arrive("Ada")
    start(device, "Guest")
    device.post("/accounts/afresh/")
    assert (club.name_on(device), club.member("Ada").is_taken) == (None, True)


def test_people_add_themselves_only_where_the_host_lets_them(club):
    eve = new_browser()
    assert "Only a host can add" in club.press(eve, name="Eve").text
    club.choose(lets_people_join="on")
    assert "already in this club" in club.press(eve, name="ADA").text
    club.press(eve, name="Eve")
    club.press(eve, name="Eve again")
    assert (club.name_on(eve), club.row.members.count()) == ("Eve", 5)


@pytest.mark.parametrize("fields", [{"take": "x"}, {"take": "9" * 30}, {"action": "seek"}, {"challenge": ""}, {}])
def test_a_press_that_makes_no_sense_gets_a_message(club, fields):
    assert 'class="note error"' in club.press(new_browser(), **fields).text
