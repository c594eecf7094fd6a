"""The computer as a Gomocup engine: commands on standard input, answers on standard output.

The protocol writes a cell as "column,row". Our marks are X here, whoever began.
"""

import sys
from argparse import ArgumentParser
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from games.arena.gomocup import WIN_LENGTH
from games.engine import LEVELS, choose_cell
from games.rules import Board, Cell, IllegalMove, Mark

# Beyond the site's own boards, because tournaments are played on 20×20.
LARGEST = 22
# The share of a match's remaining time that one move may take.
SHARE_OF_TIME_LEFT = 1 / 15
SECONDS_TO_ANSWER = 0.02
FIELDS = {"1": Mark.X, "2": Mark.O}


class Brain:
    def __init__(self, level: str) -> None:
        self.level = level
        self.board: Board | None = None
        self.info = {"timeout_turn": 1000, "time_left": 2**31 - 1, "rule": 0}

    def answers(self, lines: Iterable[str]) -> Iterator[str]:
        commands = takewhile(lambda line: line.upper() != "END", filter(None, map(str.strip, lines)))
        for line in commands:
            command, _, argument = line.partition(" ")
            try:
                if answer := self._answer(command.upper(), argument.strip(), commands):
                    yield answer
            except ValueError as error:
                yield f"ERROR {error}"

    def _answer(self, command: str, argument: str, commands: Iterator[str]) -> str:
        match command:
            case "INFO":
                key, _, value = argument.lower().partition(" ")
                if key in self.info and value.strip().removeprefix("-").isdecimal():
                    self.info[key] = int(value)
                return ""
            case "ABOUT":
                return 'name="tictactoe"'
            case "START" | "RECTSTART":
                self.board = _empty(argument)
            case "RESTART":
                self.board = _empty(str(self._started().size))
            case "TAKEBACK":
                self.board = self._started().filled([(self._cell(argument), None)])
            case "BEGIN":
                return self._move(self._started())
            case "TURN":
                return self._move(self._started().place(*self._cell(argument), Mark.O))
            case "BOARD":
                return self._move(self._set_up(list(takewhile(lambda line: line.upper() != "DONE", commands))))
            case _:
                return f"UNKNOWN There is no command {command[:40]!a}."
        return "OK"

    def _set_up(self, lines: list[str]) -> Board:
        board = _empty(str(self._started().size))
        for line in lines:
            cell, _, field = line.rpartition(",")
            if field.strip() not in FIELDS:
                raise ValueError(f"A line of BOARD must end in 1 or 2, and {line[:40]!a} does not.")
            board = board.place(*self._cell(cell), FIELDS[field.strip()])
        return board

    def _move(self, board: Board) -> str:
        if self.info["rule"]:
            raise ValueError("Only the freestyle rule is supported, in which five or more in a row win.")
        allowed = min(self.info["timeout_turn"], self.info["time_left"] * SHARE_OF_TIME_LEFT) / 1000
        row, column = choose_cell(board, Mark.X, self.level, seconds=max(0, allowed - SECONDS_TO_ANSWER))
        self.board = board.place(row, column, Mark.X)
        return f"{column},{row}"

    def _started(self) -> Board:
        if self.board is None:
            raise ValueError("Send START first.")
        return self.board

    def _cell(self, text: str) -> Cell:
        column, _, row = (part.strip() for part in text.partition(","))
        if not (column.isdecimal() and row.isdecimal() and self._started().contains(int(row), int(column))):
            raise IllegalMove(f"{text[:40]!a} is not a cell of this board.")
        return int(row), int(column)


def _empty(sides: str) -> Board:
    size, *other = {side.strip() for side in sides.split(",")}
    if other or not size.isdecimal() or not WIN_LENGTH <= int(size) <= LARGEST:
        raise ValueError(f"The board must be square, and its size from {WIN_LENGTH} to {LARGEST}.")
    return Board(((None,) * int(size),) * int(size), WIN_LENGTH)


def main(arguments: Sequence[str]) -> None:
    parser = ArgumentParser("tictactoe brain", description="Play five in a row for a Gomocup manager.")
    parser.add_argument("--level", type=str.lower, choices=LEVELS, default="best", help="(default: best)")
    brain = Brain(parser.parse_args(arguments).level)
    for answer in brain.answers(line.decode(errors="replace") for line in sys.stdin.buffer):
        print(answer, flush=True)
