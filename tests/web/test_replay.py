import asyncio
import re
from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync, sync_to_async
from django.test import Client
from django.utils import timezone

from games.engine import review_game
from games.models import Game, GameReview, Match, Player, Tally
from games.queries.matches import load_snapshot
from games.rules import Mark
from games.services import computer, counting, reviews
from games.tasks import advice
from games.tasks.upkeep import run_upkeep
from tests.cast import IGNORED_THREE, STARTER_WINS, TIE, Table
from tests.web.pages import download, press, review_in, reviewed, text_of


def try_again(client, table, **fields):
    return client.post(f"{table.path}games/1/again/", {"mark": "O", "level": "best"} | fields, follow=True)


def test_only_a_finished_game_has_a_replay_or_can_be_tried_again(ada, ben, host):
    table = Table(ada, ben).play(*STARTER_WINS[:4])
    assert host.get(f"{table.path}games/1/").status_code == try_again(host, table, move=2).status_code == 404
    response = reviewed(Client(), f"{table.play(STARTER_WINS[4]).path}games/1/?move=2")
    assert text_of(response, "caption") == "Move 2 of 5: row 2, column 1"
    assert "Move 2 lost the game for Ben Row 2, column 2 would have saved the game." in review_in(response)
    assert "Ada could win against any defence." in review_in(response)


def test_on_a_large_board_proof_and_opinion_are_told_apart(ada, ben, host):
    path = f"{Table(ada, ben, size=15, win_length=5).play(*IGNORED_THREE).path}games/1/"
    review = review_in(reviewed(host, path))
    assert "Move 6, by Ben, was the turning point" in review
    assert re.search("Row 8, column . was probably safe.* against any defence. There were 3 in a line", review)
    assert text_of(host.get(f"{path}?line=0"), "caption") == "Where the winning line starts"
    assert text_of(host.get(f"{path}?line=0&move=999"), "caption").startswith("Step 3 of 3")
    assert host.get(f"{path}?line=1").url == path


def test_an_empty_review_says_what_it_looked_for(ada, ben, host):
    large = Table(ada, ben, size=15, win_length=5).play(*IGNORED_THREE[:2])
    large.press(ada, "resign")
    review = review_in(reviewed(host, f"{large.path}games/1/"))
    assert re.search("found no mistake that decided the game.* looked for wins by an unbroken run of threats", review)
    perfect = Table(ada, ben).play((1, 1), (0, 0), (0, 1), (2, 1), (1, 0), (1, 2), (0, 2), (2, 0), (2, 2))
    assert "Neither side made a mistake" in review_in(reviewed(host, f"{perfect.path}games/1/"))


def test_a_review_does_not_say_that_the_winner_lost(ada, ben, host):
    table = Table(ada, ben).play(*STARTER_WINS[:2])
    table.press(ada, "resign")
    review = review_in(reviewed(host, f"{table.path}games/1/"))
    assert re.search("Move 2 left Ben in a lost position.*Ada could still win when the game ended", review)


def test_a_review_is_worked_out_once_however_many_look(ada, ben, browser):
    path = f"{Table(ada, ben).play(*TIE).path}games/1/"
    for _ in range(3):
        assert "going through the game" in review_in(browser().get(path))
    game_id, position = reviews.claim_next()
    assert reviews.claim_next() is None
    GameReview.objects.update(due=timezone.now())  # Its worker has died, or is very slow.
    assert reviews.claim_next() == (game_id, position)
    reviews.keep(game_id, first := review_game(position))
    reviews.keep(game_id, review_game(position, seconds=-1))
    run_upkeep()
    browser().get(path)
    assert (GameReview.objects.get().review, reviews.claim_next()) == (first, None)


