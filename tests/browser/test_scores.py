import re

from playwright.sync_api import expect

from tests.browser.person import Person, play
from tests.cast import PASSWORD, STARTER_WINS, TIE


def sign_up(person, username):
    """From wherever they are, and back to it."""
    person.follow("Sign in")
    person.follow("Sign up")
    for label, text in (("Username", username), ("Password", PASSWORD), ("Password confirmation", PASSWORD)):
        person.fill(label, text)
    person.press("Sign up")
    expect(person.page.get_by_role("link", name="Account")).to_be_visible()


def totals(person):
    return person.visit("/me/").page.locator(".totals dd").all_inner_texts()


def test_signing_up_in_mid_series_and_voiding_a_game(site, ada, ben, cleo, person):
    ben.join(ada.start())
    match = ada.path
    play(ada, ben, STARTER_WINS)
    ada.press("Next game")
    ben.press("Next game")
    play(ben, ada, TIE[:3])
    sign_up(ada, "lovelace")
    sign_up(ben, "franklin")
    expect(ada.page.locator("#seat-O")).to_contain_text(re.compile(r"franklin\s+member"))
    play(ada, ben, TIE[3:])
    expect(ada.page.locator("#record")).to_have_text("All time: lovelace 1, franklin 0, 1 tie")
    expect(cleo.visit("/scores/").page.get_by_role("row", name="lovelace")).to_have_text(
        re.compile(r"0\.75\s+1\s+110")
    )

    standings, career, replay = (person("", site.url) for _ in range(3))
    career.page.route_web_socket(re.compile(".*"), lambda socket: socket.close())  # So it has to poll.
    standings.visit("/scores/")
    career.visit("/scores/").follow("lovelace")
    replay.visit(f"{match}games/1/")

    site.run("createsuperuser", "--noinput", "--username=cleo", "--email=", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    cleo.visit("/admin/").fill("Username:", "cleo")
    cleo.fill("Password:", PASSWORD)
    cleo.press("Log in")
    cleo.click(cleo.page.get_by_role("link", name="Games", exact=True))
    cleo.follow(f"Game 1 of {match.split('/')[2]}")
    cleo.press("Void game")
    cleo.fill("Reason:", "Played by a cat")
    cleo.press("Void game")

    expect(ben.page.locator("#score")).to_contain_text("0 – 0")
    expect(ben.page.locator("#record")).to_have_text("All time: lovelace 0, franklin 0, 1 tie")
    assert totals(ada) == totals(ben) == ["0", "1", "0"]
    admin_row = cleo.visit("/admin/games/playerscore/").page.get_by_role("row", name="lovelace")
    assert admin_row.get_by_role("cell").all_inner_texts() == ["1", "0", "1", "0", "0%"]
    expect(standings.page.get_by_role("row", name="lovelace")).to_have_text(re.compile(r"0\.50\s+1\s+010"))
    expect(career.page.locator(".totals dd")).to_have_text(["0", "1", "0"])
    expect(career.page.locator("#history")).to_contain_text("Voided")
    expect(replay.page.get_by_role("heading", name="Voided")).to_be_visible()


def test_signing_out_in_one_tab_takes_the_seat_from_the_other(ada, ben):
    sign_up(ada.visit(), "noether")
    ada.press("Play a friend")
    ada.reads("Waiting")
    ben.join(ada)
    ada.reads("Your turn")
    tab = ada.context.new_page()
    tab.goto(f"{ada.url}/accounts/")
    tab.get_by_role("button", name="Sign out").click()
    ada.reads("You are watching.")
    ada.cell(0, 0).click()
    expect(ada.alert).to_contain_text("You are watching")


def test_signing_up_in_another_tab_leaves_this_ones_forms_working(site, ada, ben):
    ben.join(ada.start())
    tab = Person("Ada", site.url, ada.context)
    sign_up(tab.visit(), "germain")
    expect(ada.page.locator("#seat-X")).to_contain_text(re.compile(r"germain\s+member\s+you"))
    ada.press("Continue on another device")
    expect(ada.button("Copy link")).to_be_visible()
