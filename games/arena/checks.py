"""Whether one player keeps to its interface, and on 3×3 whether it can be beaten."""

import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from enum import StrEnum, auto

from games.arena.contestant import Contestant, Forfeit, Problem
from games.arena.gomocup import PLAYS_FOR_FIVE, WIN_LENGTH
from games.arena.script import Script
from games.rules import Board, Cell, Mark, Position
from games.rules.board import stretches

MOST_LINES_TRIED = 40
MOVES_TRIED = 5
GAMES_TRIED = 15
SECONDS_FOR_EVERY_LINE = 120


class Check(StrEnum):
    """Each is a column of the marks sheet."""

    LOADS = auto()
    MAKEMOVE = auto()
    FULL_BOARD = auto()
    HAS_WON = auto()
    HAS_LOST = auto()
    BOARD_CLASS = auto()
    NO_FORFEIT = auto()


@dataclass
class Checkup:
    findings: dict[Check, Problem | None] = field(default_factory=dict)
    """For each check that was made, what it found wrong, if anything."""
    has_moved: bool = False
    """Whether it made its first move of a game, on either side."""
    is_too_slow: bool = False
    """To try every line against."""
    defeat: Position | None = None

    @property
    def problems(self) -> list[Problem]:
        return [problem for problem in self.findings.values() if problem]

    @property
    def unplayable(self) -> Problem | None:
        """Return why it cannot even begin a game."""
        return self.findings.get(Check.LOADS)


def check(contestant: Contestant, empty: Position, seed: str) -> Checkup:
    try:
        contestant.begin(empty.board, Mark.X, seed)
    except Forfeit as forfeit:
        return Checkup({Check.LOADS: forfeit.problem})
    checkup = Checkup({Check.LOADS: None})
    mistake = _try_opening(contestant, empty, Mark.X, seed)
    checkup.has_moved = not mistake or not _try_opening(contestant, empty, Mark.O, seed)
    if not isinstance(contestant, Script):
        checkup.findings[Check.MAKEMOVE] = mistake if empty.win_length == WIN_LENGTH else Problem(PLAYS_FOR_FIVE)
        return checkup

    steps = {
        Check.MAKEMOVE: _check_moves,
        Check.FULL_BOARD: _check_full_board,
        Check.HAS_WON: _check_has_won,
        Check.HAS_LOST: _check_has_lost,
    }
    for name, step in steps.items():
        with _noting(checkup, name):
            step(contestant, empty, seed)
            checkup.findings[name] = None
    checkup.findings[Check.MAKEMOVE] = checkup.findings[Check.MAKEMOVE] or mistake
    with _noting(checkup, Check.BOARD_CLASS):
        if contestant.check_board_class():
            checkup.findings[Check.BOARD_CLASS] = None
    if empty.size == 3:
        with _noting(checkup, Check.NO_FORFEIT):
            _play_every_line(contestant, seed, checkup)
    return checkup


@contextmanager
def _noting(checkup: Checkup, name: Check) -> Iterator[None]:
    try:
        yield
    except Forfeit as forfeit:
        checkup.findings[name] = forfeit.problem


def _try_opening(contestant: Contestant, empty: Position, mark: Mark, seed: str) -> Problem | None:
    """Ask for its first move on that side, and return what went wrong, if anything."""
    position = empty if mark is Mark.X else empty.play(empty.size - 1, empty.size - 1)
    try:
        contestant.begin(empty.board, mark, seed)
        contestant.move(position.board)
    except Forfeit as forfeit:
        return forfeit.problem
    return None


def _check_moves(player: Script, empty: Position, seed: str) -> None:
    """Play the start of a game on each side. The round robin tries the rest."""
    rng = random.Random(seed)
    for mark in Mark:
        player.begin(empty.board, mark, seed)
        position = empty
        while not position.is_over and len(position.moves) < 2 * MOVES_TRIED:
            if position.turn is mark:
                position = position.play(*_checked_move(player, position))
            else:
                position = position.play(*rng.choice(position.legal_moves))
    player.begin(empty.board, Mark.X, seed)
    nearly_full = _full_board(empty.board).filled([((0, 0), None)])
    _expect(player, "makemove", nearly_full, Mark.X, wanted=True, because="it took a cell")


