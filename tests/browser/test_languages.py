import re

import pytest
from playwright.sync_api import expect

from harness.client import Visitor
from harness.processes import wait_until
from harness.program import Program
from tests.browser.layout import LAYOUT_FAULTS
from tests.cast import IGNORED_THREE, STARTER_WINS
from tests.puzzles.pages import a_puzzle, path_of
from tests.sockets.pair import sign_up

PHONE = {"width": 320, "height": 740}


def cell(person, row, column):
    return person.page.locator(f"#cell-{row}-{column}")


def test_two_players_and_a_watcher_each_get_their_own_language_and_the_same_board(person, site, ada):
    omar, zoe = person("Omar", site.url, locale="ar"), person("Zoé", site.url, locale="fr")
    omar.visit(ada.start().path).fill("اسمك", "Omar")
    omar.press("انضم إلى اللعبة")
    ada.reads("Your turn")
    zoe.visit(ada.path)
    ada.move(0, 0)
    omar.reads("دورك")
    zoe.reads("À Omar de jouer")
    expect(zoe.page.get_by_role("button", name="Ligne 1, colonne 1")).to_have_accessible_name(
        "Ligne 1, colonne 1\xa0: X"
    )
    assert cell(omar, 0, 0).bounding_box()["x"] < cell(omar, 0, 1).bounding_box()["x"]
    assert omar.page.locator("#seat-X").bounding_box()["x"] > omar.page.locator("#seat-O").bounding_box()["x"]

    cell(omar, 0, 0).focus()
    omar.page.keyboard.press("ArrowRight")
    omar.page.keyboard.press("Enter")
    ada.sees_mark(0, 1, "O")
    zoe.reads("À Ada de jouer")
    cell(omar, 2, 2).click()
    expect(omar.alert).to_have_text("ليس دورك.")

    other_tab = zoe.context.new_page()
    other_tab.goto(site.url)
    other_tab.get_by_role("link", name="Deutsch").click()
    zoe.reads("Ada ist dran")
    ada.move(1, 1)
    zoe.reads("Omar ist dran")


def test_open_games_arrive_in_each_home_pages_language(person, site, ada):
    readers = {
        word: person("", site.url, locale=locale).visit() for locale, word in (("es", "invitado"), ("de", "Gast"))
    }
    ada.visit().page.get_by_text("More options").click()
    ada.page.get_by_label("Open games").check()
    ada.press("Play a friend")
    for word, reader in readers.items():
        expect(reader.page.locator("#open-games")).to_contain_text(word)


