import re
from datetime import timedelta

from django.utils import timezone

from games.models import Game, Match, Player
from games.services.players import computer_player
from tests.cast import STARTER_WINS, Table
from tests.web.pages import join, play, press, start


def states(client, part="current"):
    return [shown.row.state for shown in client.get("/").context["your_games"][part]]


def count_on(client, path):
    return int(re.search(r'data-count="(\d+)"', client.get(path).text)[1])


def test_what_waits_for_you_comes_first_and_is_counted_on_every_page(host, friend):
    mine, theirs = start(host), start(host)
    for path in (mine, theirs):
        join(friend, path)
    play(theirs, host, friend, [(0, 0)])
    start(host)
    start(host, mode="computer")
    assert states(host) == ["your turn", "your turn", "waiting for a friend", "their turn"]
    assert [count_on(host, path) for path in ("/", "/scores/", "/nowhere/", theirs, mine)] == [1, 1, 1, 1, 0]
    assert f'id="to-waiting" href="{mine}"' in host.get("/about/").text


def test_an_offer_after_the_match_has_ended_is_seen_and_answered_at_home(host, friend):
    path = start(host, games=1)
    join(friend, path)
    play(path, host, friend, STARTER_WINS)
    assert (states(host), states(friend)) == (["you won"], ["you lost"])
    Game.objects.update(active_at=timezone.now() - timedelta(days=1))
    assert (states(host), states(host, "folded")) == ([], ["you won"])

    def answer(action, query=""):
        token = re.search(r'name="offer" value="(\d+)"', host.get("/").text)[1]
        return host.post(path + query, {"action": action, "offer": token}).url

    press(friend, path, board="ultimate")
    assert (states(host), answer("decline", "?next=/"), states(host)) == (["proposes Ultimate"], "/", ["you won"])
    press(friend, path, action="rematch")
    assert states(host) == ["offers a rematch"]
    assert answer("accept") == Match.objects.latest("pk").get_absolute_url() != path


def test_a_next_game_is_accepted_like_any_offer(ada, ben):
    table = Table(ada, ben).play(*STARTER_WINS)
    table.press(ada, "next")
    assert table.refusal(ada, "accept") == "offer_gone"
    assert table.press(ben, "accept").game.number == 2


def test_idle_matches_fold_away_and_none_is_lost(host, ben):
    start(host, mode="computer")
    ada = Player.objects.get(name="Ada")
    oldest = Table(ada, ben)
    Game.objects.update(active_at=timezone.now() - timedelta(days=20))
    assert (states(host), states(host, "folded")) == (["your turn"], ["your turn"])
    for _ in range(55):
        Table(ada, opponent=computer_player("easy"))
    assert host.get("/").context["your_games"]["current"][0][0].snapshot.match.id == oldest.match.pk
    assert 'href="/games/"' in host.get("/").text
    listed = [code for page in (1, 2) for code in re.findall(r'id="row-(\w+)"', host.get(f"/games/?page={page}").text)]
    assert sorted(listed) == sorted(Match.objects.values_list("code", flat=True))


def test_a_page_can_follow_only_the_topics_that_it_was_given(host, friend):
    path = start(host)
    topic, stamp = re.search(r'data-topic="(.*?)" data-stamp="(.*?)"', host.get("/").text).groups()
    assert list(friend.get("/live/", {"topic": topic}).json()["stamps"].values()) == [stamp]
    join(friend, path)
    assert list(friend.get("/live/", {"topic": topic}).json()["stamps"].values()) != [stamp]
    assert friend.get("/live/", {"topic": topic.replace("inbox:", "inbox:9")}).json() == {"stamps": {}}


def test_the_count_leads_through_every_waiting_game(host, friend):
    paths = [start(host) for _ in range(3)]
    for path in paths:
        join(friend, path)
    assert [re.search(r'id="to-waiting" href="(.*?)"', host.get(path).text)[1] for path in paths] == paths[1:] + paths[
        :1
    ]
