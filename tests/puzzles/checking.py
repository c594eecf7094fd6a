"""`make check-puzzles`: holds every puzzle of the bank to the plain prover."""

import json
import sys
from concurrent.futures import ProcessPoolExecutor

from tqdm import tqdm

from games.puzzles.puzzle import BANK_FILE, Puzzle
from games.rules import Mark, Position
from games.rules.notation import encode_moves
from tests.puzzles.prover import is_won_in_time, move_wins, wins_within


def faults_in(line):
    """Return what is untrue in one line of the bank."""
    data = json.loads(line)
    start = Position(data["size"], data["win_length"], data["first"], variant=data["variant"])
    for cell in data["moves"]:
        start = start.play(*cell)
    puzzle = Puzzle.from_line(line)
    answer = tuple(data["answer"])
    claims = {
        "X is to play": start.turn is Mark.X and not start.is_over,
        "no win is shorter": not wins_within(start, puzzle.win_in - 1),
        "the answer is the only first move": puzzle.right_moves("") == [answer],
        "the answer is no forced block": not _is_forced(start, answer),
    }
    faults = [f"it is untrue that {claim}" for claim, is_true in claims.items() if not is_true]
    return [f"{data['id']}: {fault}" for fault in [*faults, *_faults_from(puzzle, start, "", puzzle.win_in)]]


def _is_forced(start, answer):
    """Whether every other move loses at once."""
    others = [start.play(*cell) for cell in start.legal_moves if cell != answer]
    return all(each.is_over or any(each.play(*cell).winner is Mark.O for cell in each.legal_moves) for each in others)


def _faults_from(puzzle, position, path, moves_left):
    """Check the verdict on every legal move. A wrong one's escape is the proof that it is wrong."""
    for cell in position.legal_moves:
        longer = path + encode_moves([cell])
        played = position.play(*cell)
        if played.is_over:
            if (played.winner is Mark.X) != (cell in puzzle.right_moves(path)):
                yield f"{longer} ends the game, and is misjudged"
            continue
        is_right, reply = puzzle.judge(path, cell)
        replied = played.play(*reply)
        if not is_right:
            if is_won_in_time(replied, moves_left - 1):
                yield f"{longer} is called wrong, but its escape fails"
        elif not move_wins(position, cell, moves_left):
            yield f"{longer} is called right, but does not win in time"
        elif moves_left > 1 and is_won_in_time(replied, moves_left - 2):
            yield f"{longer} is not met by the longest defence"
        elif moves_left > 1:
            yield from _faults_from(puzzle, replied, longer, moves_left - 1)


if __name__ == "__main__":
    lines = BANK_FILE.read_bytes().splitlines()
    with ProcessPoolExecutor() as pool:
        faults = [fault for found in tqdm(pool.map(faults_in, lines), total=len(lines)) for fault in found]
    print(*faults, f"{len(lines)} puzzles checked, {len(faults)} faults", sep="\n")
    sys.exit(bool(faults))
