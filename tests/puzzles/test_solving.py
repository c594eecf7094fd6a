import re

import pytest

from games.models import Player
from games.puzzles import queries, services
from games.puzzles.models import Attempt
from games.puzzles.problem import Line
from games.refusals import Refusal
from games.rules import Mark
from games.rules.notation import encode_moves
from games.services.actions import Action
from tests.puzzles.pages import DAILY, a_puzzle, cells_marked, path_of, press, send, solution, status, wrong_moves
from tests.web.pages import buttons_in, text_of, words

PUZZLE = a_puzzle(where=lambda each: len(each.right_moves(encode_moves(solution(each)[:1]))) > 1)
PATH = path_of(PUZZLE)
RIGHT = solution(PUZZLE)
WRONG = [cell for cell in wrong_moves(PUZZLE) if not Line(PUZZLE, PUZZLE.start).after(cell).position.is_over]
AS_A_SCRIPT = {"headers": {"Accept": "application/json"}}


@pytest.mark.parametrize(
    "puzzle",
    [
        PUZZLE,
        a_puzzle(size=15, win_in=4),
        a_puzzle("ultimate", 9, 5),
        a_puzzle("vanishing", 3, 4),
        a_puzzle("misere", 3, 2),
    ],
    ids=lambda puzzle: puzzle.start.variant,
)
def test_it_is_solved_in_its_number_of_moves(host, puzzle):
    assert f"X to play and win in {puzzle.win_in}" in host.get(path_of(puzzle)).text
    assert len(solution(puzzle)) == puzzle.win_in
    page = press(host, path_of(puzzle), *solution(puzzle))
    assert status(page) == "Solved 1 try"
    assert page.context["line"].position.winner is Mark.X
    assert buttons_in(page, "buttons") == ["Try again", "Share", "*Next puzzle"]


def test_a_second_way_to_win_in_time_is_accepted(host):
    line = Line(PUZZLE, PUZZLE.start).after(RIGHT[0])
    other = line.right_moves[-1]
    assert other != RIGHT[1]
    assert status(press(host, PATH, RIGHT[0], other, line.after(other).right_moves[-1])) == "Solved 1 try"


def test_a_wrong_move_shows_the_escape_and_is_tried_again_from_the_last_right_one(host):
    row, column = escape = PUZZLE.judge("", WRONG[0]).reply
    page = press(host, PATH, WRONG[0])
    assert status(page).startswith(f"O gets away O answers at row {row + 1}, column {column + 1}.")
    assert (cells_marked(page, "missed"), cells_marked(page, "reply")) == ({WRONG[0]}, {escape})
    assert buttons_in(page, "buttons")[0] == "*Try again"
    late_mistake = wrong_moves(PUZZLE, encode_moves(RIGHT[:1]))[0]
    assert status(press(host, PATH, "retry", RIGHT[0], late_mistake, "retry", "retry")).startswith(
        "Right. 2 moves left"
    )
    assert status(press(host, PATH, *RIGHT[1:])) == "Solved 3 tries"


def test_a_cell_that_is_pressed_after_a_miss_only_takes_the_miss_back(host):
    assert status(press(host, PATH, WRONG[0], WRONG[1])).startswith("Your turn")
    assert Attempt.objects.get().misses == 1


def test_making_a_line_in_misere_says_so(host):
    def own_lines(puzzle):
        return [cell for cell in puzzle.start.legal_moves if puzzle.start.play(*cell).is_over]

    puzzle = a_puzzle("misere", 3, 2, where=own_lines)
    assert status(press(host, path_of(puzzle), own_lines(puzzle)[0])) == "O wins X made a line."


def test_a_hint_narrows_down_the_area_and_then_names_the_cell(host):
    area = cells_marked(press(host, PATH, "hint"), "hint")
    assert {RIGHT[0]} < area < set(PUZZLE.start.legal_moves)
    page = press(host, PATH, "hint")
    assert cells_marked(page, "hint") == {RIGHT[0]}
    assert status(page) == f"Hint Try row {RIGHT[0][0] + 1}, column {RIGHT[0][1] + 1}."
    assert cells_marked(press(host, PATH, RIGHT[0]), "hint") == set()
    assert status(press(host, PATH, *RIGHT[1:])) == "Solved 1 try · with a hint"


