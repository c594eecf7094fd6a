"""A browser holds people, and each keeps what is theirs."""

import re

import pytest
from django.conf import settings

from games.identity import changes
from games.models import Match, User
from games.refusals import Refusal
from games.services import moderation, ownership
from games.services.players import is_made_up
from tests.cast import PASSWORD, STARTER_WINS, member
from tests.web.pages import (
    SOMEONE_ELSE,
    answer,
    join,
    marks_in,
    own_id,
    people_on,
    play,
    press,
    seat_link,
    seated,
    sign_in,
    sign_up,
    start,
    text_of,
    words,
)


def one_screen(client, name, partner, **fields):
    """Play a whole match on one screen, which the first player wins."""
    path = start(client, name, mode="screen", partner=partner, games=1, **fields)
    play(path, client, client, STARTER_WINS)
    return path


def history_of(client, person):
    return re.findall(r"<strong>(Won|Lost|Tied)</strong>", client.get(f"/players/{person.pk}/").text)


def test_made_up_names_yield_to_the_first_real_ones_and_both_have_a_history(host):
    unnamed = one_screen(host, "", "")
    assert all(map(is_made_up, people_on(host)))
    assert [host.get("/").context["form"][field].value() for field in ("name", "partner")] == ["", ""]
    series = one_screen(host, "Cara", "Dev")
    cara, dev = seated(series)
    assert (people_on(host), seated(unnamed)) == (["Cara", "Dev"], (cara, dev))
    assert (history_of(host, cara), history_of(host, dev)) == (["Won"] * 2, ["Lost"] * 2)
    assert all(path in host.get("/games/").text for path in (unnamed, series))


def test_the_second_player_is_asked_for_outside_more_options(host):
    in_view, _, folded = host.get("/").text.partition("<details")
    assert ("Second player" in in_view, "Second player" in folded) == (True, False)


def test_the_header_leads_a_guest_to_their_own_page(host):
    assert 'href="/me/"' not in host.get("/").text
    start(host, "Ada")
    assert re.search(r'href="/me/"[^>]*><bdi>Ada</bdi>', host.get("/scores/").text.partition("</header>")[0])
    assert "People on this device" in host.get("/me/", follow=True).text


@pytest.mark.parametrize(
    ("typed", "corrected"), [(("Jhon", "Bob"), ("John", "Bob")), (("Bob", "Jhon"), ("Bob", "John"))]
)
def test_a_slip_in_either_field_is_corrected_after_one_question(host, typed, corrected):
    first = one_screen(host, *typed)
    question = host.post("/", {"name": corrected[0], "partner": corrected[1], "mode": "screen", "size": 4})
    assert "Is John the same person as Jhon?" in words(question.text)
    assert Match.objects.count() == 1
    second = answer(host, question, "Yes, rename").url
    assert seated(second) == seated(first)
    assert (sorted(people_on(host)), Match.objects.latest("pk").size) == (["Bob", "John"], 4)


def test_someone_else_is_asked_once_and_takes_nobodys_games(host, friend):
    adas = start(host, "Ada")
    invitation = start(friend, "Cleo")
    question = host.post(f"{invitation}join/", {"name": "Ben"})
    assert answer(host, question, "No, someone else").url == invitation
    assert (seated(adas)[0].name, seated(invitation)[1].name, people_on(host)) == ("Ada", "Ben", ["Ben", "Ada"])
    assert [seated(start(host, name))[0].name for name in ("ada", "Ben")] == ["Ada", "Ben"]
    assert "for Ada" in words(host.get("/").text)
    assert (marks_in(host, adas), marks_in(host, invitation)) == ("X", "O")


def test_nothing_is_asked_where_a_name_can_mean_one_thing_only(host):
    ann, _ = seated(start(host, "ann", mode="screen", partner="Bob"))
    assert seated(start(host, "Ann", mode="screen", partner="Zed"))[0] == ann  # Capitals; and an unlike partner.
    assert seated(start(host, "Cy", mode="screen", partner="Ann"))[1] == ann  # Ann is in the other field.
    assert seated(start(host, ""))[0].name == "Cy"
    assert people_on(host) == ["Cy", "Ann", "Bob", "Zed"]


def test_two_at_one_screen_may_share_a_name(host):
    first = seated(start(host, "Sam", mode="screen", partner="Sam"))
    assert first[0] != first[1]
    assert seated(start(host, "Sam", mode="screen", partner="Sam")) == first


