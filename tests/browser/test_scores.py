import re

from playwright.sync_api import expect

from tests.browser.in_admin import enter_admin, save_site_settings
from tests.browser.layout import AS_DRAWN, LAYOUT_FAULTS, OUT_OF_VIEW
from tests.browser.person import Person, play
from tests.browser.test_tournaments import host_one
from tests.cast import PASSWORD, STARTER_WINS, TIE

OFFER = "An account would give you a rating"
SMALL_PHONE = {"width": 360, "height": 540}


def sign_up(person, username):
    """From wherever they are, and back to it."""
    person.follow("Sign in")
    person.follow("Sign up")
    for label, text in (("Username", username), ("Password", PASSWORD), ("Password confirmation", PASSWORD)):
        person.fill(label, text)
    person.press("Sign up")
    expect(person.page.get_by_role("link", name="Account")).to_be_visible()


def row_of(name, person):
    return person.page.get_by_role("row", name=name)


def totals(person):
    return person.visit("/me/").page.locator(".totals dd").all_inner_texts()


def test_signing_up_in_mid_series_and_voiding_a_game(site, ada, ben, cleo, person):
    ada.page.set_viewport_size(SMALL_PHONE)
    ben.join(ada.start())
    match = ada.path
    play(ada, ben, STARTER_WINS)
    expect(ada.page.get_by_text(OFFER)).to_be_in_viewport(ratio=0.95)
    ada.press("Next game")
    ben.press("Next game")
    expect(ada.page.get_by_text(OFFER)).to_be_hidden()
    assert ada.page.evaluate(OUT_OF_VIEW) == []
    play(ben, ada, TIE[:3])
    sign_up(ada, "lovelace")
    sign_up(ben, "franklin")
    expect(ada.page.locator("#seat-O")).to_contain_text(re.compile(r"franklin\s+member"))
    play(ada, ben, TIE[3:])
    expect(ada.page.locator("#record")).to_have_text("All time: lovelace 1, franklin 0, 1 tie")
    expect(row_of("lovelace", cleo.visit("/scores/"))).to_have_text(
        re.compile(r"15\d\d\?[^±]*±\d+\s+\d+\s+1\s+1\s+0\s+1\s*$")
    )

    standings, career, replay = (person("", site.url) for _ in range(3))
    career.page.route_web_socket(re.compile(".*"), lambda socket: socket.close())  # So it has to poll.
    standings.visit("/scores/")
    career.visit("/scores/").follow("lovelace")
    replay.visit(f"{match}games/1/")

    enter_admin(cleo, site, "cleo")
    cleo.click(cleo.page.get_by_role("link", name="Games", exact=True))
    cleo.follow(f"Game 1 of {match.split('/')[2]}")
    cleo.press("Void game")
    cleo.fill("Reason:", "Played by a cat")
    cleo.press("Void game")

    expect(ben.page.locator("#score")).to_contain_text("0 – 0")
    expect(ben.page.locator("#record")).to_have_text("All time: lovelace 0, franklin 0, 1 tie")
    assert totals(ada) == totals(ben) == ["0", "1", "0"]
    expect(row_of("lovelace", standings)).to_have_text(re.compile(r"\s0\s+1\s+0\s+1\s*$"))
    rating = row_of("lovelace", standings).locator(".rating").inner_text()
    admin_row = row_of("lovelace", cleo.visit("/admin/games/playerscore/"))
    assert admin_row.get_by_role("cell").all_inner_texts() == ["1", "0", "1", "0", "0%", rating]
    expect(career.page.locator(".totals dd")).to_have_text(["0", "1", "0"])
    expect(career.page.locator("#history")).to_contain_text("Voided")
    expect(replay.page.get_by_role("heading", name="Voided")).to_be_visible()


