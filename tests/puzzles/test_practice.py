import random

from games.models import BoardKind, Player
from games.puzzles import bank, daily, practice
from games.puzzles.models import Attempt, Outcome
from tests.puzzles.pages import DAILY, a_puzzle, all_puzzles, path_of, press, solution, wrong_moves
from tests.web.pages import text_of


def offered(client, query=""):
    return client.get(f"/puzzles/{query}", follow=True).context["puzzle"]


def test_it_gets_harder_with_each_two_solves_and_easier_with_a_miss(host):
    grades = []
    for went in ["solved"] * 4 + ["hinted", "missed", "shown", "shown", "solved"]:
        puzzle = offered(host, "?board=5-4")
        grades.append(puzzle.grade)
        first = {"solved": [], "hinted": ["hint"], "missed": [wrong_moves(puzzle)[0], "retry"]}
        press(host, path_of(puzzle), *(["solution"] if went == "shown" else [*first[went], *solution(puzzle)]))
    assert grades == [1, 1, 2, 2, 3, 3, 2, 1, 1]


def test_the_top_grade_holds_and_neither_hints_nor_the_daily_puzzle_count():
    solves = [Attempt(outcome=Outcome.SOLVED)] * 40
    assert practice.grade_for(solves) == 6
    assert practice.grade_for([Attempt(outcome=Outcome.SOLVED, had_hint=True)] * 40) == 1
    assert practice.grade_for([*solves, Attempt(misses=1)]) == 5
    assert practice.grade_for([*solves, Attempt(misses=1, day=daily.FIRST_MONDAY)]) == 6


def test_a_solved_one_never_comes_again_and_a_skipped_one_only_if_it_is_the_last():
    on_offer = [each for each in bank.listings().values() if each.board == BoardKind.from_key("3-3")]
    skipped, attempts, rng = on_offer[0].id, [], random.Random(1)
    for number in range(len(on_offer)):
        puzzle_id = practice.choose(on_offer, attempts, after=skipped, rng=rng)
        attempts.append(
            Attempt(puzzle=puzzle_id, outcome=Outcome.SOLVED, day=daily.FIRST_MONDAY if number % 2 else None)
        )
    assert sorted(each.puzzle for each in attempts) == sorted(each.id for each in on_offer)
    assert (attempts[-1].puzzle, practice.choose(on_offer, attempts, after="", rng=rng)) == (skipped, None)


def test_it_does_not_spoil_todays_puzzle(host, at):
    todays = host.get(DAILY).context["puzzle"]
    press(host, path_of(todays), "hint")
    assert offered(host) != todays


def test_the_boards_that_are_chosen_are_remembered(host):
    assert max(offered(host).start.size for _ in range(10)) <= 9
    offered(host, "?board=&board=misere&board=15-5&board=nonsense")
    assert {offered(host).start.size for _ in range(5)} <= {3, 15}
    page = host.get("/puzzles/?board=", follow=True)
    assert text_of(page, "alert") == "Choose at least one board."
    assert page.text.count(" checked>") == 2


def test_an_unfinished_one_is_taken_up_again_unless_it_is_skipped(host, at):
    puzzle = a_puzzle()
    page = press(host, path_of(puzzle), solution(puzzle)[0])
    assert offered(host) == puzzle
    assert host.get(page.context["onward"]).url != path_of(puzzle)


def test_whoever_has_done_a_whole_board_is_asked_to_choose_another(host):
    press(host, "/learn/win/1/", "hint")
    ids = [each.id for each in all_puzzles() if each.start.variant == "misere"]
    Attempt.objects.bulk_create(Attempt(player=Player.objects.get(), puzzle=each, outcome="solved") for each in ids)
    page = host.get("/puzzles/?board=misere")
    assert ("That was the last one" in page.text, 'value="misere" checked' in page.text) == (True, True)
