import csv
import re
from collections import Counter
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.person import play
from tests.cast import STARTER_WINS, TIE

PHONE = {"width": 360, "height": 740}
CLASS_LIST = "No.\tName\tClass\n1\tLovelace, Ada\t7B\n\n2\tOkoro, Ben\t7B\n3\tDiaz, Cleo\t7B\n4\tRao, Dev\t7B\n"
ADA, BEN, CLEO, DEV = NAMES = ["Ada Lovelace", "Ben Okoro", "Cleo Diaz", "Dev Rao"]
MOMENTS = {
    "games_game": ["started_at", "active_at", "finished_at"],
    "games_match": ["created_at"],
    "tournaments_tournament": ["created_at", "finished_at"],
    "clubs_season": ["began_at"],
    "clubs_member": ["taken_at"],
}


class Notebook:
    """A count that is kept from what is played, and from nothing that the site says."""

    def __init__(self):
        self.events, self.wins, self.games = [], Counter(), Counter()

    def play_out(self, one, other, *, winning=True):
        """Whoever has the first move wins, or else they tie. Return their points."""
        for each in (one, other):
            each.page.wait_for_url("**/m/*/")
            expect(each.status).to_contain_text("turn")
        starter, second = (one, other) if "Your turn" in one.status.inner_text() else (other, one)
        play(starter, second, STARTER_WINS if winning else TIE)
        self.games.update([one.name, other.name])
        self.wins[starter.name] += winning
        return {starter.name: 1, second.name: 0} if winning else {starter.name: 0.5, second.name: 0.5}


def start_a_club(teacher):
    teacher.visit().follow("Host a tournament")
    teacher.follow("Start a club")
    teacher.fill("Club name", "Class 7B")
    teacher.fill("Members", CLASS_LIST)
    teacher.press("Create club")
    expect(teacher.page.locator("#understood li")).to_have_text(NAMES)
    teacher.press("Create club")
    teacher.page.wait_for_url("**/c/*/")
    return teacher.path


def arrive(pupil, link):
    pupil.visit(link).press(pupil.name)
    expect(pupil.page.locator("#own-name")).to_contain_text(f"You are {pupil.name}")
    return pupil


def download(teacher, label):
    with teacher.page.expect_download() as started:
        teacher.click(teacher.page.get_by_role("link", name=label))
    return {row["name"]: row for row in csv.DictReader(Path(started.value.path()).read_text("utf-8-sig").splitlines())}


def let_a_week_pass(site, people):
    for each in people:
        each.page.goto("about:blank")
    site.stop()
    for table, columns in MOMENTS.items():
        site.query(f"UPDATE {table} SET " + ", ".join(f"{each} = datetime({each}, '-7 days')" for each in columns))
    site.start()


def test_two_weeks_of_one_club(site, person):
    teacher, notebook = person("Teacher", site.url), Notebook()
    link = start_a_club(teacher)
    teacher.follow("Change the terms")
    teacher.fill("Games for each pairing", "1")
    teacher.fill("Rounds", "1")
    teacher.press("Save")

    ada, ben = (arrive(person(name, site.url, viewport=PHONE), link) for name in (ADA, BEN))
    for pupil in (ada, ben):
        pupil.press("Find me a game")
    notebook.play_out(ada, ben)
    expect(teacher.page.locator("#ladder tbody tr")).to_have_count(2)
    expect(teacher.page.locator("#missing")).to_have_text(f"Missing: {CLEO} · {DEV}")
    ada.follow("Back to the club")  # Ben stays where he is, and is fetched from there.
    teacher.press("Start a tournament")
    notebook.events.append(notebook.play_out(*on_their_way([ada, ben])))
    for pupil in (ada, ben):
        place = "1st" if notebook.events[0][pupil.name] else "2nd"
        expect(pupil.page.locator("#own-place")).to_contain_text(f"You finished {place} of 2")

    let_a_week_pass(site, [teacher, ada, ben])

    teacher.visit().follow(re.compile("^Class 7B$"))
    ben.visit().follow(re.compile("^Class 7B$"))
    ada = person(ADA, site.url, viewport=PHONE).visit(link)  # On another phone.
    ada.press(ADA)
    expect(ada.alert).to_contain_text("That name is taken")
    teacher.follow(re.compile("Two devices want the same name"))
    teacher.click(teacher.page.locator("#disputes").get_by_role("button", name="Free the name"))
    teacher.follow("Back to the club")
    pupils = [arrive(ada, link), ben, *(arrive(person(name, site.url), link) for name in (CLEO, DEV))]
    expect(teacher.page.locator("#readiness")).to_contain_text("4 of 4 here")
    teacher.press("Start a tournament")
    by_board = sorted(on_their_way(pupils), key=lambda pupil: pupil.path)
    notebook.events.append(notebook.play_out(*by_board[:2]) | notebook.play_out(*by_board[2:], winning=False))
    expect(teacher.page.locator(".podium")).to_be_visible()

    teacher.follow("Back to the club")
    season, ladder = download(teacher, "Season as CSV"), download(teacher, "Ladder as CSV")
    for name in NAMES:
        counted = [event.get(name) for event in notebook.events]
        _rank, _name, total, _events, *by_event = season[name].values()
        assert [float(cell) if cell else None for cell in by_event] == counted
        assert float(total) == sum(filter(None, counted))
        assert (int(ladder[name]["games"]), int(ladder[name]["wins"])) == (notebook.games[name], notebook.wins[name])
    assert len({heading[-11:] for heading in list(season[ADA])[4:]}) == 2  # Its two events have their own dates.


def on_their_way(pupils):
    """Wait until each has been taken to a game of the tournament."""
    for pupil in pupils:
        expect(pupil.page.locator("#match[data-status=playing] a[href^='/t/']")).to_be_visible()
    return pupils


def test_a_challenge_and_a_name_that_is_freed_in_the_middle_of_it(site, person):
    teacher = person("Teacher", site.url)
    link = start_a_club(teacher)
    ada, ben = (arrive(person(name, site.url, viewport=PHONE), link) for name in (ADA, BEN))
    challenges = ada.page.locator("#here").get_by_role("button", name="Challenge")
    expect(challenges).to_have_count(1)  # There is none beside her own name.
    for each in (teacher, ada):
        assert Axe().run(each.page).violations_count == 0
    ada.click(challenges)
    ben.press("Accept")
    play(ada, ben, STARTER_WINS[:2])
    expect(teacher.page.locator("#games-on")).to_contain_text(ADA)
    teacher.follow("Manage")
    teacher.click(teacher.page.locator("summary", has_text=ADA))
    teacher.press("Free the name")
    ada.reads("You are watching.")
    arrive(ada, link).follow("Go to your game")
    ada.reads("Your turn")
