"""Challenges, "Find me a game", and the club's tournaments."""

import re
from datetime import timedelta

from django.db.models import F

from games.clubs.models import Member
from games.clubs.queries import attending
from games.clubs.services import meeting
from games.clubs.topics import CallTopic
from games.models import Match, Player, Status
from games.services import blocks
from games.tournaments.models import Tournament
from tests.web.pages import buttons_in, marks_in, new_browser, start, words


def pairs_playing():
    return sorted(
        sorted([str(each.player_x), str(each.player_o)]) for each in Match.objects.filter(status=Status.PLAYING)
    )


def called_to(club, name):
    return CallTopic.of(club.member(name)).read().stamp


def test_a_challenge_is_played_and_leads_back_to_the_club(club):
    ada, ben = club.arrive("Ada"), club.arrive("Ben")
    first = club.press(ada, challenge=club.member("Cleo").pk).request["PATH_INFO"]
    club.press(ada, challenge=club.member("Ben").pk)
    assert "This challenge was withdrawn" in ada.get(first).text
    assert "Ada challenges you" in words(ben.get(club.path).text)
    path = club.play(ada, ben)
    assert buttons_in(ben.get(path), "choices") == ["*Back to the club"]
    assert ben.get(f"/clubs/{club.id}/").url == club.path
    assert club.row.code not in new_browser().get(path).text
    assert new_browser().get(f"/clubs/{club.id}/").status_code == 403


def test_the_first_move_alternates(club):
    ada, ben = club.arrive("Ada"), club.arrive("Ben")
    for winner, loser in ((ada, ben), (ada, ben), (ben, ada)):
        club.play(winner, loser)
    starters = [
        str(match.player_x if match.games.get().first == "X" else match.player_o)
        for match in Match.objects.order_by("pk")
    ]
    assert starters == ["Ada", "Ben", "Ada"]


def test_find_me_a_game_avoids_the_last_opponent(club):
    ada, ben, cleo = map(club.arrive, ("Ada", "Ben", "Cleo"))
    club.play(ada, ben)
    for device in (ada, ben):
        assert "Looking for an opponent" in club.press(device, action="seek").text
    path = club.press(cleo, action="seek").request["PATH_INFO"]
    assert (pairs_playing(), called_to(club, "Ada")) == ([["Ada", "Cleo"]], path)
    assert ada.get(f"{club.path}?called=").url == path
    assert "Being played Ada Cleo" in words(ben.get(club.path).text)


def test_two_who_have_just_met_do_again_when_nobody_else_comes(club):
    ada, ben, _cleo = map(club.arrive, ("Ada", "Ben", "Cleo"))
    club.play(ada, ben)
    for device in (ada, ben):
        club.press(device, action="seek")
    meeting.pair_all_seekers()
    assert pairs_playing() == []
    Member.objects.update(seeking_since=F("seeking_since") - meeting.WAIT_FOR_ANOTHER)
    meeting.pair_all_seekers()
    assert pairs_playing() == [["Ada", "Ben"]]


def test_a_search_ends_by_itself(club):
    ada = club.arrive("Ada")
    club.press(ada, action="seek")
    Member.objects.update(seeking_since=F("seeking_since") - timedelta(minutes=10))
    meeting.pair_all_seekers()
    assert "Find me a game" in ada.get(club.path).text


def test_a_block_between_two_people_holds_in_their_club(club):
    ada, ben = club.arrive("Ada"), club.arrive("Ben")
    start(ada, "A")
    start(ben, "B")
    blocks.block(by=Player.objects.get(name="A"), blocked=Player.objects.get(name="B"))
    assert "cannot challenge that player" in club.press(ben, challenge=club.member("Ada").pk).text
    for device in (ada, ben):
        club.press(device, action="seek")
    assert pairs_playing() == []