def test_the_queue_of_reviews_is_bounded(ada, ben, host, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_WAITING", 1)
    pages = [host.get(f"{Table(ada, ben).play(*TIE).path}games/1/") for _ in range(2)]
    assert "cannot start just now" in review_in(pages[1])
    assert GameReview.objects.count() == 1


@pytest.mark.parametrize("mark", Mark)
@pytest.mark.parametrize(
    ("terms", "moves"),
    [
        ({}, STARTER_WINS[:4]),
        ({"size": 15, "win_length": 5, "first": Mark.O}, IGNORED_THREE[:4]),
        ({"variant": "ultimate", "size": 9}, [(3, 6), (1, 1), (4, 4), (3, 3)]),
        ({"variant": "vanishing"}, STARTER_WINS[:4]),
        ({"variant": "misere"}, STARTER_WINS[:4]),
    ],
)
def test_any_game_can_be_tried_again_on_either_side(ada, ben, host, terms, moves, mark):
    table = Table(ada, ben, **terms).play(*moves)
    table.press(ada, "resign")
    try_again(host, table, move=3, mark=mark)
    practice = load_snapshot(Match.objects.latest("pk").pk)
    assert (practice.position, practice.computer) == (table.now.position.rewound(3), mark.other)
    assert len(computer.claim_turns(1)) == (practice.mover is not mark)


def test_practice_counts_nowhere_and_cannot_be_taken_back_past_its_start(ada, ben, host):
    path = try_again(host, Table(ada, ben).play(*STARTER_WINS), move=4, mark="X").request["PATH_INFO"]
    assert "no move to take back" in text_of(press(host, path, action="takeback"), "alert")
    page = press(host, path, cell="0,2")
    assert ("You won" in text_of(page, "status"), text_of(page, "record")) == (True, "")
    counting.count_all()
    assert {tally.player for tally in Tally.objects.all()} == {ada, ben}
    assert "Won in practice" in host.get("/me/", follow=True).text
    assert download(host.get("/me/games.csv")).decode().strip().endswith('"Classic","yes"')

    page = press(host, path, action="rematch")
    assert Game.objects.latest("pk").position.moves == tuple(STARTER_WINS[:4])
    assert load_snapshot(Match.objects.latest("pk").pk).other_matches.games == 0


def test_a_winning_line_can_be_tried_from_any_of_its_steps(ada, ben, host):
    table = Table(ada, ben).play(*STARTER_WINS)
    reviewed(host, f"{table.path}games/1/")
    try_again(host, table, line=0, move=4, mark="X")
    assert Game.objects.latest("pk").position.moves[2:] == GameReview.objects.get().review.findings[0].line[:2]


@pytest.mark.parametrize(
    ("fields", "said"), [({"move": 5}, "Step back"), ({"move": 2, "level": "deep"}, "made no sense")]
)
def test_a_refused_try_says_why_and_leaves_no_guest(ada, ben, host, fields, said):
    assert said in try_again(host, Table(ada, ben).play(*STARTER_WINS), **fields).text
    assert (Match.objects.count(), Player.objects.filter(kind="guest").count()) == (1, 2)


def test_nobody_is_blamed_for_a_move_that_their_practice_began_with(ada, ben, host):
    path = try_again(host, Table(ada, ben).play(*STARTER_WINS), move=4, mark="X").request["PATH_INFO"]
    press(host, path, cell="0,2")
    assert "The turning point was move 2, before this practice began" in review_in(reviewed(host, f"{path}games/1/"))


@pytest.mark.django_db(transaction=True)
def test_a_slow_review_keeps_its_claim_and_one_that_fails_says_so_until_upkeep(ada, ben, host, monkeypatch):
    async def fail_once_renewed(job):
        await renewed.wait()
        raise ValueError

    async def on_this_thread(function, *arguments):
        if function is reviews.renew_claim:
            renewed.set()
        return await sync_to_async(function)(*arguments)

    renewed, path = asyncio.Event(), f"{Table(ada, ben).play(*TIE).path}games/1/"
    monkeypatch.setattr(advice, "RENEWAL_SECONDS", 0.01)
    monkeypatch.setattr(advice._pool, "run", fail_once_renewed)
    host.get(path)
    async_to_sync(advice.review_waiting_games)(SimpleNamespace(run=on_this_thread))
    assert renewed.is_set()
    assert "could not review this game" in review_in(host.get(path))
    run_upkeep()
    assert "going through the game" in review_in(host.get(path))


def test_a_losing_move_is_played_again_from_just_before_it_and_by_its_player(ada, ben, host):
    try_again(host, Table(ada, ben).play(*STARTER_WINS), move=5, retry=2, mark="X")
    practice = load_snapshot(Match.objects.latest("pk").pk)
    assert (practice.position.moves, practice.computer) == (((0, 0),), Mark.X)


@pytest.mark.parametrize(("mark", "moves"), [("O", 1), ("X", 2)])
def test_trying_again_at_a_losing_move_starts_before_it_for_whoever_played_it(ada, ben, host, mark, moves):
    table = Table(ada, ben).play(*STARTER_WINS)
    reviewed(host, f"{table.path}games/1/")
    try_again(host, table, move=2, mark=mark)
    practice = load_snapshot(Match.objects.latest("pk").pk)
    assert (len(practice.position.moves), practice.mover) == (moves, mark)


def test_a_start_that_is_already_lost_is_warned_of(ada, ben, host):
    path = f"{Table(ada, ben).play(*STARTER_WINS).path}games/1/"
    reviewed(host, path)
    warned = [
        re.findall(r'<strong class="as-(.)" data-steps="[\d ]*">', host.get(path, {"move": step}).text)
        for step in range(6)
    ]
    assert warned == [[], [], [], ["O"], ["O"], []]


def test_a_move_that_threw_a_win_away_and_lost_is_listed_once(ada, ben, host):
    table = Table(ada, ben).play(*STARTER_WINS[:4], (2, 2), (1, 2))
    review = review_in(reviewed(host, f"{table.path}games/1/"))
    assert re.findall(r"(?:On m|M)ove \d", review) == ["Move 5"]
    assert "Row 1, column 3 would have won instead." in review


@pytest.mark.parametrize("variant", ["classic", "vanishing"])
def test_a_move_that_ends_the_game_is_not_said_to_have_answers(ada, ben, host, variant):
    table = Table(ada, ben, variant=variant).play(*STARTER_WINS[:4], (2, 2), (1, 2))
    review = review_in(reviewed(host, f"{table.path}games/1/")).partition("Play move")[0]
    assert "Row 2, column 3 wins at once." in review
    assert not re.search("answer|winning line", review)


@pytest.mark.parametrize("is_reviewed", [True, False])
def test_the_computer_never_opens_a_practice_by_winning_it(ada, ben, host, is_reviewed):
    table = Table(ada, ben).play(*STARTER_WINS)
    if is_reviewed:
        reviewed(host, f"{table.path}games/1/")
    try_again(host, table, move=4, mark="O")
    assert Game.objects.latest("pk").position.moves == tuple(STARTER_WINS[:3])
