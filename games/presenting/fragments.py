"""The templates that make up a match page, each rendered once for each set of values.

Rendering is most of what a move would cost otherwise. The site has one language, so that is not in the keys.
"""

from functools import lru_cache
from typing import Any

from django.template.loader import render_to_string
from django.utils.safestring import SafeString, mark_safe

from games.presenting.controls import Controls
from games.queries.snapshot import Seat
from games.rules import Cell, Mark, Score
from games.rules.board import Line

cached = lru_cache(maxsize=4096)


@cached
def cell(cell: Cell, mark: Mark | None, emphasis: str) -> SafeString:
    return _render("cell", row=cell[0], column=cell[1], mark=mark, emphasis=emphasis)


@cached
def seat(mark: Mark, seat: Seat | None, is_viewer: bool, is_connected: bool | None) -> SafeString:
    return _render("seat", mark=mark, seat=seat, is_viewer=is_viewer, is_connected=is_connected)


@cached
def score(score: Score, number: int, planned: int | None) -> SafeString:
    return _render("score", score=score, number=number, planned=planned)


@cached
def status(headline: str, detail: str) -> SafeString:
    """Both texts are HTML."""
    return _render("status", headline=mark_safe(headline), detail=mark_safe(detail))


@cached
def strike(size: int, lines: tuple[Line, ...], mark: Mark | None) -> SafeString:
    return _render("strike", size=size, lines=lines, mark=mark)


@cached
def controls(controls: Controls) -> SafeString:
    return _render("controls", controls=controls)


@cached
def record(x: Seat | None, o: Seat | None, score: Score) -> SafeString:
    return _render("record", x=x, o=o, score=score)


@cached
def replay_link(code: str, number: int) -> SafeString:
    return _render("replay_link", code=code, number=number)


def _render(name: str, **context: Any) -> SafeString:
    return mark_safe(" ".join(render_to_string(f"match/parts/{name}.html", context).split()))
