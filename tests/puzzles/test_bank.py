import json
import random
import subprocess
import sys
import tracemalloc
from collections import Counter
from dataclasses import replace
from hashlib import sha256

import pytest

from games.puzzles import bank
from games.puzzles.exercises import x_to_play_after
from games.puzzles.mining.__main__ import Quota, mine
from games.puzzles.mining.finding import make_puzzle
from games.puzzles.mining.provers import LinesProver
from games.puzzles.mining.symmetry import essence
from games.puzzles.mining.trees import Tree
from games.puzzles.problem import Line
from games.puzzles.puzzle import BANK_FILE, Puzzle
from games.rules import Mark, Position
from games.rules.notation import decode_moves, encode_moves
from harness.site import ROOT
from tests.puzzles.checking import faults_in
from tests.puzzles.pages import a_puzzle, all_puzzles, solution, wrong_moves
from tests.puzzles.prover import wins_within

LINES = BANK_FILE.read_bytes().splitlines()
# How many puzzles people may have links to and progress in, and the digest of their ids in order.
RELEASED = (3155, "5cf8eb534a24f59a")


def test_the_bank_is_large_varied_and_light():
    puzzles = all_puzzles()
    families = Counter((each.start.variant, each.start.win_length) for each in puzzles)
    assert len(puzzles) >= 3000
    assert len(families) == 6
    assert max(families.values()) <= len(puzzles) / 3
    assert {each.win_in for each in puzzles} == {2, 3, 4, 5}
    assert len({essence(each.start) for each in puzzles}) == len({each.id for each in puzzles}) == len(puzzles)
    assert BANK_FILE.stat().st_size < 1_500_000


def test_an_id_is_the_digest_of_its_position_and_none_is_ever_dropped():
    assert [each.to_line().encode() for each in all_puzzles()] == LINES
    count, digest = RELEASED
    assert sha256(" ".join(json.loads(line)["id"] for line in LINES[:count]).encode()).hexdigest()[:16] == digest


def test_a_position_is_the_same_turned_mirrored_or_with_its_sides_swapped():
    def played(moves, first=Mark.X, variant="classic"):
        return essence(Position.restore(3, 3, first, moves, variant))

    moves = [(0, 0), (0, 1), (1, 1), (2, 2)]
    reordered = [(1, 1), (0, 1), (0, 0), (2, 2)]
    assert played(moves) == played([(column, row) for row, column in moves]) == played(reordered, Mark.O)
    assert played(moves) == played([(2 - row, column) for row, column in moves])
    assert played(moves) != played([(0, 0), (0, 2), (1, 1), (2, 2)])
    assert played(moves, variant="vanishing") != played(reordered, variant="vanishing")


def sample():
    """One of each board and length. 15×15 stands for the other large boards."""
    shuffled = random.Random(1).sample(all_puzzles(), len(LINES))
    kinds = {(each.start.variant, each.start.size, each.win_in): each for each in shuffled}
    return [each for each in kinds.values() if each.start.size not in (11, 13)]


@pytest.mark.parametrize("puzzle", sample(), ids=lambda each: f"{each.start.variant}-{each.start.size}-{each.win_in}")
def test_the_plain_prover_agrees_with_every_verdict(puzzle):
    assert faults_in(puzzle.to_line()) == []


def test_the_plain_prover_finds_a_puzzle_out():
    puzzle = a_puzzle(where=lambda each: len(each.right_moves(encode_moves(solution(each)[:1]))) > 1)
    first, second = (encode_moves([cell]) for cell in solution(puzzle)[:2])
    far_off = encode_moves([cell for cell in wrong_moves(puzzle) if puzzle.judge("", cell).reply != cell][-1:])

    def faults(**changes):
        return " ".join(faults_in(replace(puzzle, **changes).to_line()))

    without_one = {path: reply for path, reply in puzzle.replies.items() if not path.startswith(first + second)}
    escapes = puzzle.escapes | {first: f"{puzzle.escapes[first]} {second}{puzzle.replies[first + second]}"}
    assert "its escape fails" in faults(replies=without_one, escapes=escapes)
    assert "does not win in time" in faults(replies=puzzle.replies | {far_off: first})
    assert "no win is shorter" in faults(win_in=4)


