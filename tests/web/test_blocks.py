"""A block holds on every route by which two people meet or reach each other."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.live.core_topics import OpenGamesLessBlocked
from games.models import Block, Game, Match
from games.services import matches, reactions
from games.services.strangers import pair_seekers
from games.tasks.upkeep import run_upkeep
from tests.cast import STARTER_WINS
from tests.web.pages import (
    SOMEONE_ELSE,
    join,
    marks_in,
    own_id,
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

OWN_BLOCK = "You have blocked this player"


@pytest.fixture
def ada(host):
    return host


@pytest.fixture
def ben(friend):
    return friend


@pytest.fixture
def last(ada, ben):
    """A match that the two have finished."""
    path = start(ada, games=1)
    join(ben, path)
    play(path, ada, ben, STARTER_WINS)
    return path


def block(client, path):
    return client.post(f"{path}block/", follow=True)


def status_of(path):
    return Match.objects.get(code=path.split("/")[2]).status


def as_himself(ben):
    pass


def under_another_name(ben):
    start(ben, "Zed", mode="computer", **SOMEONE_ELSE)


def after_starting_afresh(ben):
    ben.post("/accounts/afresh/")


def with_another_account(ben):
    sign_up(ben, "zed", someone_else="on")


@pytest.mark.parametrize("disguise", [as_himself, under_another_name, after_starting_afresh, with_another_account])
def test_nobody_at_the_blocked_browser_can_meet_the_blocker(ada, ben, browser, last, disguise):
    sign_up(ada, "ada")
    block(ada, last)
    disguise(ben)
    listed = start(ada, mode="anyone")
    assert listed in browser().get("/").text
    assert all(listed not in ben.get(page).text for page in ("/", "/open/"))
    refused = join(ben, listed, "").text
    assert ("not open to you" in refused, "blocked" in refused) == (True, False)
    assert "not taking challenges" in ben.post(f"/challenge/{own_id(ada)}/", follow=True).text
    his = start(ben, "", mode="anyone")
    pair_seekers()
    assert [status_of(path) for path in (listed, his)] == ["waiting", "waiting"]
    assert his not in ada.get("/").text
    assert OWN_BLOCK in join(ada, his, "").text
    assert start(browser(), "Cleo", mode="anyone") == listed


def test_a_blocked_member_is_covered_where_they_were_and_where_they_have_gone(ada, ben, browser, last):
    sign_up(ben, "ben")
    block(ada, last)
    sign_in(phone := browser(), "ben")
    start(phone, "ben")
    for client in (ben, phone):
        client.post("/accounts/logout/")
        assert "not open to you" in join(client, start(ada), "Zed").text


def test_a_member_who_only_visits_the_blocked_browser_is_left_alone(ada, ben, browser, last):
    cleo, series = browser(), start(ada)
    join(cleo, series, "Cleo")
    play(series, ada, cleo, STARTER_WINS)
    sign_up(cleo, "cleo")
    sign_in(ben, "cleo")
    ben.post("/accounts/logout/")
    block(ada, last)
    assert status_of(series) == "playing"


def test_starting_afresh_before_the_block_is_no_way_round_it(ada, ben, last):
    ben.post("/accounts/afresh/")
    block(ada, last)
    assert "not open to you" in join(ben, start(ada), "Zed").text


def test_a_borrowed_seat_is_no_way_in(ada, ben, browser, last):
    block(ada, last)
    cleo, path = browser(), start(ada)
    join(cleo, path, "Cleo")
    ben.post(seat_link(cleo, path))
    assert marks_in(ben, path) == ""


def test_a_block_that_overtakes_a_join_keeps_the_seat_free(ada, ben, last, monkeypatch):
    path = start(ada)
    check = matches.require_no_block

    def block_just_after_the_check(*arguments, **options):
        check(*arguments, **options)
        block(ada, last)

    monkeypatch.setattr(matches, "require_no_block", block_just_after_the_check)
    assert "not open to you" in join(ben, path).text
    assert status_of(path) == "waiting"


def test_a_page_that_hides_some_open_games_goes_on_fetching_its_own_list(ada, ben, last):
    block(ada, last)
    source = re.search(r'id="open-games"[^>]*data-source="([^"]+)"', ben.get("/").text)[1]
    Block.objects.all().delete()
    assert OpenGamesLessBlocked.kind in ben.get(source).text


def test_a_block_withdraws_challenges_and_offers_either_way(ada, ben, last):
    for asker, asked in ((ada, ben), (ben, ada)):
        challenge = asker.post(f"/challenge/{own_id(asked)}/").url
        press(asker, last, action="rematch")
        block(ada, last)
        join(asked, challenge, "")
        assert (status_of(challenge), Game.objects.exclude(offer_by="").count()) == ("cancelled", 0)
        assert OWN_BLOCK in text_of(press(ada, last, action="rematch"), "alert")
        assert "is not possible" in text_of(press(ben, last, action="rematch"), "alert")
        assert OWN_BLOCK in ada.post(f"/challenge/{own_id(ben)}/", follow=True).text
        ada.post(f"/block/{own_id(ben)}/", {"unblock": ""})
    assert Match.objects.filter(status="playing").count() == 0


def test_a_block_hides_each_from_the_others_lists_but_keeps_their_history(ada, ben, last):
    block(ada, last)
    for client, other in ((ada, ben), (ben, ada)):
        home, own_page = client.get("/").text, client.get("/me/", follow=True).text
        assert last not in home
        assert f"/challenge/{own_id(other)}/" not in home + own_page
        assert last in client.get("/games/").text
        assert f"{last}games/1/" in own_page


def test_a_series_between_games_ends_at_once(ada, ben):
    path = start(ada)
    join(ben, path)
    play(path, ada, ben, STARTER_WINS)
    block(ben, path)
    assert text_of(ada.get(path), "status").startswith("Ada wins the match")


@pytest.mark.parametrize("is_undone", [False, True])
def test_a_running_game_goes_on_and_counts_and_is_the_last(ada, ben, is_undone):
    path = start(ada)
    join(ben, path)
    play(path, ada, ben, STARTER_WINS[:4])
    assert "This game goes on and counts" in ben.get(f"{path}block/").text
    assert not Block.objects.exists()
    block(ben, path)
    assert "Offers are off" in text_of(press(ada, path, action="tie"), "alert")
    if is_undone:
        ben.post(f"/block/{own_id(ada)}/", {"unblock": ""})
    play(path, ada, ben, STARTER_WINS[4:])
    assert (Game.objects.get().winner, status_of(path)) == ("X", "playing" if is_undone else "finished")


def test_reactions_are_silenced(ada, ben, monkeypatch):
    sent = []
    monkeypatch.setattr(reactions, "publish", sent.append)
    path = start(ada)
    join(ben, path)

    def react(client):
        return client.post(f"{path}react/", {"reaction": "👍"}, headers={"Accept": "application/json"}).json()

    assert (react(ben), len(sent)) == ({}, 1)
    block(ada, path)
    assert [react(client)["error"]["code"] for client in (ada, ben)] == ["you_have_blocked", "no_reactions"]
    assert len(sent) == 1


def test_block_is_within_reach_of_a_seats_owner_and_of_nobody_else(ada, ben, browser):
    path, phone = start(ada), browser()
    assert f"{path}block/" in ada.get(path).text  # The page is not loaded again when someone joins.
    join(ben, path)
    phone.post(seat_link(ada, path))
    challenge = ben.post(f"/challenge/{own_id(ada)}/").url
    for page, match in (("/", path), (path, path), ("/", challenge), (challenge, challenge), ("/scores/", challenge)):
        assert f"{match}block/" in ada.get(page).text
    for other in (phone, browser()):
        assert f"{path}block/" not in other.get(path).text
        assert "nobody here whom you could block" in block(other, path).text
    assert not Block.objects.exists()


def test_the_block_is_made_for_whoever_has_the_seat(ada, ben, last):
    start(ada, "Amy", **SOMEONE_ELSE)
    block(ada, last)
    blocker = Block.objects.get().by
    assert (blocker.name, "Unblock" in ada.get(f"/players/{blocker.pk}/").text) == ("Ada", True)
    ada.post(f"/block/{own_id(ben)}/", {"unblock": "", "by": blocker.pk})
    assert not Block.objects.exists()


def test_two_people_with_one_name_can_be_told_apart(ada, ben, browser, last):
    assert "#" not in words(ada.get("/").text.partition("<main")[2])
    other_ben, second = browser(), start(ada, size=4)
    join(other_ben, second, "ben")
    one, two = own_id(ben), own_id(other_ben)
    home = words(ada.get("/").text)
    assert all(each in home for each in (f"Ben guest #{one}", f"ben guest #{two}", f"Ben #{one} Challenge"))
    challenge = other_ben.post(f"/challenge/{own_id(ada)}/").url
    assert f"ben guest #{two} Your last match: 4×4" in words(ada.get(challenge).text)
    assert f"Ben guest #{one} Your last match: 3×3" in words(ada.get(f"{last}block/").text)
    block(ada, last)
    assert f"Blocked Ben guest #{one}" in words(ada.get("/me/", follow=True).text)
    assert seated(join(ada, challenge, "").request["PATH_INFO"])[1].pk == two


def test_a_block_outlasts_the_clearing_of_guests_who_never_played(ada, ben, monkeypatch):
    sign_up(ada, "ada")
    block(ada, ben.post(f"/challenge/{own_id(ada)}/", {"name": "Ben"}).url)
    later = timezone.now() + timedelta(days=40)
    monkeypatch.setattr(timezone, "now", lambda: later)
    run_upkeep()
    assert "not taking challenges" in ben.post(f"/challenge/{own_id(ada)}/", follow=True).text
