"""Progress belongs to the person."""

from datetime import timedelta

from django.utils import timezone

from games.models import Player, SiteProfile
from games.puzzles import daily
from games.puzzles.models import Attempt
from games.tasks.upkeep import run_upkeep
from tests.cast import PASSWORD
from tests.puzzles.pages import DAILY, a_puzzle, path_of, press, solution, status, wrong_moves
from tests.tournaments import pages as tournaments
from tests.web.pages import people_on, sign_in, sign_up, start, text_of, words

ONE, TWO, THREE = (a_puzzle(win_in=moves) for moves in (2, 3, 4))


def solve(client, puzzle, path=None):
    return press(client, path or path_of(puzzle), *solution(puzzle))


def hand_to(client, name):
    return client.post(f"/people/someone-else/?next={path_of(ONE)}", {"name": name}, follow=True)


def test_it_follows_a_guest_into_a_name_an_account_and_another_device_and_goes_with_the_account(host, friend):
    solve(host, ONE)
    start(host, "Ada")
    sign_up(host, "ada")
    sign_in(friend, "ada")
    assert status(friend.get(path_of(ONE))) == "Solved 1 try"
    assert "Puzzles solved1" in words(friend.get("/me/", follow=True).text)
    friend.post("/accounts/delete/", {"password": PASSWORD})
    assert not Attempt.objects.exists()


def test_a_guest_who_joins_an_account_keeps_the_better_of_two_results(host, friend, at):
    today = daily.puzzle_of(timezone.now().date())
    sign_up(host, "ada")
    solve(host, ONE)
    press(host, path_of(THREE), wrong_moves(THREE)[0], "retry", *solution(THREE))
    press(host, path_of(TWO), "solution")
    press(host, DAILY, "hint")
    press(friend, path_of(ONE), wrong_moves(ONE)[0])
    for puzzle, path in ((TWO, None), (THREE, None), (today, DAILY)):
        solve(friend, puzzle, path)
    assert sign_in(friend, "ada").url.startswith("/accounts/claim/")
    friend.post("/accounts/claim/", {"claim": ""})
    assert [status(host.get(path_of(each))) for each in (ONE, TWO, THREE)] == ["Solved 1 try"] * 3
    assert status(host.get(DAILY)) == "Solved 1 try · 1 day running"


def test_each_person_at_one_device_has_their_own(host):
    solve(host, ONE)
    (first,) = people_on(host)
    assert status(hand_to(host, "Ben")).startswith("Your turn")
    assert people_on(host) == ["Ben", first]
    assert "up to 30 characters" in text_of(hand_to(host, "x" * 31), "alert")
    assert "required" in text_of(hand_to(host, "  "), "alert")
    assert status(hand_to(host, first.upper())) == "Solved 1 try"


def test_a_guest_with_only_puzzles_is_not_cleared_away(host, transactional_db):
    solve(host, ONE)
    Player.objects.update(created_at=timezone.now() - timedelta(days=90))
    run_upkeep()
    assert status(host.get(path_of(ONE))) == "Solved 1 try"


def test_a_site_for_members_keeps_its_puzzles_for_them(host):
    SiteProfile.objects.update_or_create(pk=1, defaults={"who_may_play": "members"})
    for path in (DAILY, "/puzzles/", path_of(ONE), "/learn/"):
        assert host.get(path).url.startswith("/accounts/login/")


def test_a_pupil_without_javascript_is_offered_puzzles_and_taken_from_them_to_their_game(host, friend):
    cup = host.post("/tournaments/new/", {"name": "Cup", "format": "swiss", "rounds": 1, "games": 1}).url
    assert "refresh" not in friend.get(DAILY).text.partition("<body>")[2]
    tournaments.enter(host, cup, "Ada")
    assert "Solve puzzles while you wait" in tournaments.enter(friend, cup, "Ben").text
    assert '<meta http-equiv="refresh" content="5">' in friend.get(DAILY).text
    tournaments.start(host, cup)
    assert '<meta http-equiv="refresh" content="0; url=/m/' in friend.get("/learn/win/1/").text
