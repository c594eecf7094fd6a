"""Who admin's front page says is online, and whether an event is live."""

import re

from games.live import presence
from games.models import Terms
from games.tournaments import services as tournaments
from games.tournaments import under_way
from games.tournaments.topics import PlaceTopic
from tests.tournaments.event import Event
from tests.web.pages import start, words


def online(admin_client):
    return int(re.search(r"People online(\d+)", words(admin_client.get("/admin/").text))[1])


def test_every_browser_counts_once_whatever_its_pages_are(stage, admin_client, browser):
    newcomer, player, poller = browser(), browser(), browser()
    path = start(player)
    pages = [stage.open("/live/", who) for who in (newcomer, newcomer, player, None, None)]
    pages.append(stage.open(path, player))
    poller.get("/live/")
    assert online(admin_client) == 5
    for page in pages[1:]:
        page.close()
    presence.online._expiries.clear()
    stage.run(stage.worker.visitors.renew())
    assert online(admin_client) == 1


def test_a_player_without_javascript_counts(admin_client, host):
    host.get(start(host))
    assert online(admin_client) == 1


def test_an_event_is_named_while_it_is_played_or_its_players_wait_for_it(stage, admin_client, ada, monkeypatch):
    def warnings():
        stage.run(under_way.note_attendance(stage.worker))
        return re.findall(r"(\w+ is live|gathering)[^<]*bad time to restart", words(admin_client.get("/admin/").text))

    monkeypatch.setattr(under_way._attended, "_expiries", {})
    Event(monkeypatch, "round-robin", "AB", days=2)
    terms = Terms(games_planned=1, turn_seconds=30)
    lobby = tournaments.create(host=ada, name="Lobby", format="swiss", terms=terms, round_days=None, rounds=None)
    entry = tournaments.join(lobby, player=ada)
    assert warnings() == []
    cup = Event(monkeypatch, "swiss", "AB")
    assert warnings() == ["Cup is live"]
    tournaments.finish_early(cup.tournament)
    stage.follow(PlaceTopic(lobby.pk, entry.pk))
    assert warnings() == ["gathering"]
