"""How a page hears that a part of it has changed."""

import re

from games.live import presence
from games.live.core_topics import Inbox, OpenGames, Review, Scores
from games.models import Game, ScoreBook
from games.rules import Mark
from games.services import moderation, players, reviews
from games.services.actor import Actor
from games.tournaments import services as tournaments
from games.tournaments.topics import PhaseTopic, PlaceTopic, TableTopic
from tests.cast import STARTER_WINS, Table
from tests.tournaments.event import Event
from tests.web.pages import start, words


def test_a_move_a_new_match_and_a_lent_seat_each_reach_an_inbox(stage, table, ada, ben, cleo):
    bens, phones = Inbox.of(Actor(ben.pk)), Inbox.of(Actor(device="phone"))
    page = stage.follow(bens, phones)
    for topic, change in (
        (bens, lambda: table.play((0, 0))),
        (bens, lambda: Table(ada, invited=ben)),
        (phones, lambda: Table(cleo, lent_seats={"phone": "X"})),
    ):
        before = page.stamps[topic.name]
        change()
        assert page.receive() == {"stamps": {topic.name: topic.read().stamp}}
        assert page.stamps[topic.name] != before


def test_a_match_page_is_not_asked_to_fetch_its_count_for_its_own_moves(stage, table, ada, ben, monkeypatch):
    beside, elsewhere = Inbox.of(Actor(ada.pk), table.match.pk), Inbox.of(Actor(ada.pk))
    page = stage.follow(beside, elsewhere)
    read = []
    monkeypatch.setattr(Inbox, "read_all", lambda topics, real=Inbox.read_all: read.extend(topics) or real(topics))
    table.play((0, 0))
    assert list(page.receive()["stamps"]) == [elsewhere.name]
    assert read == [elsewhere]


def test_a_correction_reaches_the_scores_and_a_replay_and_so_does_its_review(stage, table):
    table.play(*STARTER_WINS)
    game = Game.objects.get()
    reviews.ask_for(game)
    scores, review = stage.follow(Scores()), stage.follow(Review(game.pk))
    moderation.void_game(game)
    assert (scores.receive(), review.receive()) == (
        {"stamps": {"scores": "1"}},
        {"stamps": {f"review:{game.pk}": "1 due"}},
    )
    reviews.keep(game.pk, None)
    assert review.receive() == {"stamps": {f"review:{game.pk}": "1 done"}}


def test_a_change_that_nobody_announced_is_found_in_its_turn(stage, monkeypatch):
    monkeypatch.setattr(Scores, "check_seconds", 0)
    page = stage.follow(Scores())
    ScoreBook.objects.create(pk=1, revision=7)
    assert page.receive() == {"stamps": {"scores": "7"}}


def test_a_second_follower_is_told_how_a_topic_stands_and_the_first_is_not_told_again(stage):
    first, second = stage.follow(Scores()), stage.follow(Scores())
    first.send({})
    assert (first.receive(), second.stamps) == ({}, {"scores": "0"})


def test_a_worker_forgets_a_topic_with_its_last_follower(stage, ada):
    stage.follow(Scores(), Inbox.of(Actor(ada.pk))).close()
    followers = stage.worker.followers
    assert not any([followers._audiences, followers._dependent, *followers._due.values()])


def test_only_topics_that_the_site_gave_out_can_be_followed(client, db):
    given = re.search(r'data-topic="(scores~.*?)"', client.get("/scores/").text)[1]
    asked = {"topic": [given, given.replace("scores", "inbox:1,,0"), "scores"]}
    assert list(client.get("/live/", asked).json()["stamps"]) == ["scores"]


def test_open_games_are_sent_in_each_readers_language(stage, ada, monkeypatch):
    monkeypatch.setattr(OpenGames, "check_seconds", 0)
    pages = [stage.follow(OpenGames(), language=language) for language in ("en", "de")]
    presence.seated.renew([(Table(ada, listed=True).match.pk, Mark.X)])
    assert [words(page.receive()["html"]) for page in pages] == ["Ada guest 3×3 Join", "Ada Gast 3×3 Beitreten"]
    players.rename(player=ada, name="Adelaide")
    assert "Adelaide" in pages[0].receive()["html"]
    presence.seated._expiries.clear()
    assert "Nobody is waiting" in pages[0].receive()["html"]


def test_a_follower_that_fails_costs_the_others_nothing(stage, ada, caplog):
    class Broken:
        async def hear(self, values):
            raise KeyError

    stage.call(stage.worker.followers.follow, Broken(), [Scores()])
    assert stage.follow(Scores()).stamps == {"scores": "0"}
    assert "Telling a follower failed: KeyError" in caplog.text


def test_a_home_page_from_before_open_games_were_a_topic_is_reloaded(stage):
    (message,) = stage.open("/open/").messages
    assert re.fullmatch('<div id="open-games"><meta http-equiv="refresh".*', message["html"])


def test_a_home_page_can_tell_its_own_row_in_the_shared_list_of_open_games(host, friend):
    friend.get(start(friend, "Ben"))
    host.get(start(host, listed="on"))
    (hosts,) = re.findall(r'data-hosts="(.*?)"', OpenGames().read().html("en"))
    viewers = [re.search(r'data-as-host="(.*?)"', each.get("/").text)[1] for each in (host, friend)]
    assert [viewer == hosts for viewer in viewers] == [True, False]


def test_a_player_is_sent_to_their_match_and_back_to_the_table(stage, monkeypatch):
    cup = Event(monkeypatch, "swiss", "ABCD", games=1)
    pairing = cup.pairings()[0]
    place = PlaceTopic(cup.tournament.pk, pairing.x_id)
    page = stage.follow(place)
    assert page.messages[-1]["destinations"] == {place.name: pairing.match.get_absolute_url()}
    cup.play(pairing, "X")
    assert page.receive()["destinations"][place.name].startswith(f"{cup.tournament.get_absolute_url()}?auto=")


def test_a_pause_reaches_a_tournaments_page(stage, monkeypatch):
    cup = Event(monkeypatch, "swiss", "AB")
    topic = PhaseTopic(cup.tournament.pk)
    page = stage.follow(topic)
    tournaments.set_paused(cup.tournament, is_paused=True)
    assert page.receive() == {"stamps": {topic.name: topic.read().stamp}}


def test_a_correction_or_a_new_name_refreshes_a_tournaments_table(transactional_db, client, monkeypatch):
    cup = Event(monkeypatch, "round-robin", "AB", games=1)
    cup.play(cup.pairings()[0], "O")
    topic = TableTopic(cup.tournament.pk)

    def table():
        return topic.read(), re.findall(r"Round 1: beat (\w+)", client.get(f"/t/{cup.tournament.code}/table/").text)[0]

    seen = [table()]
    game = Game.objects.get()
    moderation.correct_result(game, winner=Mark.X)
    seen.append(table())
    players.rename(player=game.match.player_o, name="Renamed")
    seen.append(table())
    stamps, beaten = zip(*seen, strict=True)
    assert (len(set(stamps)), beaten) == (3, ("A", "B", "Renamed"))
