import re
from urllib.parse import urljoin

from playwright.sync_api import expect

from tests.browser.layout import place
from tests.browser.person import play
from tests.cast import IGNORED_THREE, STARTER_WINS, TIE

# Each face shows only briefly, so the page keeps the record.
RECORD_OWN_CLOCK = """() => {
  window.faces = [];
  const [clock, status] = ["clock", "status"].map((id) => document.getElementById(id));
  const record = () => status.textContent.includes("Your turn") && faces.push(clock.textContent);
  new MutationObserver(record).observe(clock, { childList: true });
}"""


def test_a_win_on_a_plain_http_network_address(person, site):
    ada, ben, cleo = (person(name, f"http://lan.test:{site.port}") for name in ("Ada", "Ben", "Cleo"))
    ada.start_by_hand()
    assert ada.page.evaluate("() => isSecureContext") is False
    expect(ada.page.get_by_text("works on this network only")).to_be_visible()
    ada.press("Copy link")
    expect(ada.button("Copied")).to_be_visible()
    ben.visit().page.get_by_label("Have a code?").press("Control+V")
    expect(ben.page.get_by_label("Have a code?")).to_have_value(ada.page.url)
    ben.press("Go")
    ben.reads("Ada invites you to play")
    posts = []
    ben.join_by_hand(ada).page.on("request", lambda request: request.method == "POST" and posts.append(request))
    ada.reads("Your turn")
    expect(ada.page).to_have_title(re.compile("Your turn"))
    expect(ada.page.locator("#seat-O")).to_contain_text("connected")
    cleo.visit(ada.path).cell(2, 2).click()
    expect(cleo.alert).to_contain_text("You are watching")

    play(ada, ben, STARTER_WINS)
    for each in (ada, ben, cleo):
        each.reads("Ada wins")
        expect(each.page.locator("#board .won")).to_have_count(3)
        expect(each.page.locator("#strike path")).to_have_count(1)
    assert posts == []
    ben.page.close()
    expect(ada.page.locator("#seat-O")).to_contain_text("away")


def test_a_tie_with_refused_moves_on_the_way(ada, ben):
    ben.join(ada.start())
    ben.cell(0, 0).click()
    expect(ben.alert).to_have_text("It is not your turn.")
    play(ada, ben, TIE[:2])
    ada.reads("Your turn")
    ada.cell(*TIE[1]).click()
    expect(ada.alert).to_contain_text("already taken")
    play(ada, ben, TIE[2:])
    ada.reads("It's a tie")
    ben.reads("It's a tie")
    ben.cell(0, 0).click()
    expect(ben.alert).to_have_text("This game is over.")


def test_a_series_of_three_and_a_rematch_that_brings_the_watcher(ada, ben, cleo):
    ben.join_by_hand(ada.start_by_hand("?games=3"))
    first_match = cleo.visit(ada.path).path
    board = ada.page.locator("#board")
    first_place = place(board)
    for starter, second, cells, score in ((ada, ben, STARTER_WINS, "1 – 0"), (ben, ada, TIE, "1 tie")):
        play(starter, second, cells)
        ada.press("Next game")
        ben.reads("Ada is ready for the next game.")
        expect(ben.marks()).to_have_count(len(cells))
        expect(cleo.page.locator("#score")).to_contain_text(score)
        assert place(board) == first_place
        ben.press("Next game")
    expect(ada.page.locator("#score")).to_contain_text("Game 3 of 3")
    play(ada, ben, STARTER_WINS)
    cleo.reads("Ada wins the match")
    expect(ben.page.locator("#score")).to_contain_text("2 – 0")
    ada.press("Rematch")
    ben.press("Rematch")
    ben.reads("Your turn")
    cleo.reads("Ben's turn")
    ada.reads("Ben's turn")
    assert ada.path == ben.path == cleo.path != first_match


def test_a_win_on_15x15_by_touch(person, site, ben):
    ada = person("Ada", site.url, viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True).visit()
    ada.page.get_by_label("15×15").check()
    ada.fill("Your name", "Ada")
    ada.press("Play a friend")
    ada.reads("Waiting")
    ben.join(ada)
    for step in range(5):
        ada.reads("Your turn")
        ada.cell(14, step).tap()
        ada.cell(10 + step, 14 - step).tap()
        expect(ada.page.locator("#notice")).to_contain_text("Tap again")
        expect(ada.page.locator("#board svg")).to_have_count(2 * step + 1)
        expect(ben.marks()).to_have_count(2 * step)
        ada.cell(10 + step, 14 - step).tap()
        if step < 4:
            play(ben, ada, [(0, 2 * step)])
    ben.reads("Ada wins")


def test_one_screen(ada):
    ada.visit().fill("Your name", "Ada")
    ada.page.get_by_text("More options").click()
    ada.fill("Second player", "Ben")
    ada.page.keyboard.press("Enter")
    for index, cell in enumerate(STARTER_WINS):
        ada.reads("Ben's turn" if index % 2 else "Ada's turn")
        ada.move(*cell)
    ada.reads("Ada wins")
    ada.press("Next game")
    ada.reads("Ben's turn")


