"""How a page hears that a part of it has changed."""

import gzip
import re
from base64 import b64decode

from games.live import core_topics, presence, score_topics
from games.live.core_topics import Announcement, Inbox, OpenGames, Review
from games.live.score_topics import Career, MatchRatings, OwnPlace, StandingsTopic
from games.live.topics import signer
from games.models import Game, SiteProfile
from games.rules import Mark
from games.services import moderation, players, reviews
from games.services.actor import Actor
from games.tournaments import services as tournaments
from games.tournaments.topics import EntryTopic, PhaseTopic, PlaceTopic, TableTopic
from tests.cast import STARTER_WINS, Table, beats, catch_up, member
from tests.tournaments.event import Event
from tests.web.pages import start, words


def test_a_move_a_new_match_and_a_lent_seat_each_reach_an_inbox(stage, table, ada, ben, cleo):
    bens, phones = Inbox.of(Actor(ben.pk)), Inbox.of(Actor(devices=("phone",)))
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


def html_in(message):
    return "".join(gzip.decompress(b64decode(each)).decode() for each in message["packed"])


def test_a_correction_reaches_a_players_page_and_its_own_replay_and_so_does_its_review(stage, table, ada):
    table.play(*STARTER_WINS).next_game().play(*STARTER_WINS)
    game, other = Game.objects.order_by("pk")
    reviews.ask_for(game.pk)
    career, review = stage.follow(Career(ada.pk)), stage.follow(Review(game.pk), Review(other.pk))
    moderation.void_game(game)
    assert list(career.receive()["stamps"]) == [f"career:{ada.pk}"]
    assert list(review.receive()["stamps"]) == [f"review:{game.pk}"]
    reviews.keep(game.pk, None)
    assert review.receive()["stamps"][f"review:{game.pk}"].endswith("done")


def test_the_standings_are_rendered_once_for_each_language_and_found_without_being_announced(stage, monkeypatch):
    monkeypatch.setattr(StandingsTopic, "check_seconds", 0)
    pages = [stage.follow(StandingsTopic(), language=language) for language in ("en", "de", "en", "de")]
    renderings = []
    real = score_topics.render_standings
    monkeypatch.setattr(score_topics, "render_standings", lambda *given: renderings.append(given) or real(*given))
    Table(member("ada"), member("ben")).play(*STARTER_WINS)
    catch_up()
    shown = [words(html_in(page.receive())) for page in pages]
    assert ["Platz" in text for text in shown] == [False, True] * 2
    assert (all("1 ada" in text for text in shown), len(renderings)) == (True, 2)


def test_a_game_between_guests_moves_only_their_own_pages(transactional_db, ada, ben, cleo):
    topics = [StandingsTopic(), Career(cleo.pk), Career(ada.pk)]
    before = [topic.read() for topic in topics]
    Table(ada, ben).play(*STARTER_WINS)
    catch_up()
    assert [topic.read() == value for topic, value in zip(topics, before, strict=True)] == [True, True, False]


def test_other_peoples_games_move_a_members_own_place_and_page(db):
    ada, ben, cleo = map(member, ["ada", "ben", "cleo"])
    table = beats(ada, ben)
    catch_up()
    topics = [OwnPlace(player_id=ada.pk), Career(ada.pk), MatchRatings(table.match.pk)]
    before = [topic.read() for topic in topics]
    beats(cleo, ben)
    catch_up()
    assert [topic.read() == value for topic, value in zip(topics, before, strict=True)] == [False] * 3


def test_an_announcement_is_sent_as_text_and_so_is_its_end(stage, monkeypatch):
    monkeypatch.setattr(Announcement, "check_seconds", 0)
    page = stage.follow(Announcement())
    SiteProfile.objects.create(pk=1, announcement="<b>Lunch</b>")
    assert "&lt;b&gt;Lunch" in html_in(page.receive())
    SiteProfile.objects.update(announcement="")
    assert "></aside>" in html_in(page.receive())


