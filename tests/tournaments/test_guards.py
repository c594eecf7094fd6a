"""Who may not do what, and what a visit or a link must not change."""

import pytest

from games.models import Player, Terms
from games.refusals import Refusal
from games.services.moderation import set_suspended
from games.tournaments import services
from games.tournaments.formats.results import PairingOutcome
from games.tournaments.models import Entry
from tests.tournaments.event import Event
from tests.tournaments.pages import enter, link_in, manage, start


def new_cup(host):
    terms = Terms(games_planned=1, turn_seconds=30)
    return services.create(host=host, name="Cup", format="swiss", terms=terms, round_days=None, rounds=None)


def test_a_suspended_player_can_neither_host_nor_join(ada, ben):
    set_suspended(ben, suspended=True)
    with pytest.raises(Refusal, match="suspended"):
        new_cup(ben)
    with pytest.raises(Refusal, match="suspended"):
        services.join(new_cup(ada), player=ben)


def test_leaving_does_not_undo_being_removed(ada, ben):
    cup = new_cup(ada)
    entry = services.join(cup, player=ben)
    services.remove(entry)
    services.leave(entry)
    with pytest.raises(Refusal, match="removed"):
        services.join(cup, player=ben)


def test_more_time_is_added_to_a_leagues_deadline_and_to_a_countdown(db, monkeypatch):
    league = Event(monkeypatch, "round-robin", "AB", days=2, seconds=86_400)
    services.extend(league.tournament)
    assert (league.tournament.deadline - league.now).days == 3
    cup = Event(monkeypatch, "round-robin", "ABC")
    services.give_result(cup.pairings()[0], outcome=PairingOutcome.X, was_over=False)
    services.extend(cup.tournament)
    assert (cup.tournament.next_round_at - cup.now).seconds == 8 + 60


def test_in_a_knockout_an_absentee_still_gets_their_match(db, monkeypatch):
    cup = Event(monkeypatch, "knockout", "ABC", games=1)
    Entry.objects.filter(pk=cup.entries["A"].pk).update(attendance="absent")  # A has the bye.
    cup.play(cup.pairings()[0], "X")
    cup.next_round()
    (final,) = cup.pairings()
    assert (final.x, final.match.status) == (cup.entries["A"], "playing")


def test_a_link_to_a_place_dies_with_its_removal(host, browser, path):
    enter(browser(), path, "Cleo")
    cleos = Entry.objects.get(player__name="Cleo")
    link = link_in(manage(host, path, "move", id=cleos.pk))
    assert browser().get(link).status_code == 200
    manage(host, path, "remove", id=cleos.pk)
    assert browser().post(link).status_code == 404


def test_only_a_visit_of_their_own_brings_an_absentee_back(host, friend, browser, path):
    for client, name in ((friend, "Ben"), (browser(), "Cleo")):
        enter(client, path, name)
    start(host, path)
    Entry.objects.update(attendance="absent")
    attendances = []
    for address in (f"{path}?auto", path):
        friend.get(address)
        attendances.append(Player.objects.get(name="Ben").entries.get().attendance)
    assert attendances == ["absent", "present"]


def test_an_address_that_guesses_codes_reaches_only_its_own_tournaments(host, friend, browser, path, settings):
    enter(friend, path, "Ben")
    settings.WRONG_CODES_PER_MINUTE = 1
    stranger = browser()
    assert [stranger.get("/t/BCDFGBCDFG/").status_code for _ in range(2)] == [404, 429]
    assert [each.get(path).status_code for each in (stranger, friend, host)] == [429, 200, 200]
