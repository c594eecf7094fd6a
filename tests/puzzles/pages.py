"""Puzzles to test with, and their pages as a browser without JavaScript uses them."""

import html
import re
from functools import cache

from games.puzzles.problem import Line
from games.puzzles.puzzle import BANK_FILE, Puzzle
from tests.web.pages import text_of

DAILY = "/puzzles/daily/"


@cache
def all_puzzles():
    return [Puzzle.from_line(line) for line in BANK_FILE.read_bytes().splitlines()]


def a_puzzle(variant="classic", size=5, win_in=3, where=lambda puzzle: True):
    fitting = (each for each in all_puzzles() if (each.start.variant, each.start.size) == (variant, size))
    return next(each for each in fitting if each.win_in == win_in and where(each))


def path_of(puzzle):
    return f"/puzzles/{puzzle.id}/"


def solution(problem):
    """X's moves in one line that solves it."""
    line, moves = Line(problem, problem.start), []
    while line.right_moves:
        moves.append(line.right_moves[0])
        line = line.after(moves[-1])
    return moves


def wrong_moves(problem, path=""):
    line = Line.along(problem, path)
    return [cell for cell in line.position.legal_moves if cell not in line.right_moves]


def send(client, page, what, **options):
    """Press a cell, or the button of an action, on a page that is already open."""
    address = html.unescape(re.search(r'<form id="play" method="post" action="(.*?)"', page.text)[1])
    pressed = {"action": what} if isinstance(what, str) else {"cell": "{},{}".format(*what)}
    return client.post(address, {"turn": re.search(r'name="turn" value="(\d+)"', page.text)[1]} | pressed, **options)


def press(client, path, *presses):
    page = client.get(path)
    for what in presses:
        page = send(client, page, what, follow=True)
    return page


def status(page):
    return text_of(page, "status")


def cells_marked(page, name):
    found = re.findall(r'value="(\d+),(\d+)" class="(.*?)"', page.text)
    return {(int(row), int(column)) for row, column, classes in found if name in classes.split()}
