"""One puzzle, "X to play and win in N", with the stored answer to every move."""

import base64
import hashlib
import json
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from games.puzzles.problem import Verdict
from games.rules import Cell, Mark, Position
from games.rules.notation import decode_moves, encode_moves

BANK_FILE = Path(__file__).with_name("bank.jsonl")
ID_LENGTH = 8
GRADES = range(1, 7)
# Each of these that `medium` falls short of, in percent of its tries, makes a puzzle one grade harder.
MEDIUM_MARKS = (50, 10)


@dataclass(frozen=True)
class Puzzle:
    """A Problem whose every verdict is a look-up."""

    start: Position
    win_in: int
    replies: dict[str, str]
    """The longest defence after each path that is right. It is empty after the winning move."""
    escapes: dict[str, str]
    """For each path that X moves from, the replies to its wrong moves, from `pack_escapes`."""
    medium: int
    """How often `medium` solves it, in percent."""

    @classmethod
    def from_line(cls, line: bytes | str) -> "Puzzle":
        data = json.loads(line)
        moves = [(row, column) for row, column in data["moves"]]
        start = Position.restore(data["size"], data["win_length"], Mark(data["first"]), moves, data["variant"])
        return cls(start, data["win_in"], data["replies"], data["escapes"], data["medium"])

    def to_line(self) -> str:
        data = {
            "id": self.id,
            "variant": self.start.variant,
            "size": self.start.size,
            "win_length": self.start.win_length,
            "first": self.start.first,
            "moves": self.start.moves,
            "win_in": self.win_in,
            "answer": self.right_moves("")[0],
            "medium": self.medium,
            "grade": self.grade,
            "replies": self.replies,
            "escapes": self.escapes,
        }
        return json.dumps(data, separators=(",", ":"))

    @cached_property
    def id(self) -> str:
        """A digest of the position, so that it can never come to mean another."""
        start = self.start
        text = f"{start.variant} {start.size} {start.win_length} {start.first} {encode_moves(start.moves)}"
        return base64.b32encode(hashlib.sha256(text.encode()).digest()).decode().lower()[:ID_LENGTH]

    @property
    def grade(self) -> int:
        return self.win_in - 1 + sum(self.medium < mark for mark in MEDIUM_MARKS)

    def right_moves(self, path: str) -> list[Cell]:
        return [_cell(longer[-2:]) for longer in self.replies if longer[:-2] == path]

    def judge(self, path: str, cell: Cell) -> Verdict:
        move = encode_moves([cell])
        if path + move in self.replies:
            reply = self.replies[path + move]
            return Verdict(True, _cell(reply) if reply else None)
        return Verdict(False, _escape_in(self.escapes[path], move))


def pack_escapes(escapes: dict[Cell, Cell]) -> str:
    """Write the replies to a position's wrong moves: the usual one, and then each other move with its own."""
    usual = [reply for reply, _count in Counter(escapes.values()).most_common(1)]
    exceptions = [encode_moves([move, reply]) for move, reply in escapes.items() if reply not in usual]
    return " ".join([encode_moves(usual), *exceptions])


def _escape_in(packed: str, move: str) -> Cell:
    usual, *exceptions = packed.split(" ")
    return _cell(next((pair[2:] for pair in exceptions if pair[:2] == move), usual))


def _cell(letters: str) -> Cell:
    return next(decode_moves(letters))