def test_each_person_can_be_opened_chosen_renamed_and_forgotten_but_only_here(host, friend):
    ann, bob = seated(one_screen(host, "Ann", "Bob"))
    start(friend, "Cleo")
    assert friend.get(f"/players/{bob.pk}/").status_code == 404
    for action in ("choose", "rename", "forget"):
        friend.post(f"/people/{bob.pk}/{action}/", {"name": "Mine"})
    assert (people_on(friend), people_on(host)) == (["Cleo"], ["Ann", "Bob"])

    host.post(f"/people/{bob.pk}/choose/")
    host.post(f"/people/{bob.pk}/rename/", {"name": "Robert"})
    assert people_on(host) == ["Robert", "Ann"]
    roberts = start(host, "")
    assert seated(roberts)[0] == bob
    host.post(f"/people/{bob.pk}/forget/")
    assert (people_on(host), marks_in(host, roberts), history_of(host, ann)) == (["Ann"], "", ["Won"])
    assert host.get(f"/players/{bob.pk}/").status_code == 404


@pytest.mark.parametrize(("button", "people"), [("Yes, put", ["John"]), ("No, someone", ["John", "John"])])
def test_renaming_someone_to_anothers_name_can_put_their_games_together(host, button, people):
    paths = [start(host, "Jhon"), start(host, "John", **SOMEONE_ELSE)]
    question = host.post(f"/people/{seated(paths[0])[0].pk}/rename/", {"name": "John"})
    answer(host, question, button)
    assert people_on(host) == people
    assert len({seated(path)[0] for path in paths}) == len(people)


def test_the_second_person_signs_up_under_any_username_and_the_first_stays(host):
    ann, bob = seated(one_screen(host, "Ann", "Bob"))
    fields = {"username": "robert_77", "password1": PASSWORD, "password2": PASSWORD}
    host.post(f"/accounts/signup/?person={bob.pk}", fields)
    assert (User.objects.get().player, people_on(host)) == (bob, ["robert_77", "Ann"])
    host.post("/accounts/logout/")
    assert (people_on(host), history_of(host, ann)) == (["Ann"], ["Won"])


def test_signing_in_offers_each_guest_and_never_ones_own_second_player(host):
    member("robert")
    _, bob = seated(one_screen(host, "Ann", "Bob"))
    claim_page = sign_in(host, "robert").url
    assert all(f"I am {name}" in words(host.get(claim_page).text) for name in ("Ann", "Bob"))
    host.post(claim_page, {"claim": bob.pk})
    assert history_of(host, User.objects.get().player) == ["Lost"]
    host.post("/accounts/logout/")
    assert (people_on(host), sign_in(host, "robert").url) == (["Ann"], "/")


def test_a_members_second_player_is_nobody_elses_guest(host, friend):
    unnamed = seated(start(host, ""))[0]
    sign_up(host, "ada", someone_else="on")
    sign_in(friend, "ada")
    first, again, elsewhere = (
        seated(start(each, "ada", mode="screen", partner="Kid"))[1] for each in (host, host, friend)
    )
    assert first == again
    assert len({unnamed, first, elsewhere}) == 3


def test_a_members_side_of_a_screen_is_not_left_behind(host):
    sign_up(host, "ada")
    path = start(host, "ada", mode="screen", partner="Kid")
    assert marks_in(host, path) == "XO"
    host.post("/accounts/logout/")
    host.post(seat_link(host, path))
    assert marks_in(host, path) == "O"


def test_a_member_is_told_why_a_guests_match_is_not_theirs(host):
    member("teacher")
    path = start(host, "Ada")
    sign_in(host, "teacher")
    assert "Ada has a part in this, as a guest on this device" in words(host.get(path).text)


@pytest.mark.parametrize("is_signed_in", [False, True])
def test_playing_a_move_again_is_for_whoever_played_it(host, is_signed_in):
    if is_signed_in:
        sign_up(host, "Ann")
    path = one_screen(host, "Ann", "Bob")
    ann, bob = seated(path)
    practice = [host.post(f"{path}games/1/again/", {"retry": n, "mark": "X", "level": "easy"}).url for n in (2, 3)]
    assert (seated(practice[0])[1], seated(practice[1])[0]) == (bob, ann)
    assert [marks_in(host, each) for each in practice] == ["O", "X"]


def test_a_challenge_reaches_someone_who_is_not_playing_now(host, friend):
    path = start(friend, "Cleo")
    join(host, path, "Ada")
    start(host, "Ben", **SOMEONE_ELSE)
    challenge = friend.post(f"/challenge/{seated(path)[1].pk}/").url
    assert "Cleo guest for Ada challenges you" in words(host.get("/").text)
    host.post(f"{challenge}join/")
    assert seated(challenge) == seated(path)


