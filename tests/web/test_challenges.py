import pytest

from games.live import presence
from games.models import Block, Match, Player, Terms, User
from games.services import accounts, blocks, challenges, ownership
from tests.cast import STARTER_WINS, Table, member
from tests.web.pages import join, play, sign_up, start, text_of, words


@pytest.fixture
def pair(host, friend):
    """The ids of two guests who have played each other, on terms of their own."""
    path = start(host, size=4, win=3, seconds=3600, games=1)
    join(friend, path)
    play(path, host, friend, STARTER_WINS)
    return [Player.objects.get(name=name).pk for name in ("Ada", "Ben")]


def challenge(client, player_id):
    return client.post(f"/challenge/{player_id}/", follow=True)


def test_only_the_challenged_player_can_accept_and_the_terms_are_the_last_ones(host, friend, browser, pair):
    assert all(f"/challenge/{pair[1]}/" in host.get(page, follow=True).text for page in ("/", "/me/"))
    assert "Waiting for Ben" in text_of(challenge(host, pair[1]), "status")
    last, new = Match.objects.order_by("pk")
    assert (new.terms, new.games.get().first) == (last.terms, "O")
    assert "for someone else" in join(browser(), new.get_absolute_url(), "Cleo").text
    assert Player.objects.count() == 2
    assert "Ada challenges you" in words(friend.get("/scores/").text)
    assert text_of(join(friend, new.get_absolute_url(), ""), "status").startswith("Your turn")


def test_a_pair_has_one_open_challenge(host, friend, pair):
    for client, other in ((host, pair[1]), (host, pair[1]), (friend, pair[0])):
        page = challenge(client, other)
    assert Match.objects.filter(status="waiting").count() == 1
    assert "Decline" in page.text


def test_declining_and_blocking(host, friend, pair):
    path = challenge(host, pair[1]).request["PATH_INFO"]
    assert "for someone else" in host.post(f"{path}decline/", follow=True).text
    friend.post(f"{path}decline/")
    assert text_of(host.get(path), "status") == "Ben declined the challenge"
    challenge(host, pair[1])
    friend.post(f"/block/{pair[0]}/")
    assert "not taking challenges" in challenge(host, pair[1]).text
    assert not Match.objects.filter(status="waiting").exists()
    assert "Unblock" in friend.get("/me/", follow=True).text
    friend.post(f"/block/{pair[0]}/", {"unblock": ""})
    assert "Waiting for Ben" in text_of(challenge(host, pair[1]), "status")


def test_a_block_follows_a_guest_into_their_account(ada, ben):
    blocks.block(by=ada, blocked=ben)
    account = member("benjamin")
    table = Table(ada, account).play(*STARTER_WINS)
    challenges.challenge(host=ben, invited=account, terms=Terms())
    ownership.merge(guest=ben, into=account)
    assert Block.objects.get().blocked == account
    assert list(Match.objects.order_by("pk").values_list("status", flat=True)) == ["finished", "cancelled"]
    assert table.refusal(account, "rematch") == "no_rematch"


def test_strangers_can_challenge_only_members_who_allow_it(host, friend, browser, pair):
    stranger = browser()
    assert "not taking challenges" in challenge(stranger, pair[0]).text
    start(stranger, "Cleo")
    assert stranger.post(f"/block/{pair[0]}/").status_code == 404
    sign_up(host, "ada")
    assert "Waiting for ada" in text_of(challenge(stranger, pair[0]), "status")
    host.post("/accounts/challenges/")
    assert "not taking challenges" in challenge(browser(), pair[0]).text
    assert "Waiting for ada" in text_of(challenge(friend, pair[0]), "status")


@pytest.mark.django_db(transaction=True)
def test_challenges_are_limited_and_end_with_their_account(host, settings):
    settings.CHALLENGES_PER_HOUR = 2
    pages = [challenge(host, member(name).pk) for name in "abc"]
    assert ["a lot of challenges" in page.text for page in pages] == [False, False, True]
    accounts.delete_account(User.objects.get(username="a"))
    assert sorted(Match.objects.values_list("status", flat=True)) == ["cancelled", "waiting"]


def test_play_anyone_meets_a_present_host_on_the_same_board(browser):
    ada, ben, cleo, dan = (browser() for _ in range(4))
    start(dan, "Dan", mode="anyone")
    presence.seated._expiries.clear()  # Dan has gone.
    waiting = start(ada, mode="anyone")
    assert start(ada, mode="anyone") == waiting
    assert start(cleo, "Cleo", mode="anyone", variant="misere") != waiting
    assert start(ben, "Ben", mode="anyone") == waiting
    assert text_of(ada.get(waiting), "status") == "Your turn"


def test_a_challenge_shows_its_terms_first_and_they_can_be_changed(host, pair):
    form = host.get(f"/challenge/{pair[1]}/").context["form"]
    assert [form[field].value() for field in ("size", "win", "games", "seconds")] == [4, 3, 1, 3600]
    assert "Enter a whole number" in host.post(f"/challenge/{pair[1]}/", {"size": 4, "games": "many"}).text
    assert Match.objects.count() == 1
    sent = host.post(f"/challenge/{pair[1]}/", {"board": "ultimate", "games": 3})
    assert Match.objects.latest("pk").terms == Terms(9, 3, 3, None, "ultimate")
    assert host.get(f"/challenge/{pair[1]}/").url == sent.url


def test_the_page_of_a_challenge_names_nobody_who_cannot_be_challenged(browser, pair):
    newcomer, stranger = browser(), browser()
    start(stranger, "Cleo")
    for client in (newcomer, stranger):
        page = client.get(f"/challenge/{pair[1]}/", follow=True).text
        assert ("not taking challenges" in page, "Ben" in page) == (True, False)
