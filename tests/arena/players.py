"""Students' files, as they might be handed in."""

import io
import sys
import zipfile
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


def zipped(files):
    """A value is a file's text or bytes, None for a sound player, or a dict for another zip."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, zipped(text) if isinstance(text, dict) else source() if text is None else text)
    return packed.getvalue()


def lay_out(folder, files):
    """As `zipped`, but on the disk. A name that ends in a slash is an empty folder."""
    for name, text in files.items():
        if name.endswith("/"):
            (folder / name).mkdir(parents=True)
        else:
            hand_in(folder, name, zipped(text) if isinstance(text, dict) else text)
    return folder