def test_a_part_that_cannot_be_rendered_is_left_for_its_pages_to_fetch(stage, ada, monkeypatch, caplog):
    monkeypatch.setattr(OpenGames, "check_seconds", 0)
    monkeypatch.setattr(core_topics, "render_open_games", lambda *given: {}["no such key"])
    page = stage.follow(OpenGames())
    presence.seated.renew([(Table(ada, listed=True).match.pk, Mark.X)])
    assert list(page.receive()) == ["stamps"]
    assert "Rendering the topic open-games failed" in caplog.text


def test_a_second_follower_is_told_only_the_stamp_and_the_first_is_not_told_again(stage):
    first, second = stage.follow(StandingsTopic()), stage.follow(StandingsTopic())
    first.send({})
    assert (first.receive(), second.messages[-1]) == ({}, {"stamps": first.stamps})


def test_a_worker_forgets_a_topic_with_its_last_follower(stage, ada):
    stage.follow(StandingsTopic(), Inbox.of(Actor(ada.pk))).close()
    followers = stage.worker.followers
    assert not any([followers._audiences, followers._dependent, *followers._due.values()])


def test_only_topics_that_the_site_gave_out_can_be_followed(client, db):
    given = re.search(r'data-topic="(standings:,,1~.*?)"', client.get("/scores/").text)[1]
    asked = {"topic": [given, given.replace("standings:,,1", "inbox:1,,0"), "standings:,,2"]}
    assert list(client.get("/live/", asked).json()["stamps"]) == ["standings:,,1"]


def test_open_games_are_sent_in_each_readers_language(stage, ada, monkeypatch):
    monkeypatch.setattr(OpenGames, "check_seconds", 0)
    pages = [stage.follow(OpenGames(), language=language) for language in ("en", "de")]
    presence.seated.renew([(Table(ada, listed=True).match.pk, Mark.X)])
    assert [words(html_in(page.receive())) for page in pages] == [
        "Open games Ada guest 3×3 Join",
        "Offene Partien Ada Gast 3×3 Beitreten",
    ]
    players.rename(player=ada, name="Adelaide")
    assert "Adelaide" in html_in(pages[0].receive())
    presence.seated._expiries.clear()
    assert words(html_in(pages[0].receive())) == ""


def test_a_page_that_follows_a_topic_from_before_an_upgrade_is_reloaded(stage):
    page = stage.open("/live/", topic=signer.sign("scores"))
    assert 'http-equiv="refresh"' in page.next_with("html")["html"]


def test_a_follower_that_fails_costs_the_others_nothing(stage, ada, caplog):
    class Broken:
        async def hear(self, values):
            raise KeyError

    stage.call(stage.worker.followers.follow, Broken(), [StandingsTopic()])
    assert stage.follow(StandingsTopic()).stamps
    assert "Telling a follower failed: KeyError" in caplog.text


def test_a_home_page_from_before_open_games_were_a_topic_is_reloaded(stage):
    (message,) = stage.open("/open/").messages
    assert re.fullmatch('<div id="open-games"><meta http-equiv="refresh".*', message["html"])


def test_a_home_page_can_tell_its_own_row_in_the_shared_list_of_open_games(host, friend):
    friend.get(start(friend, "Ben"))
    host.get(start(host, listed="on"))
    (hosts,) = re.findall(r'data-hosts="(.*?)"', OpenGames().read().render())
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


def test_a_new_name_or_a_correction_moves_no_other_tournaments_table(transactional_db, monkeypatch):
    cup, other = (Event(monkeypatch, "round-robin", "AB", games=1) for _ in range(2))
    other.play(pairing := other.pairings()[0], "O")
    before = TableTopic(cup.tournament.pk).read()
    players.rename(player=pairing.x.player, name="Renamed")
    moderation.void_game(pairing.match.games.get())
    assert TableTopic(cup.tournament.pk).read() == before


def test_a_draw_asks_a_players_page_to_fetch_nothing(stage, monkeypatch):
    monkeypatch.setattr(TableTopic, "check_seconds", 0)
    cup = Event(monkeypatch, "swiss", "ABCD", games=1)
    for pairing in cup.pairings():
        cup.play(pairing, "X")
    entry = cup.entries["A"]
    own_place = EntryTopic(entry.pk).read()
    page = stage.follow(TableTopic(entry.tournament_id))
    cup.next_round()
    assert "Round 2 of 3" in html_in(page.receive())
    assert EntryTopic(entry.pk).read() == own_place
