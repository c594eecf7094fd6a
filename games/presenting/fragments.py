"""The templates that make up a match page, each rendered once for each set of values.

Rendering is most of what a move would cost otherwise. So a value that differs from match to match, such as a code or a
name, is rendered as a stand-in, and filled in afterwards.
"""

import re
from collections.abc import Sequence
from typing import Any

from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.models import BoardKind
from games.presenting.buttons import Button
from games.presenting.looks import Shape
from games.presenting.translation import cached_per_language
from games.queries.snapshot import MatchState, Seat
from games.rules import Cell, Mark, Score
from games.rules.board import Line
from games.services.reactions import NAMES as REACTIONS

cached = cached_per_language(8192)
# Each new player adds to these, so they are always full.
cached_with_names = cached_per_language(1024)
# Not the no-break space, which French needs.
SPACES = re.compile(r"\s+", re.ASCII)
# The stand-ins in links, where braces would be quoted.
CODE = "this-match"
REMATCH_CODE = "its-rematch"
LONGEST_SHORT_NAME = 10


@cached
def cell(cell: Cell, mark: Mark | None, emphasis: str) -> SafeString:
    return _render("cell", row=cell[0], column=cell[1], mark=mark, emphasis=emphasis)


def rows(cells: Sequence[Sequence[SafeString]], leads: str) -> SafeString:
    """Join a whole board's rows. `leads` has a letter for each cell, or nothing."""
    # Without a template, whose loop over a large board would cost as much as the rest of a page.
    attributes = (f' data-lead="{letter}"' for letter in leads)
    joined = ["".join([f"<td{next(attributes, '')}>{cell}</td>" for cell in row]) for row in cells]
    return SafeString("".join([f"<tr>{row}</tr>" for row in joined]))


@cached_with_names
def seat(mark: Mark, seat: Seat | None, has_tag: bool, is_viewer: bool, is_connected: bool | None) -> SafeString:
    anyone = seat and Seat(0, "", seat.kind, seat.level, suspended=False)
    is_long = seat is not None and len(seat.name) > LONGEST_SHORT_NAME
    return format_html(_seat_pattern(mark, anyone, is_long, has_tag, is_viewer, is_connected), name=str(seat))


@cached
def _seat_pattern(
    mark: Mark, seat: Seat | None, is_long: bool, has_tag: bool, is_viewer: bool, is_connected: bool | None
) -> str:
    about = {"has_tag": has_tag, "is_viewer": is_viewer, "is_connected": is_connected}
    return _render("seat", mark=mark, seat=seat, name="{name}", is_long=is_long, **about)


def score(score: Score, number: int, planned: int | None, is_practice: bool) -> SafeString:
    pattern = _score_pattern(score.ties, planned, is_practice)
    return SafeString(pattern.format(x=score.x, o=score.o, number=number))


@cached
def _score_pattern(ties: int, planned: int | None, is_practice: bool) -> str:
    score = {"x": "{x}", "o": "{o}", "ties": ties}
    return _render("score", score=score, number="{number}", planned=planned, is_practice=is_practice)


@cached_with_names
def status(headline: str, detail: str, verdict: str, offer: str) -> SafeString:
    """Render the status line, from texts that are already HTML."""
    return SafeString(_status_pattern(verdict, bool(offer)).format(headline=headline, detail=detail, offer=offer))


@cached
def _status_pattern(verdict: str, has_offer: bool) -> str:
    return _render("status", headline="{headline}", detail="{detail}", verdict=verdict, offer=has_offer and "{offer}")


def overlay(size: int, shapes: Sequence[Shape]) -> SafeString:
    # Without a template, because it is new with nearly every move. Shapes hold nothing that anyone typed.
    paths = "".join([f'<path class="{shape.classes}" d="{shape.path}"/>' for shape in shapes])
    return SafeString(f'<svg id="overlay" class="lines" viewBox="0 0 {size} {size}" aria-hidden="true">{paths}</svg>')


@cached
def summary(text: str) -> SafeString:
    return format_html('<p id="summary" class="unseen">{}</p>', text)


@cached
def proposal(board: BoardKind | None) -> SafeString:
    return _render("proposal", board=board)


@cached
def strike(size: int, lines: tuple[Line, ...], mark: Mark | None) -> SafeString:
    return _render("strike", size=size, lines=lines, mark=mark)


def buttons(row: str, buttons: tuple[Button, ...], match: MatchState, finished_game: int) -> SafeString:
    """Render one of the rows of `Controls`, whose name is also its element's id."""
    html = _buttons(row, buttons, finished_game)
    return SafeString(html.replace(CODE, match.code).replace(REMATCH_CODE, match.rematch_code))


@cached
def _buttons(row: str, buttons: tuple[Button, ...], number: int) -> SafeString:
    return _render("buttons", row=row, buttons=buttons, number=number, code=CODE, rematch_code=REMATCH_CODE)


@cached
def reactions() -> SafeString:
    return _render("reactions", names=REACTIONS)


@cached
def lent(is_lent: bool) -> SafeString:
    return _render("lent", is_lent=is_lent)


def record(x: Seat | None, o: Seat | None, score: Score) -> SafeString:
    pattern = _record_pattern(score.ties, bool(score.games))
    return format_html(pattern, x=str(x), o=str(o), x_wins=score.x, o_wins=score.o)


@cached
def _record_pattern(ties: int, has_games: bool) -> str:
    score = {"x": "{x_wins}", "o": "{o_wins}", "ties": ties, "games": has_games}
    return _render("record", x="{x}", o="{o}", score=score)


def replay_link(code: str, number: int) -> SafeString:
    return SafeString(_replay_link(number).replace(CODE, code))


@cached
def _replay_link(number: int) -> SafeString:
    return _render("replay_link", code=CODE, number=number)


def block_button(code: str) -> SafeString:
    return SafeString(_block_button().replace(CODE, code))


@cached
def _block_button() -> SafeString:
    return _render("block", code=CODE)


def _render(part: str, **context: Any) -> SafeString:
    return mark_safe(SPACES.sub(" ", render_to_string(f"match/parts/{part}.html", context)).strip())
