"""A place, and a host's role, stay with their person and keep one name."""

import pytest

from games.models import Player, User
from games.services import accounts, blocks, ownership
from games.tournaments import services
from games.tournaments.models import Entry, Pairing, Tournament
from games.tournaments.queries import Table
from tests.cast import STARTER_WINS, member
from tests.tournaments.pages import enter, link_in, manage, start
from tests.web import pages
from tests.web.pages import SOMEONE_ELSE, marks_in, own_id, people_on, play, sign_in, sign_up, words


def entry_of(name):
    return Entry.objects.filter(player__name=name).earliest("pk")


def names_in(path):
    table = Table(Tournament.objects.get(code=path.split("/")[2]))
    return sorted(table.names[row.player] for row in table.standings)


@pytest.fixture
def cup(host, friend, browser):
    """A Swiss between Ben and Cleo, with their browsers, whose first game is over and whose second is running."""
    path = host.post("/tournaments/new/", {"format": "swiss", "rounds": 2, "games": 3}).url
    clients = {"Ben": friend, "Cleo": browser()}
    for name, client in clients.items():
        enter(client, path, name)
    start(host, path)
    match = Pairing.objects.get().match
    game = match.get_absolute_url()
    play(game, clients[match.player_x.name], clients[match.player_o.name], STARTER_WINS)
    return path, game, clients


def signs_up(client):
    sign_up(client, "account")


def signs_in(client):
    member("account")
    question = sign_in(client, "account").url
    pages.answer(client, client.get(question), "Yes, add them")


@pytest.mark.parametrize("becomes_a_member", [signs_up, signs_in])
def test_a_host_without_a_match_keeps_their_role(host, browser, path, becomes_a_member):
    becomes_a_member(host)
    elsewhere = browser()
    sign_in(elsewhere, "account")
    assert [client.get(f"{path}host/").status_code for client in (host, elsewhere)] == [200, 200]


@pytest.mark.parametrize("becomes_a_member", [signs_up, signs_in])
def test_a_player_without_a_match_keeps_their_one_place(friend, path, becomes_a_member):
    enter(friend, path, "Ben")
    becomes_a_member(friend)
    assert "You are in, as account" in words(enter(friend, path, "account").text)
    assert names_in(path) == ["account"]


def test_someone_who_said_no_is_told_of_the_place_and_two_places_become_one(friend, path):
    member("account")
    enter(friend, path, "Ben")
    sign_in(friend, "account")
    assert "Ben has a part in this" in words(friend.get(path).text)
    enter(friend, path, "account")
    pages.answer(friend, friend.get("/accounts/claim/"), "Yes, add them")
    assert names_in(path) == ["account"]


def test_of_two_places_the_one_that_has_played_stays(event):
    cup = event("swiss", "ABCD", games=1, rounds=3)
    account = member("ada")
    for pairing in cup.pairings():
        cup.play(pairing, "X")
    points = cup.points()["A"]
    services.join(cup.tournament, player=account)
    ownership.merge(guest=cup.entries["A"].player, into=account)
    assert (sorted(cup.points()), cup.points()["ada"]) == (["B", "C", "D", "ada"], points)
    cup.next_round()
    assert len(cup.pairings()) == 2


def test_two_people_at_one_browser_each_have_a_place_and_can_meet(host, friend, path):
    enter(friend, path, "Ann")
    friend.post(path, {"name": "Bob", **SOMEONE_ELSE})
    pages.start(friend, "Cy", **SOMEONE_ELSE)
    assert "Ann, on this device, has a place. Play as Ann" in words(friend.get(path).text)
    start(host, path)
    game = Pairing.objects.get().match.get_absolute_url()
    assert "wins" in words(play(game, friend, friend, STARTER_WINS).text)
    friend.post(f"/people/{entry_of('Ann').player_id}/choose/")
    assert not any("/challenge/" in friend.get(page, follow=True).text for page in ("/", "/me/"))


def test_the_hosts_name_for_a_place_is_on_every_screen(host, cup):
    path, game, clients = cup
    manage(host, path, "rename", id=entry_of("Ben").pk, name="Benjamin")
    manage(host, path, "remove", id=entry_of("Ben").pk)
    assert "Name in this tournament" in host.get(f"{path}host/").text.partition("removed")[2]
    manage(host, path, "rename", id=entry_of("Ben").pk, name="Pupil 7")
    cleo = clients["Cleo"]
    for page in (path, f"{path}screen/", game, f"{game}games/1/", f"{game}block/", "/", "/games/", "/me/"):
        text = cleo.get(page, follow=True).text
        assert ("Pupil 7" in text, "Ben" in text) == (True, False), page
    assert b"Pupil 7" in pages.download(cleo.get("/me/games.csv"))
    assert people_on(clients["Ben"]) == ["Ben"]


