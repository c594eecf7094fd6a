"""What pages say of a game that has begun, or was lost, while its player was elsewhere."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from games.http import errors
from games.models import ClockStamp, Game, Match
from games.refusals import Reason
from games.tasks.clocks import keep_clocks
from tests.cast import STARTER_WINS
from tests.web.pages import join, play, press, start, words


def games_in_view(client):
    section = re.search(r'<section id="your-games".*?(<details|</section>)', client.get("/").text, re.DOTALL)
    return words(section[0])


def follow_refresh(client, page):
    return client.get(re.search(r'<noscript><meta http-equiv="refresh" content="0; url=(.*?)"', page.text)[1])


def test_asking_for_a_page_is_not_seeing_it_until_the_browser_says_so(host, friend, browser):
    join(friend, path := start(host, seconds=10))
    play(path, host, friend, STARTER_WINS)
    for each in (host, friend):
        page = press(each, path, action="next")
    browser().get(f"{path}?seen=2")  # A watcher.
    friend.get(f"{path}?seen=1")
    assert Game.objects.get(number=2).deadline is None
    assert "0:10" in follow_refresh(friend, page).text
    assert Game.objects.get(number=2).deadline


@pytest.mark.parametrize(
    ("games", "states"), [(3, ["you won game 1", "you lost game 1"]), (1, ["you won", "you lost"])]
)
def test_a_loss_on_time_is_told_at_home_until_it_has_been_seen(host, friend, games, states):
    join(friend, path := start(host, seconds=86_400, games=games))
    play(path, host, friend, STARTER_WINS[:3])
    Game.objects.update(deadline=timezone.now() - timedelta(minutes=1))
    ClockStamp.objects.create(pk=1, alive_at=timezone.now())
    keep_clocks()
    long_ago = timezone.now() - timedelta(days=30)
    Game.objects.update(active_at=long_ago)
    assert f"{states[0]} Ben ran out of time." in games_in_view(host)
    assert f"{states[1]} You ran out of time." in games_in_view(friend)
    follow_refresh(friend, friend.get(path))
    Game.objects.update(active_at=long_ago)
    assert ["ran out of time" in games_in_view(each) for each in (host, friend)] == [True, False]


def test_the_computer_is_offered_without_a_script_and_never_in_place_of_someone_who_came(host, friend):
    path = start(host, mode="anyone")
    assert "not-yet" in host.get(path).text
    Match.objects.update(created_at=timezone.now() - timedelta(seconds=15))
    assert "not-yet" not in host.get(path).text
    assert friend.post(f"{path}computer/").url == path
    join(friend, path)
    assert (host.post(f"{path}computer/").url, Match.objects.get().status) == (path, "playing")


def test_pages_that_are_turned_away_come_back_at_different_times_and_a_form_is_left_to_its_sender():
    answers = [errors.unavailable(Reason.BUSY, as_json=False, method="GET") for _ in range(60)]
    waits = {int(answer["Refresh"]) - int(answer["Retry-After"]) for answer in answers}
    assert len(waits) > 1
    assert min(waits) >= 0
    assert "Refresh" not in errors.unavailable(Reason.BUSY, as_json=False, method="POST")


def test_without_a_script_the_page_of_whoever_is_to_move_reloads_once_their_time_is_up(host, friend):
    join(friend, path := start(host, seconds=100))
    play(path, host, friend, STARTER_WINS[:2])
    (seconds,) = re.findall(r'http-equiv="refresh" content="(\d+);', host.get(path).text)
    assert 90 < int(seconds) < 110
