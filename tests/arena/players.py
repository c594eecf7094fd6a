"""Students' files, as they might be handed in."""

import sys
from textwrap import indent

from harness.site import ROOT

FIRST_FREE = """\
for r in range(3):
    for c in range(3):
        if board.getval(r, c) == 0:
            board.setval(r, c, self.number)
            return True
return False"""

# The first line of makemove's body.
LINE = 16
TEMPLATE = """\
import os, sys, random

class {name}:
    def __init__(self, number):
        self.number = number
    def has_won(self, board):
        return self.has_line(board, self.number)
    def has_lost(self, board):
        return self.has_line(board, 3 - self.number)
    def has_line(self, board, number):
        lines = [[(r, c) for c in range(3)] for r in range(3)] + [[(r, c) for r in range(3)] for c in range(3)]
        lines += [[(i, i) for i in range(3)], [(i, 2 - i) for i in range(3)]]
        return any(all(board.getval(*cell) == number for cell in line) for line in lines)

    def makemove(self, board):
{body}
"""


def source(first="", body=FIRST_FREE, name="Player"):
    return TEMPLATE.format(name=name, body=indent(f"{first}\n{body}".strip(), " " * 8))


def hand_in(folder, name, text=None):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else (text or source()).encode())
    return path


def hand_in_an_engine(folder):
    script = f'#!/bin/sh\nexec "{sys.executable}" "{ROOT / "manage.py"}" brain --level hard'
    (path := hand_in(folder, "pbrain-ours", script)).chmod(0o755)
    return path