def test_a_tournament_takes_everyone_who_is_here_from_whatever_they_were_playing(club):
    assert "at least two players" in club.start().text
    devices = {name: club.arrive(name) for name in ("Ada", "Ben", "Cleo")}
    for name in ("Ada", "Ben"):
        club.press(devices[name], action="seek")
    assert "3 of 4 here" in (before := words(club.host.get(club.path).text))
    assert "Missing: Dev" in before
    club.start()
    club.start()
    tournament = Tournament.objects.get()
    assert (tournament.round, sorted(map(str, tournament.entries.all()))) == (1, ["Ada", "Ben", "Cleo"])
    (pairing,) = tournament.pairings.filter(is_over=False)
    assert Match.objects.filter(status=Status.PLAYING).get() == pairing.match
    for mark, entry in (("X", pairing.x), ("O", pairing.o)):
        assert marks_in(devices[str(entry)], called_to(club, str(entry))) == mark
    resting = str(tournament.pairings.get(o=None).x)
    assert "you have a bye" in devices[resting].get(called_to(club, resting)).text
    assert "until the tournament is over" in club.press(devices[resting], action="seek").text


def test_a_latecomer_joins_from_the_club_and_a_stranger_cannot(club):
    for name in ("Ada", "Ben", "Cleo"):
        club.arrive(name)
    path = club.start().request["PATH_INFO"]
    assert "You play from round 2" in club.press(club.arrive("Dev"), action="join").text
    page = new_browser().post(path, {"name": "Stranger"}, follow=True).text
    assert (Tournament.objects.get().entries.count(), "Join tournament" in page, club.path in page) == (
        4,
        False,
        False,
    )


def test_the_next_tournament_has_the_last_ones_terms(club):
    for name in ("Ada", "Ben"):
        club.arrive(name)
    club.host.post(f"{club.path}terms/", {"format": "knockout", "variant": "vanishing", "games": 3, "seconds": 10})
    for _week in range(2):
        club.host.post(f"{club.start().request['PATH_INFO']}host/", {"action": "finish"})
    terms = Tournament.objects.values_list("format", "variant", "games_planned", "turn_seconds")
    assert list(terms) == [("knockout", "vanishing", 3, 10)] * 2


def test_every_turn_that_the_terms_offer_is_accepted(club):
    terms = f"{club.path}terms/"
    menu = re.search(r'<select name="seconds".*?</select>', club.host.get(terms).text, re.DOTALL)[0]
    offered = re.findall(r'value="(\d+)"', menu)
    assert [seconds for seconds in offered if club.host.post(terms, {"seconds": seconds}).status_code != 302] == []
    assert club.row.turn_seconds == 300


def test_nobody_is_in_two_games(club, django_capture_on_commit_callbacks):
    ada, ben, cleo = map(club.arrive, ("Ada", "Ben", "Cleo"))
    to_ben = club.press(ada, challenge=club.member("Ben").pk).request["PATH_INFO"]
    to_cleo = club.press(ben, challenge=club.member("Cleo").pk).request["PATH_INFO"]
    with django_capture_on_commit_callbacks(execute=True):
        ben.post(f"{to_ben}join/")
    cleo.post(f"{to_cleo}join/")
    assert "One of you is in a game" in club.press(cleo, challenge=club.member("Ben").pk).text
    assert pairs_playing() == [["Ada", "Ben"]]


def test_a_name_that_is_handed_over_is_left_out_until_it_comes_back(club):
    club.choose(shares_devices="on")
    tablet, *_others = map(club.arrive, ("Ada", "Ben", "Cleo"))
    club.start()
    place = Tournament.objects.get().entries.filter(player__name="Ada").values_list("attendance", flat=True)
    club.press(tablet, action="give-back")
    assert place.get() == "left"
    club.press(club.arrive("Ada", tablet), action="join")
    assert place.get() == "present"


def test_puzzles_keep_a_member_here_only_if_they_came_from_the_club(club, monkeypatch):
    ada = club.arrive("Ada")
    assert 'href="/puzzles/' in ada.page.text
    assert 'data-topic="club-call' in ada.get("/puzzles/daily/").text
    monkeypatch.setattr(attending, "_expiries", {})
    assert "club-call" not in ada.get("/puzzles/daily/").text