def test_taking_back_offering_a_tie_and_resigning(ada, ben):
    ben.join(ada.start())
    play(ada, ben, TIE[:3])
    ada.press("Take back")
    ben.reads("Ada asks to take back a move.")
    ben.press("Accept")
    expect(ada.marks()).to_have_count(2)
    ada.press("Offer a tie")
    ben.press("Decline")
    ada.press("Resign")
    ada.press("Keep playing")
    ada.reads("Your turn")
    ada.press("Resign")
    ada.press("Yes, resign")
    ben.reads("Ben wins Ada resigned.")


def test_a_timeout_on_a_device_whose_clock_is_wrong(ada, ben):
    ada.page.clock.set_system_time("2001-01-01")
    ben.join(ada.start("?seconds=3"))
    ada.page.evaluate(RECORD_OWN_CLOCK)
    play(ada, ben, TIE[:2])
    ada.reads("Ben wins Ada ran out of time.")
    ben.reads("Ben wins Ada ran out of time.")
    faces = set(ada.page.evaluate("faces"))
    assert faces & {"0:03", "0:02", "0:01"}
    assert "0:00" in faces


def test_the_computer_a_hint_and_the_replay(ada):
    ada.start_by_hand("?level=best", "Play the computer").move(0, 0)
    ada.sees_mark(1, 1, "O")
    ada.press("Take back")
    expect(ada.marks()).to_have_count(0)
    for cell, answer in (((0, 0), (1, 1)), ((0, 1), (0, 2))):
        ada.move(*cell)
        ada.sees_mark(*answer, "O")
    ada.press("Hint")
    expect(ada.page.locator("#notice")).to_have_text("Try row 3, column 1.")
    ada.move(2, 2)
    ada.reads("Computer wins")

    ada.follow("Move 5 decided it")
    strokes = ada.marks()
    ada.reads("Move 5 of 6")
    expect(ada.page.locator(".better")).to_be_visible()
    ada.page.keyboard.press("ArrowLeft")
    expect(strokes).to_have_count(4)
    ada.press("First")
    ada.press("Next")
    ada.reads("Move 1 of 6")
    expect(strokes).to_have_count(1)


def test_a_large_boards_review_fills_in_shows_its_line_and_leads_to_another_try(ada):
    ada.start("?size=15&win=5", "Play on this screen")
    for cell in IGNORED_THREE:
        ada.move(*cell)
    ada.follow("Review game")
    ada.follow("6 O 4,12")
    review = ada.page.get_by_role("region", name="Review")
    expect(review).to_contain_text("was the turning point")
    expect(ada.page.locator(".threat:not([hidden])")).to_have_count(1)
    expect(ada.page.get_by_role("img", name="X had a forced win from move 6 to move 9.")).to_be_visible()
    expect(ada.page.locator(".numbers :not([hidden])")).to_have_text(list("123456"))

    ada.click(review.get_by_role("link", name="Step through the winning line"))
    ada.page.wait_for_load_state()
    ada.reads("Where the winning line starts")
    ada.press("Last")
    ada.reads("Step 3 of 3")
    expect(ada.page.locator(".strike:not([hidden])")).to_have_count(1)
    ada.page.go_back()
    ada.reads("Move 6 of 9")
    ada.page.get_by_label("Play as").select_option("O")
    expect(ada.page.get_by_text("You start just before this move.").last).to_be_visible()
    ada.press("Try again from here")
    ada.reads("Your turn")
    expect(ada.marks()).to_have_count(5)
    ada.move(7, 8)
    expect(ada.marks()).to_have_count(7)


def test_open_games_follow_their_hosts_live_and_mark_ones_own(ada, ben):
    def host(person, name):
        person.visit().page.get_by_text("More options").click()
        person.page.get_by_label("Open games").check()
        person.fill("Your name", name)
        person.press("Play a friend")
        person.reads("Waiting")

    host(ada, "Ada")
    home = ada.page.context.new_page()
    home.goto(urljoin(ada.page.url, "/"))
    host(ben, "Ben")
    games = home.locator("#open-games")
    expect(games.get_by_role("link", name="Ben")).to_contain_text("Join")
    expect(games.get_by_role("link", name="Ada")).to_contain_text("yours")
    ben.press("Cancel invitation")
    ben.reads("cancelled")
    expect(games.get_by_role("link", name="Ben")).to_have_count(0)


def test_the_win_length_follows_the_size_until_it_is_chosen(ada):
    ada.visit().page.get_by_text("More options").click()
    win_length = ada.page.get_by_label("Win length")
    ada.fill("Board size", "10")
    expect(win_length).to_have_value("10")
    ada.fill("Win length", "5")
    ada.fill("Board size", "12")
    expect(win_length).to_have_value("5")