def test_the_hosts_name_outlasts_leaving_and_renaming_oneself(host, friend, browser, path):
    enter(friend, path, "Rude")
    manage(host, path, "rename", id=entry_of("Rude").pk, name="Pupil 7")
    friend.post(path, {"leave": ""})
    assert (names_in(path), "Join tournament" in friend.get(path).text) == ([], True)
    enter(friend, path, "Rude")
    friend.post(f"/people/{own_id(friend)}/rename/", {"name": "Ruder"})
    enter(browser(), path, "Cleo")
    start(host, path)
    assert names_in(path) == ["Cleo", "Pupil 7"]
    assert "Rude" not in host.get(Pairing.objects.get().match.get_absolute_url()).text


@pytest.mark.django_db(transaction=True)
def test_boards_number_equal_names_as_the_table_does(host, friend, browser, path):
    for client in (friend, browser()):
        enter(client, path, "Sam")
    start(host, path)
    game = Pairing.objects.get().match.get_absolute_url()
    assert "Sam (2)" in host.get(game).text
    friend.post(f"/people/{own_id(friend)}/rename/", {"name": "Samira"})
    assert "Sam (2)" not in host.get(game).text


def has_played_alone(tablet, path):
    pages.start(tablet, "Zed", mode="computer")


def has_played_unnamed(tablet, path):
    pages.start(tablet, "", mode="computer")


def has_a_place_too(tablet, path):
    enter(tablet, path, "Benn")


def is_signed_in(tablet, path):
    sign_up(tablet, "teacher")


@pytest.mark.parametrize("someone_else", [has_played_alone, has_played_unnamed, has_a_place_too, is_signed_in])
def test_a_place_on_a_used_tablet_plays_as_itself(host, browser, cup, someone_else):
    path, game, clients = cup
    tablet = browser()
    someone_else(tablet, path)
    other = Player.objects.get(pk=own_id(tablet))
    names = names_in(path)
    link = link_in(manage(host, path, "move", id=entry_of("Ben").pk))
    assert (tablet.get("/go/", {"code": f"http://testserver{link}"}).url, tablet.post(link).url) == (link, game)
    assert (people_on(tablet)[0], names_in(path), tablet.get(link).url) == ("Ben", names, game)
    assert (len(marks_in(tablet, game)), marks_in(clients["Ben"], game)) == (1, "")
    assert f"{game}games/1/" in tablet.get("/me/", follow=True).text
    assert game not in [match.get_absolute_url() for match in (*other.matches_as_x.all(), *other.matches_as_o.all())]


@pytest.mark.parametrize(("name", "fields"), [("Ben", {}), ("ben again", {}), ("Zed", {"owner": "yes"})])
def test_a_second_entry_gives_way(host, browser, cup, name, fields):
    path, game, _ = cup
    first, tablet = entry_of("Ben"), browser()
    enter(tablet, path, name)
    link = link_in(manage(host, path, "move", id=first.pk))
    assert "give up the second place" in tablet.get(link).text
    assert tablet.post(link, fields).url == game
    assert (names_in(path), people_on(tablet)) == (["Ben", "Cleo"], [name])
    assert "You are playing as Ben" in words(tablet.get(path).text)


def test_a_place_brings_its_finished_pairings_unless_they_are_a_members(host, browser, cup):
    path, game, clients = cup
    sign_up(clients["Cleo"], "Cleo")
    manage(host, path, "result", id=Pairing.objects.get().pk, outcome="X")
    tablets = {name: browser() for name in clients}
    for name, tablet in tablets.items():
        assert tablet.post(link_in(manage(host, path, "move", id=entry_of(name).pk))).url == path
    has_it = [game in client.get("/games/").text for name in clients for client in (clients[name], tablets[name])]
    assert has_it == [False, True, True, False]


def test_a_block_leaves_a_pairing_alone(event):
    cup = event("round-robin", "AB", games=2)
    blocks.block(by=cup.entries["A"].player, blocked=cup.entries["B"].player)
    (pairing,) = cup.pairings()
    cup.play(pairing, "X", "X")
    assert pairing.match.games.filter(winner="X").count() == 2


def test_deleting_a_host_leaves_nobody_waiting(host, browser, path):
    sign_up(host, "ada")
    unstarted = host.post("/tournaments/new/").url
    for name in "AB":
        enter(browser(), path, name)
    manage(host, path, "start")
    manage(host, path, "pause")
    accounts.delete_account(User.objects.get())
    states = {each.get_absolute_url(): (each.phase, each.is_paused) for each in Tournament.objects.all()}
    assert states == {path: ("running", False), unstarted: ("finished", False)}


def test_a_removed_player_does_not_come_back_as_someone_else(host, friend, path):
    enter(friend, path, "Troll")
    manage(host, path, "remove", id=entry_of("Troll").pk)
    pages.start(friend, "Ogre", **SOMEONE_ELSE)
    assert "has a place" not in friend.get(path).text
    assert ("has removed you" in enter(friend, path, "Ogre").text, names_in(path)) == (True, [])


def test_a_member_is_warned_that_a_link_takes_the_role_from_their_account(host, path):
    assert "signing in" not in manage(host, path, "move-host").text
    sign_up(host, "ada")
    assert "signing in" in manage(host, path, "move-host").text