def lived_in(site):
    """A member with some of everything, and the pages that show it."""
    ada, ben = Visitor(site.port), Visitor(site.port)
    for visitor, name in ((ada, "Annegret"), (ben, "Benedikt")):
        sign_up(visitor, name)

    def match(cells, **options):
        ben.join(path := ada.start_match(**options))
        for turn, (row, column) in enumerate(cells):
            (ben if turn % 2 else ada).request(path, {"cell": f"{row},{column}", "turn": turn + 2 if turn else 1})
        return path

    won, running = match(IGNORED_THREE, size=15, win=5, games=1), match(STARTER_WINS[:2], seconds=86_400)
    ben.request(running, {"action": "tie", "game": 1})
    wait_until(lambda: "turning point" in ada.request(f"{won}games/1/").text)
    paths = ["/", "/?size=50", "/games/", "/me/", "/scores/", "/accounts/", "/accounts/password/", "/accounts/delete/"]
    paths += [won, f"{won}games/1/", f"{won}games/1/?line=0", match(STARTER_WINS), running, f"{running}?ask=resign"]
    paths += [ada.start_match(), ben.start_match(), ada.start_match(mode="computer", variant="ultimate")]
    for format in ("swiss", "knockout"):
        cup = ada.request("/tournaments/new/", {"format": format, "pace": "league", "programs": "on"}).headers[
            "Location"
        ]
        for visitor in (ada, ben):
            visitor.request(cup, {})
        Program(site.port).join(cup)
        ada.request(f"{cup}host/", {"action": "start"})
        wait_until(lambda cup=cup: 'class="pairing' in ada.request(cup).text)
        paths += [cup, f"{cup}host/", f"{cup}screen/"]
    unstarted, finished = (ada.request("/tournaments/new/", {}).headers["Location"] for _ in range(2))
    for visitor in (ada, ben):
        visitor.request(finished, {})
    ada.request(f"{finished}host/", {"action": "start"})
    wait_until(lambda: 'class="pairing' in ada.request(finished).text)
    ((final,),) = site.query("SELECT MAX(id) FROM tournaments_pairing")
    ada.request(f"{finished}host/", {"action": "result", "id": final, "outcome": "X"})
    wait_until(lambda: "podium" in ada.request(finished).text)
    paths += [unstarted, f"{unstarted}host/", f"{unstarted}screen/", finished, "/offline/"]
    paths += [re.search(r"/place/[\w.~:-]+/", ada.request(f"{unstarted}host/", {"action": "move-host"}).text)[0]]
    paths += [re.search(r"/seat/[\w-]+/", ada.request(f"{running}device/", {}).text)[0]]
    club = ada.request("/clubs/new/", {"name": "Schachgemeinschaft"}).headers["Location"]
    for visitor, name in ((ada, "Annegret Schwarzenberger"), (ben, "Benedikt")):
        visitor.request(club, {"name": name})
        visitor.request(club)
    event = ada.request(f"{club}start/", {}).headers["Location"]
    ((final,),) = site.query("SELECT MAX(id) FROM tournaments_pairing")
    ada.request(f"{event}host/", {"action": "result", "id": final, "outcome": "X"})
    paths += [event, "/clubs/new/", *(club + under for under in ("", "host/", "terms/"))]
    puzzle = path_of(a_puzzle("vanishing", 3))
    ada.request(puzzle, {"action": "hint", "turn": 0})
    ada.request("/learn/vanishing/3/", {"cell": "0,0", "turn": 0})
    paths += [puzzle, path_of(a_puzzle(size=15)), "/learn/", "/learn/vanishing/3/"]
    return ada, [*paths, "/tournaments/new/?programs=on", "/about/", "/privacy/", "/further/", "/nowhere/"]


@pytest.fixture(scope="module")
def tour(site):
    return lived_in(site)


@pytest.mark.parametrize("locale", ["de", "fr", "ar"])
def test_every_page_fits_a_small_phone(person, site, tour, locale):
    (member, paths), reader = tour, person("", site.url, locale=locale, viewport=PHONE, reduced_motion="reduce")
    reader.visit().page.locator("button[value=online]").click()
    reader.page.wait_for_url("**/m/*/")
    as_a_guest = ("/accounts/login/", "/accounts/signup/", "/accounts/afresh/")
    faults = {path: reader.visit(path).page.evaluate(LAYOUT_FAULTS) for path in as_a_guest}
    reader.page.goto("about:blank")  # Or it would reload, as someone else.
    reader.context.add_cookies(
        [{"name": name, "value": value, "url": site.url} for name, value in member.cookies.items()]
    )
    faults |= {path: reader.visit(path).page.evaluate(LAYOUT_FAULTS) for path in paths}
    assert {path: found for path, found in faults.items() if found} == {}


def test_a_replay_keeps_its_step_in_another_language_and_its_coordinates_in_view(person, site):
    ada = person("Ada", site.url, viewport=PHONE).start("?size=15&win=5", "Play on this screen")
    for move in IGNORED_THREE:
        ada.move(*move)
    ada.follow("Review game")
    expect(ada.page.get_by_role("region", name="Review")).to_contain_text("was the turning point")
    ada.click(ada.page.locator("#moves a").nth(1))
    assert ada.page.locator(".board").bounding_box()["y"] > 13
    ada.follow("العربية")
    expect(ada.page.locator("html")).to_have_attribute("dir", "rtl")
    expect(chosen := ada.page.locator("#moves [aria-current]")).to_have_attribute("data-step", "2")
    number, mark = (chosen.locator(tag).bounding_box() for tag in ("small", "b"))
    assert 0 < number["x"] - mark["x"] < 2 * mark["width"]
