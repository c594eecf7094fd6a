import re

import pytest
from playwright.sync_api import expect

from tests.browser.person import play
from tests.cast import STARTER_WINS


def host_one(host, query, players):
    host.visit().follow("Host a tournament")
    host.visit(host.path + query).fill("Tournament name", "Class cup")
    host.press("Create tournament")
    host.page.wait_for_url("**/t/*/")
    for player in players:
        player.visit(host.path).fill("Your name", player.name)
        player.press("Join tournament")
        expect(host.page.locator(".arrivals")).to_contain_text(player.name)
    return host.path


def play_out(one, other):
    """Whoever starts wins, and both are taken back to the table."""
    for each in (one, other):
        each.page.wait_for_url("**/m/*/", timeout=40_000)
    first, second = (one, other) if "Your turn" in one.status.inner_text() else (other, one)
    play(first, second, STARTER_WINS)
    for each in (one, other):
        each.page.wait_for_url("**/t/*/*")
    return first


def winner_on(person):
    return person.page.locator(".podium .place-1 bdi")


@pytest.mark.parametrize("format", ["round-robin", "swiss"])
def test_an_event_runs_to_its_podium_on_the_projector_too(ada, ben, cleo, format):
    path = host_one(ada, f"?format={format}&games=1&rounds=1", [ben, ada])
    cleo.visit(f"{path}screen/")
    ada.button("Start").press("Enter")  # A click might pass for the second half of a double tap.
    expect(cleo.page.locator(".boards figure")).to_have_count(1)
    winner = play_out(ada, ben)
    for each in (ada, ben, cleo):
        expect(winner_on(each)).to_have_text(winner.name)
    ben.follow(re.compile("Round 1: beat"))
    expect(ben.page.get_by_role("heading", name=f"{winner.name} wins")).to_be_visible()


def test_a_knockout_with_a_no_show(site, ada, ben):
    host_one(ada, "?format=knockout&seconds=10", [ben, ada])
    ben.page.close()
    ada.button("Start").press("Enter")  # A click might pass for the second half of a double tap.
    ada.page.wait_for_url("**/m/*/")
    expect(ada.page.get_by_role("timer")).to_have_text(re.compile(r"0:[12]\d"))
    if "Your turn" in ada.status.inner_text():
        ada.move(1, 1)
    ada.reads("If they do not move in time, you win.")
    expect(winner_on(ada)).to_have_text("Ada", timeout=45_000)
    expect(ada.page.locator(".bracket")).to_contain_text("forfeit")
