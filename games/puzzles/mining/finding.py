"""From one game between two of the computer's levels to at most one puzzle."""

import random
from collections.abc import Collection, Iterator
from contextlib import suppress
from dataclasses import replace

from games.engine.deadline import OutOfTime
from games.puzzles.mining.provers import PROVERS, Prover
from games.puzzles.mining.symmetry import essence
from games.puzzles.mining.trees import TooManyWays, Tree
from games.puzzles.problem import SOLVER, Line, seeded_move
from games.puzzles.puzzle import Puzzle
from games.rules import Cell, Position
from games.rules.board import stretches
from games.rules.variants.ultimate import small_boards

PLAYERS = ("easy", "medium", "medium", "hard")
# Longer games make crowded puzzles, and long lines in the bank.
MOST_MOVES = {"classic": 40, "ultimate": 60, "vanishing": 16, "misere": 9}
# A win in N is looked for in the winner's last N turns, and this many more.
SPARE_TURNS = 3
MEDIUM_TRIES = 20


def play_game(empty: Position, rng: random.Random) -> Position:
    levels = rng.choice(PLAYERS), rng.choice(PLAYERS)
    position = empty
    while not position.is_over and len(position.moves) < MOST_MOVES[position.variant]:
        level = levels[len(position.moves) % 2]
        position = position.play(*seeded_move(position, level, rng))
    return position


def puzzle_in(
    game: Position, lengths: Collection[int], known: Collection[object], rng: random.Random
) -> Puzzle | None:
    """Return a puzzle from a game, the longest first, whose N is in `lengths` and whose essence is not `known`.

    A game gives only one, since two would give each other away.
    """
    for start, win_in in sorted(_forced_wins(game, max(lengths)), key=lambda found: -found[1]):
        if win_in in lengths and essence(start) not in known:
            with suppress(OutOfTime, TooManyWays):
                if puzzle := make_puzzle(start, win_in, rng):
                    return puzzle
    return None


def make_puzzle(start: Position, win_in: int, rng: random.Random) -> Puzzle | None:
    """Make a puzzle of a shortest win, unless it has a second first move, or one that needs no thought."""
    prover = PROVERS[start.variant]()
    answers = prover.winning_moves(start, win_in)
    answer = next(answers)
    if _is_forced(start, answer, prover) or any(answers):
        return None
    tree = Tree(prover, rng)
    tree.grow(start, win_in)
    puzzle = Puzzle(start, win_in, tree.replies, tree.escapes, medium=0)
    solved = sum(_is_solved_by_medium(puzzle, rng) for _ in range(MEDIUM_TRIES))
    return replace(puzzle, medium=100 * solved // MEDIUM_TRIES)


def _forced_wins(game: Position, longest: int) -> Iterator[tuple[Position, int]]:
    """Yield the winner's last positions, latest first, each with its shortest win, until one has none."""
    if not game.winner:
        return
    first = game.first if game.winner is SOLVER else game.first.other
    turns = [index for index, (_, mark) in enumerate(game.history) if mark is game.winner]
    for index in reversed(turns[-longest - SPARE_TURNS :]):
        start = Position.restore(game.size, game.win_length, first, game.moves[:index], game.variant)
        prover = PROVERS[game.variant]()
        try:
            win_in = next(moves for moves in range(1, longest + 1) if prover.can_win(start, moves))
        except (StopIteration, OutOfTime):
            return
        yield start, win_in


def _is_forced(start: Position, answer: Cell, prover: Prover) -> bool:
    """Return whether a move blocks a win, or is the only one that does not lose at once."""
    others = [start.play(*cell) for cell in start.legal_moves if cell != answer]
    playing_on = [position for position in others if not position.is_over]
    if all(prover.can_win(position, 1) for position in playing_on):
        return True
    return start.variant == "ultimate" and _would_lose_ultimate(start, answer)


def _would_lose_ultimate(start: Position, cell: Cell) -> bool:
    """Return whether the opponent's mark in a cell would win the game, even if they cannot be sent there."""
    boards = small_boards(start.board.place(*cell, SOLVER.other))
    return any(all(boards[place].winner is SOLVER.other for place in line) for line in stretches(3, 3))


def _is_solved_by_medium(puzzle: Puzzle, rng: random.Random) -> bool:
    line = Line(puzzle, puzzle.start)
    while line.right_moves:
        line = line.after(seeded_move(line.position, "medium", rng))
    return line.is_right