def _check_full_board(player: Script, empty: Position, seed: str) -> None:
    player.begin(empty.board, Mark.X, seed)
    _expect(player, "makemove", _full_board(empty.board), Mark.X, wanted=False, because="no cell is free")


def _check_has_won(player: Script, empty: Position, seed: str) -> None:
    _check_lines(player, "has_won", empty.board, seed, whose=lambda own: own)


def _check_has_lost(player: Script, empty: Position, seed: str) -> None:
    _check_lines(player, "has_lost", empty.board, seed, whose=lambda own: own.other)


def _play_every_line(player: Script, seed: str, checkup: Checkup) -> None:
    """Look for a game that it loses."""
    by = time.monotonic() + SECONDS_FOR_EVERY_LINE
    try:
        checkup.defeat = _find_defeat(player, Mark.X, seed, by) or _find_defeat(player, Mark.O, seed, by)
        checkup.findings[Check.NO_FORFEIT] = None
    except TimeoutError:
        checkup.is_too_slow = True


def _find_defeat(player: Script, mark: Mark, seed: str, by: float) -> Position | None:
    def carrying_on(position: Position) -> Cell:
        return player.move(position.board)

    def afresh(position: Position) -> Cell:
        player.begin(position.board, mark, seed)
        return [
            player.move(position.rewound(step).board) for step in range(mark is Mark.O, len(position.moves) + 1, 2)
        ][-1]

    # Jumping from line to line is far quicker, but says nothing sure of a player that remembers its earlier moves.
    player.begin(Board.empty(), mark, seed)
    at_first = player.memory()
    with suppress(Forfeit):
        if _beat(Position(), mark, carrying_on, by) is None and player.memory() <= at_first:
            return None
    return _beat(Position(), mark, afresh, by)


def _beat(position: Position, mark: Mark, ask: Callable[[Position], Cell], by: float) -> Position | None:
    if position.is_over:
        return position if position.winner is mark.other else None
    if time.monotonic() > by:
        raise TimeoutError
    moves = [ask(position)] if position.turn is mark else position.legal_moves
    return next(filter(None, (_beat(position.play(*cell), mark, ask, by) for cell in moves)), None)


def _check_lines(player: Script, method: str, empty: Board, seed: str, *, whose: Callable[[Mark], Mark]) -> None:
    boards = list(_boards_with_lines(empty))
    for mark in Mark:
        player.begin(empty, mark, seed)
        for board in boards:
            has_line = board.has_line(whose(mark))
            because = f"{whose(mark)} has {'a' if has_line else 'no'} line"
            _expect(player, method, board, mark, wanted=has_line, because=because)


def _boards_with_lines(empty: Board) -> Iterator[Board]:
    """Yield each line for each side, and the same line broken; and then how some random games end."""
    rng, lines = random.Random(0), stretches(empty.size, empty.win_length)
    yield from (empty, _full_board(empty))
    for line in rng.sample(lines, min(len(lines), MOST_LINES_TRIED)):
        for mark in Mark:
            others = rng.sample([cell for cell in empty.cells(None) if cell not in line], len(line) - 1)
            board = empty.filled([*((cell, mark) for cell in line), *((cell, mark.other) for cell in others)])
            yield board
            yield board.filled([(rng.choice(line), None)])
    for _ in range(GAMES_TRIED):
        position = Position(empty.size, empty.win_length)
        while not position.is_over:
            position = position.play(*rng.choice(position.legal_moves))
        yield from (position.board, position.rewound(len(position.moves) - 1).board)


def _full_board(empty: Board) -> Board:
    """Return one with no line: pairs of marks, shifted from row to row, never make three."""
    return empty.filled(((row, column), list(Mark)[(row + column // 2) % 2]) for row, column in empty.cells(None))


def _checked_move(player: Script, position: Position) -> Cell:
    cell = _expect(player, "makemove", position.board, position.turn, wanted=True, because="it took a cell")
    assert cell
    return cell


def _expect(player: Script, method: str, board: Board, mark: Mark, *, wanted: bool, because: str) -> Cell | None:
    answer = player.call(method, board)
    if answer.returned != str(wanted):
        what = f"{method} returned {answer.returned}, and should return {wanted}, because {because}."
        raise Forfeit(Problem(what, answer.where, answer.code, board, mark))
    return answer.cell
