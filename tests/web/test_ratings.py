"""Where ratings show: the standings, a match, and a player's pages."""

import re

import pytest

from games.models import Player, SiteProfile
from games.services import blocks, moderation
from games.services.players import computer_player
from games.sources import SAME_SCREEN
from tests.cast import SECOND_WINS, STARTER_WINS, TIE, Table, beats, catch_up, member, standings
from tests.web.pages import join, play, press, start, text_of, words

pytestmark = pytest.mark.django_db
OFFER = "An account would give you a rating"


def signed_in(client, player):
    client.force_login(player.user, "django.contrib.auth.backends.ModelBackend")
    return client


def part(response, element_id):
    found = re.search(rf'<div id="{element_id}".*?</div>', response.text, re.DOTALL)
    return found and words(found[0])


def test_a_row_of_the_standings_shows_how_its_rank_comes_about(client):
    beats(member("ada"), member("ben"))
    points, margin = standings()[0].rating
    page = words(client.get("/scores/").text)
    assert "Rank Player Rating At least Wins Ties Losses Opponents" in page
    assert f"1 ada {points}? provisional ±{margin} {points - margin} 1 0 0 1" in page


def test_a_member_is_led_to_their_own_row_under_the_same_filters(client, monkeypatch):
    monkeypatch.setattr("games.queries.ratings.STANDINGS_PER_PAGE", 1)
    ada, ben = member("ada"), member("ben")
    beats(ada, ben)
    catch_up()
    assert client.get("/scores/me/").url == "/scores/"
    page = signed_in(client, ben).get("/scores/", {"board": "3-3"})
    assert text_of(page, "own-place") == "Your rank is 2 of 2. Find my row"
    link = re.search(r'id="to-own-row"[^>]* href="(.*?)"', page.text)[1]
    assert client.get(link).url == f"/scores/?board=3-3&page=2#player-{ben.pk}"
    assert "no rating here yet" in text_of(client.get("/scores/", {"board": "5-4"}), "own-place")
    moderation.set_suspended(ben, suspended=True)
    assert "own-place" not in client.get("/scores/").text


def test_a_match_between_members_shows_their_ratings_on_its_board_and_then_the_change(client, ada, cleo):
    lovelace, franklin = member("lovelace"), member("franklin")
    beats(franklin, lovelace, size=4, win_length=3)
    table = Table(lovelace, franklin)
    catch_up()
    assert part(client.get(table.path), "ratings") == "X: 1500? provisional Rating on this board O: 1500? provisional"
    table.play(*STARTER_WINS)
    gain = standings(board="3-3")[0].rating.points - 1500
    expected = f"X: {1500 + gain}? provisional +{gain} Rating now ± this match O: {1500 - gain}? provisional -{gain}"
    assert part(client.get(table.path), "ratings") == expected
    others = [Table(lovelace, ada), Table(ada, cleo), Table(lovelace, opponent=computer_player("easy"))]
    assert [part(client.get(each.path), "ratings") for each in others] == ["", None, None]


def test_a_players_page_leads_with_rank_rating_line_and_last_ten_results(client, cleo):
    ada, ben = member("ada"), member("ben")
    assert "No rating yet" in client.get(f"/players/{ada.pk}/").text
    for cells in [STARTER_WINS] * 8 + [SECOND_WINS, TIE]:
        Table(ada, ben).play(*cells)
        catch_up()
    beats(cleo, ada)
    moderation.void_game(beats(ada, ben).match.games.get())
    points, margin = standings()[0].rating
    page = client.get(f"/players/{ada.pk}/", {"board": "5-4"})
    assert f"Rank 1 of 2 Rating on all boards {points} ±{margin} provisional" in words(page.text)
    assert f"from 1500 to {points}" in page.text
    assert len(page.context["line"].corners.split()) == 11
    assert "W W W W W W W L T L Wins8" in words(page.text)


def test_every_opponent_can_be_reached_and_challenged(client, browser, monkeypatch):
    monkeypatch.setattr("games.web.player_page.OPPONENTS_PER_PAGE", 5)
    ada = member("ada")
    opponents = [Player.objects.create(name=f"Guest {number}") for number in range(9)]
    for opponent in [*opponents, opponents[-1]]:
        beats(ada, opponent)
    Table(ada, opponent=computer_player("easy")).play(*STARTER_WINS)
    Table(ada, opponent=Player.objects.create(name="Guest 9"), source=SAME_SCREEN).play(*STARTER_WINS)
    blocks.block(by=ada, blocked=opponents[0])
    path = f"/players/{ada.pk}/opponents/"
    assert f'href="{path}">All opponents (10)' in signed_in(client, ada).get(f"/players/{ada.pk}/").text
    pages = "".join(client.get(path, {"page": number}).text for number in (1, 2))
    assert re.findall(r"<bdi>(?:Guest (\d)|Computer)", pages) == list("8012345679")
    assert {int(pk) for pk in re.findall(r'id="challenge-(\d+)', pages)} == {each.pk for each in opponents[1:]}
    assert 'id="challenge-' not in browser().get(path).text
    assert browser().get(f"/players/{opponents[1].pk}/opponents/").status_code == 404


def test_a_guest_who_has_won_is_told_once_what_an_account_adds(host, friend, browser):
    path = start(host)
    join(friend, path)
    assert OFFER not in host.post(f"{path}account/").text
    assert OFFER in play(path, host, friend, STARTER_WINS).text
    assert not any(OFFER in each.get(path).text for each in (host, friend, browser()))
    for each in (host, friend):
        press(each, path, action="next")
    assert OFFER in play(path, friend, host, STARTER_WINS).text
    for each in (host, friend):
        press(each, path, action="next")
    assert OFFER not in play(path, host, friend, STARTER_WINS).text


def test_nobody_is_told_on_one_screen_or_while_sign_ups_are_closed(host, friend):
    assert OFFER not in play(start(host, mode="screen", partner="Cy"), host, host, STARTER_WINS).text
    SiteProfile.objects.create(pk=1, signups_open=False)
    path = start(host)
    join(friend, path)
    assert OFFER not in play(path, host, friend, STARTER_WINS).text
    SiteProfile.objects.update(signups_open=True)
    assert OFFER in host.post(f"{path}account/").text