def test_the_solution_steps_both_ways_and_is_no_solve(host):
    assert status(press(host, PATH, WRONG[0], "solution", "previous")).startswith("Solution: move 1 of 3 X plays row")
    assert buttons_in(host.get(PATH), "buttons") == ["Try again", "-Previous", "*Next"]
    assert "There is no move to find here" in text_of(press(host, PATH, RIGHT[1]), "alert")
    assert status(press(host, PATH, "solution", "previous", "solution", "solution")).endswith("X wins.")
    page = press(host, PATH, "retry", *RIGHT)
    assert status(page) == "Solved It does not count, since you had seen the solution."
    assert ("Share" in buttons_in(page, "buttons"), 'data-outcome="won"' in page.text) == (False, False)
    assert "Puzzles solved" not in host.get("/me/", follow=True).text


def test_playing_it_again_leaves_the_record_alone(host):
    assert status(press(host, PATH, *RIGHT, "retry")) == "Your turn You have solved this one before."
    press(host, PATH, WRONG[0], "hint", "solution")
    assert status(press(host, PATH, "retry", *RIGHT)) == "Solved 1 try"


def test_the_page_is_the_same_whatever_the_answer_is(host, monkeypatch):
    def pages():
        masked = r'value="\w{64}"'
        return re.sub(masked, "", host.get(PATH).text), host.get(PATH, **AS_A_SCRIPT).json()

    before = pages()
    monkeypatch.setattr(type(PUZZLE), "right_moves", lambda puzzle, path: WRONG[:1])
    monkeypatch.setattr(type(PUZZLE), "judge", None)
    assert pages() == before
    assert not any(path in before[0] for path in PUZZLE.replies if len(path) > 4)


def test_looking_makes_no_guest_and_nor_does_a_refused_press(host):
    for path in ("/", DAILY, "/puzzles/", "/puzzles/?board=5-4", PATH, "/learn/", "/learn/win/", "/puzzles/zone/"):
        assert host.get(path, follow=True).status_code == 200
    assert "already taken" in text_of(press(host, PATH, PUZZLE.start.moves[0]), "alert")
    assert "off the board" in text_of(press(host, PATH, (9, 9)), "alert")
    assert "made no sense" in text_of(press(host, PATH, "previous"), "alert")
    assert not Player.objects.exists()
    assert not [name for name in host.cookies if name.endswith("sessionid")]
    assert host.get("/puzzles/unknown/").status_code == 404


def test_a_second_tab_counts_once_and_is_shown_the_true_board(host):
    stale = host.get(PATH)
    press(host, PATH, WRONG[0], "retry")
    refused = send(host, stale, WRONG[0], **AS_A_SCRIPT)
    assert (refused.status_code, refused.json()["error"]["code"]) == (409, "moved_on")
    assert (refused.json()["state"]["turn"], "Your turn" in words(refused.json()["html"])) == (2, True)
    assert status(press(host, PATH, *RIGHT)) == "Solved 2 tries"


@pytest.mark.parametrize("has_begun", [False, True])
def test_of_two_presses_that_race_one_counts(ada, has_begun):
    def judged(action):
        attempt = queries.attempt_at(PUZZLE.id, None, ada)
        return services.apply_action(attempt, PUZZLE, action._replace(turn_token=attempt.version))

    if has_begun:
        services.save(judged(Action("hint")), ada)
    first, second = (judged(Action("move", cell)) for cell in WRONG[:2])
    services.save(first, ada)
    with pytest.raises(Refusal, match="had changed"):
        services.save(second, ada)
    assert Attempt.objects.get().path == encode_moves(WRONG[:1])


def test_new_attempts_are_limited_and_those_that_are_begun_go_on(host, settings):
    settings.PUZZLES_PER_MINUTE = 1
    press(host, PATH, RIGHT[0])
    assert "Too many puzzles" in text_of(press(host, DAILY, "hint"), "alert")
    assert status(press(host, PATH, *RIGHT[1:])) == "Solved 1 try"


def test_a_suspended_player_is_told_so(host):
    press(host, PATH, "hint")
    Player.objects.update(suspended=True)
    assert "You are suspended" in text_of(press(host, PATH, RIGHT[0]), "alert")


def test_vanishing_shows_the_order_of_its_marks(host):
    puzzle = a_puzzle("vanishing", 3, 3, where=lambda each: len(each.start.moves) > 6)
    page = host.get(path_of(puzzle))
    standing = puzzle.start.moves[-6:]
    numbers = re.findall(r'<text x="(\d).5" y="(\d).5">(\d)', page.text)
    assert [((int(row), int(column)), age) for column, row, age in numbers] == list(
        zip(standing, "112233", strict=True)
    )
    assert text_of(page, "summary").startswith(f"The marks, oldest first: Row {standing[0][0] + 1},")
