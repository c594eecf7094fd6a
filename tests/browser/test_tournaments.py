import re
from urllib.parse import parse_qsl

import pytest
from playwright.sync_api import expect

from tests.browser.person import play
from tests.cast import STARTER_WINS


def host_one(host, query, players):
    """Everyone ends on the tournament's page."""
    path = host.submit("/tournaments/new/", name="Class cup", **dict(parse_qsl(query.removeprefix("?"))))
    for player in players:
        player.submit(path, name=player.name)
    for each in dict.fromkeys([host, *players]):
        each.visit(path)
    return path


def host_one_by_hand(host, query, players):
    host.visit().follow("Host a tournament")
    host.visit(host.path + query).fill("Tournament name", "Class cup")
    host.press("Create tournament")
    host.page.wait_for_url("**/t/*/")
    for player in players:
        player.visit(host.path).fill("Your name", player.name)
        player.press("Join tournament")
        expect(host.page.locator(".arrivals")).to_contain_text(player.name)
    return host.path


def play_out(starter, second):
    """The starter wins, and both are taken back to the table."""
    for each in (starter, second):
        each.page.wait_for_url("**/m/*/")
    play(starter, second, STARTER_WINS)
    for each in (starter, second):
        each.page.wait_for_url("**/t/*/*")


def winner_on(person):
    return person.page.locator(".podium .place-1 bdi")


# With the lots fixed, these orders of joining make Ben the starter.
@pytest.mark.parametrize(("format", "joining"), [("round-robin", ["ben", "ada"]), ("swiss", ["ada", "ben"])])
def test_an_event_runs_to_its_podium_on_the_projector_too(ada, ben, cleo, request, format, joining):
    path = host_one_by_hand(ada, f"?format={format}&games=1&rounds=1", map(request.getfixturevalue, joining))
    cleo.visit(f"{path}screen/")
    ada.press("Start")
    expect(cleo.page.locator(".boards figure")).to_have_count(1)
    play_out(ben, ada)
    for each in (ada, ben, cleo):
        expect(winner_on(each)).to_have_text("Ben")
    ben.follow(re.compile("Round 1: beat"))
    expect(ben.page.get_by_role("heading", name="Ben wins")).to_be_visible()


def test_a_knockout_with_a_no_show(site, ada, ben):
    host_one(ada, "?format=knockout&seconds=10", [ada, ben])
    ben.page.close()
    ada.press("Start")
    ada.page.wait_for_url("**/m/*/")
    expect(ada.page.get_by_role("timer")).to_have_text(re.compile(r"0:[12]\d"))
    ada.reads("Your turn")
    ada.move(1, 1)
    ada.reads("If Ben does not arrive in time, you win.")
    # Ben's time to arrive passes.
    site.query("UPDATE games_game SET deadline = datetime(deadline, '-1 minute') WHERE deadline IS NOT NULL")
    expect(winner_on(ada)).to_have_text("Ada")
    expect(ada.page.locator(".bracket")).to_contain_text("forfeit")