def test_a_guest_who_is_forgotten_is_no_longer_offered_or_waited_for(host, friend):
    series, single = start(host), start(host, games=1)
    for path in (series, single):
        join(friend, path, "Ben")
        play(path, host, friend, STARTER_WINS)
    ben = own_id(friend)
    challenge = host.post(f"/challenge/{ben}/").url
    friend.post("/accounts/afresh/")
    assert not any(f"/challenge/{ben}/" in host.get(page, follow=True).text for page in ("/", "/me/"))
    assert "not taking challenges" in host.post(f"/challenge/{ben}/", follow=True).text
    assert text_of(host.get(challenge), "status") == "This challenge was withdrawn"
    assert text_of(host.get(series), "status").startswith("Ada wins the match")
    assert "is not possible" in text_of(press(host, single, action="rematch"), "alert")


def test_forgetting_is_no_way_out_of_a_game_and_leaves_a_seat_on_its_other_device(host, friend, browser):
    path, phone = start(host), browser()
    join(friend, path)
    phone.post(seat_link(host, path))
    play(path, host, friend, STARTER_WINS[:2])
    host.post("/accounts/afresh/")
    assert "wins" in text_of(play(path, phone, friend, STARTER_WINS[2:]), "status")


def test_a_suspended_guest_gets_no_new_person_or_name(host):
    ada = seated(start(host, "Ada"))[0]
    moderation.set_suspended(ada, suspended=True)
    assert host.post("/", {"name": "Ben", **SOMEONE_ELSE}).status_code == 403
    assert host.post(f"/people/{ada.pk}/rename/", {"name": "Ben"}).status_code == 403
    assert people_on(host) == ["Ada"]


def test_a_browser_holds_only_so_many(host, monkeypatch):
    monkeypatch.setattr(changes, "MOST_GUESTS", 2)
    start(host, "Ann", mode="screen", partner="Bob")
    assert "all the people it can hold" in host.post("/", {"name": "Cy", **SOMEONE_ELSE}).text


def test_a_first_form_whose_answer_is_lost_makes_its_two_people_once(host):
    before = host.cookies.output()
    first = seated(start(host, "Ann", mode="screen", partner="Bob"))
    host.cookies.clear()
    host.cookies.load(before.removeprefix("Set-Cookie: "))
    assert seated(start(host, "Ann", mode="screen", partner="Bob")) == first


def test_a_session_that_signing_in_left_behind_holds_nobody_after_starting_afresh(host, browser):
    member("teacher")
    start(host, "Ada")
    copy = browser()
    copy.cookies[settings.SESSION_COOKIE_NAME] = host.session.session_key
    sign_in(host, "teacher")
    for page in ("logout", "afresh"):
        host.post(f"/accounts/{page}/")
    assert marks_in(copy, start(host, "Ben")) == ""


def test_two_guests_cannot_each_be_merged_into_the_other(ada, ben):
    ownership.merge(guest=ada, into=ben)
    with pytest.raises(Refusal):
        ownership.merge(guest=ben, into=ada)


def test_signing_up_someone_who_has_gone_signs_up_nobody_else(host):
    _, bob = seated(one_screen(host, "Ann", "Bob"))
    host.post(f"/people/{bob.pk}/forget/")
    fields = {"username": "robert", "password1": PASSWORD, "password2": PASSWORD}
    assert "no longer on this device" in host.post(f"/accounts/signup/?person={bob.pk}", fields).text
    assert not User.objects.exists()


@pytest.mark.parametrize("page", ["/people/{}/forget/", "/people/{}/rename/", "/accounts/signup/?person={}"])
def test_a_page_about_someone_else_names_them_and_not_whoever_is_playing(host, page):
    _, dev = seated(one_screen(host, "Cara", "Dev"))
    text = words(host.get(page.format(dev.pk)).text.partition("<main")[2].partition("Or sign up")[0])
    assert ("Dev" in text, "Cara" in text) == (True, False)


def test_nobody_is_offered_a_next_game_against_someone_forgotten_in_this_one(host, friend):
    path = start(host)
    join(friend, path)
    play(path, host, friend, STARTER_WINS[:4])
    friend.post("/accounts/afresh/")
    assert text_of(play(path, host, friend, STARTER_WINS[4:]), "status").startswith("Ada wins the match")