def test_the_plain_prover_knows_a_feeble_defence():
    def feeble_replies(puzzle):
        played = puzzle.start.play(*solution(puzzle)[0])
        return [cell for cell in played.legal_moves if wins_within(played.play(*cell), 1)]

    puzzle = a_puzzle(where=feeble_replies)
    feeble = {encode_moves(solution(puzzle)[:1]): encode_moves(feeble_replies(puzzle)[:1])}
    (fault,) = faults_in(replace(puzzle, replies=puzzle.replies | feeble).to_line())
    assert "longest defence" in fault


def test_a_fork_that_is_also_a_forced_block_is_no_puzzle():
    start = x_to_play_after("aabbccac")
    tree = Tree(LinesProver(), random.Random(1))
    tree.grow(start, 2)
    (fault,) = faults_in(Puzzle(start, 2, tree.replies, tree.escapes, medium=0).to_line())
    assert "forced block" in fault
    assert make_puzzle(start, 2, random.Random(1)) is None


def test_a_position_with_two_answers_is_no_puzzle():
    assert make_puzzle(x_to_play_after("aaabbbcc"), 2, random.Random(1)) is None


def test_the_miner_finds_the_longest_defence_where_the_computer_would_not():
    ultimate = [each for each in all_puzzles() if (each.start.variant, each.win_in) == ("ultimate", 4)]
    for puzzle in ultimate[:3]:
        assert faults_in(make_puzzle(puzzle.start, 4, random.Random(1)).to_line()) == []


def test_a_fork_that_blocks_only_one_of_two_threats_does_not_win():
    position = Position.restore(5, 4, Mark.O, decode_moves("accebdddccbbaecbad"))
    assert not LinesProver().can_win(position, 2)


def test_an_escape_seldom_gives_the_answer_away():
    """On 3×3 there is often no other cell."""
    larger = [each for each in all_puzzles()[::10] if each.start.size > 3]
    replies = [
        (each.judge("", random.Random(1).choice(wrong_moves(each))).reply, *solution(each)[:1]) for each in larger
    ]
    assert sum(reply == answer for reply, answer in replies) < len(replies) / 5


def test_the_miner_is_seeded_and_adds_only_what_is_lacking():
    quota = Quota(Position(5, 4), {2: 3, 3: 1})
    found = mine(quota, seed=5, existing=[])
    assert found == mine(quota, seed=5, existing=[]) != mine(quota, seed=6, existing=[])
    assert Counter(each.win_in for each in found) == quota.wanted
    assert [fault for each in found for fault in faults_in(each.to_line())] == []
    more = mine(Quota(quota.board, {2: 4, 3: 1}), seed=5, existing=found)
    assert len(more) == 1
    assert essence(more[0].start) not in [essence(each.start) for each in found]


def test_a_first_hint_leaves_a_choice_and_is_not_always_centred():
    places = set()
    for puzzle in all_puzzles()[::10]:
        line = Line(puzzle, puzzle.start)
        area = line.area()
        assert line.right_moves[0] in area
        assert len(area) < len(puzzle.start.legal_moves)
        assert len(area) > 1 or len(puzzle.start.legal_moves) == 2
        places.add((len(area), area.index(line.right_moves[0])))
    assert {(6, index) for index in range(6)} <= places


def test_the_bank_takes_little_memory():
    tracemalloc.start()
    listings = bank.listings.__wrapped__()
    kept = [Puzzle.from_line(each.line) for each in list(listings.values())[: bank.puzzle.cache_info().maxsize]]
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert kept
    assert peak < 10_000_000


@pytest.mark.spawns
def test_a_worker_starts_without_the_bank_or_the_miner():
    script = (
        "import sys, tictactoe_site.asgi, tictactoe_site.urls, games.puzzles.bank as bank;"
        "print(bank.listings.cache_info().currsize, 'games.puzzles.mining' in sys.modules)"
    )
    printed = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert printed.stdout.split() == ["0", "False"], printed.stderr