def test_a_rated_game_on_a_phone_from_the_match_to_the_standings_and_admin(site, person):
    ada, ben = (person(name, site.url, viewport=SMALL_PHONE) for name in ("Ada", "Ben"))
    long_name = "W" * 30
    ada.have_account(long_name)
    ben.have_account("hopper")
    ada.visit("/?size=4&win=3").press("Play a friend")
    ada.reads("Waiting")
    ben.visit(ada.path).press("Join game")
    expect(ada.page.locator("#ratings .rating")).to_have_text(["1500?", "1500?"])
    play(ada, ben, STARTER_WINS[:4])
    assert ada.page.evaluate(OUT_OF_VIEW) == []
    play(ada, ben, STARTER_WINS[4:])
    expect(ben.page.locator("#ratings .change")).to_have_text([re.compile(r"\+[1-9]"), re.compile(r"-[1-9]")])
    assert ben.page.evaluate(LAYOUT_FAULTS) == []

    ben.visit("/scores/").page.get_by_label("Board").select_option("4-3")
    ben.page.wait_for_url("**board=4-3*")
    expect(ben.page.locator("#own-place")).to_contain_text("Your rank is 2 of 2.")
    ben.follow("Find my row")
    expect(row_of("hopper", ben)).to_have_attribute("aria-current", "true")
    expect(row_of("hopper", ben)).to_be_in_viewport()
    for cell in row_of(long_name, ben).get_by_role("cell").all():
        expect(cell).to_be_visible()
    assert ben.page.evaluate(LAYOUT_FAULTS) == []

    enter_admin(ada, site, "operator")
    figures = row_of(long_name, ada.visit("/admin/games/playerscore/")).get_by_role("cell").last
    edge = figures.evaluate("(cell) => cell.getBoundingClientRect().right")
    assert edge <= SMALL_PHONE["width"]


def test_an_announcement_comes_to_open_pages_and_goes_again(site, ada, ben, cleo):
    ben.page.route_web_socket(re.compile(".*"), lambda socket: socket.close())  # So it has to poll.
    readers = [ada.start(button="Play on this screen"), ben.visit("/privacy/")]
    projector = Person("Ada", site.url, ada.context)
    readers.append(projector.visit(f"{host_one(projector, '', [])}screen/"))
    enter_admin(cleo, site, "crier")
    save_site_settings(cleo, announcement="Back at <noon>")
    for each in readers:
        expect(each.page.get_by_label("Announcement")).to_have_text("Back at <noon>")
        expect(each.page.get_by_label("Announcement")).to_be_in_viewport()
    expect(projector.page.locator("#screen")).to_be_in_viewport(ratio=0.999)
    save_site_settings(cleo, announcement="")
    for each in readers:
        expect(each.page.get_by_label("Announcement")).to_be_hidden()
    ada.move(1, 1)


def test_signing_out_in_one_tab_takes_the_seat_from_the_other(ada, ben):
    ben.join(ada.have_account("noether").start())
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
    expect(ada.page.get_by_role("link", name="Account")).to_be_visible()  # It has loaded itself again.
    expect(ada.page.locator("#seat-X")).to_contain_text(re.compile(r"germain\s+member\s+you"))
    ada.pick("Continue on another device")
    expect(ada.button("Copy link")).to_be_visible()


def test_forms_work_when_another_tab_changes_the_csrf_secret_as_this_one_loads(ada, ben):
    ben.join(ada.start())
    (name,) = [cookie["name"] for cookie in ada.context.cookies() if cookie["name"].endswith("csrftoken")]
    # This runs once the page has been rendered, and before its own scripts.
    ada.page.add_init_script(f"document.cookie = '{name}={'bZ9k' * 8}; path=/'")
    ada.visit(ada.path).pick("Continue on another device")
    expect(ada.button("Copy link")).to_be_visible()
    # The same form on another page is another press.
    first, second = (ada.start_by_hand(button="Play on this screen").path for _ in range(2))
    assert first != second


def test_right_to_left_a_score_follows_the_seats_and_clocks_and_ratings_read_forwards(ada, ben):
    def drawn(selector):
        expect(ben.page.locator("html")).to_have_attribute("dir", "rtl")
        return [each.evaluate(AS_DRAWN) for each in ben.page.locator(selector).all()]

    ada.have_account("mirzakhani").start("?size=5&win=3&games=2&seconds=300")
    ben.have_account("khwarizmi").join(ada)
    play(ada, ben, STARTER_WINS[:2])
    ben.follow("العربية")
    assert re.fullmatch(r"\d:\d\d", *drawn("#clock"))
    assert drawn("#ratings .rating") == ["1500?", "1500?"]
    ben.follow("English")
    play(ada, ben, STARTER_WINS[2:])
    expect(ben.page.locator("#ratings .change")).to_have_count(2)
    ben.follow("العربية")
    assert drawn("#score strong") == ["0–1"]  # X, who won, sits on the right.
    assert [change[0] for change in drawn("#ratings .change")] == ["+", "-"]
    ben.visit("/scores/?board=5-3")
    assert {margin[0] for margin in drawn(".points small")} == {"±"}
