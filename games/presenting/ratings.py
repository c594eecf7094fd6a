"""The parts of pages that show ratings. They are public, and so the same for everyone."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.core.paginator import Page
from django.http import QueryDict
from django.template.loader import render_to_string

from games.queries.match_ratings import SeatRating
from games.queries.ratings import Place, Standing
from games.rules import Mark

# A line that has hardly moved should look flat.
LEAST_SPAN = 100


class Line(NamedTuple):
    """How a rating has moved, drawn in a box of 100 by 100."""

    corners: str
    first: int
    last: int
    lowest: int
    highest: int


def render_standings(page: "Page[Standing]", query: Mapping[str, str], following: str) -> str:
    return render_to_string("scores/table.html", {"page": page, "query": _as_query(query), "following": following})


def render_own_place(place: Place | None, query: Mapping[str, str], following: str) -> str:
    context = {"place": place, "query": _as_query(query), "following": following}
    return render_to_string("scores/own_place.html", context)


def render_match_ratings(ratings: Sequence[SeatRating], following: str) -> str:
    seats = list(zip(Mark, ratings, strict=False))
    has_change = any(seat.change is not None for seat in ratings)
    return render_to_string("match/ratings.html", {"seats": seats, "has_change": has_change, "following": following})


def line_through(points: Sequence[int]) -> Line:
    """Draw two or more values of a rating, evenly spaced."""
    lowest = min(points)
    highest = max(points)
    middle = (lowest + highest) / 2
    span = max(highest - lowest, LEAST_SPAN)
    corners = [
        f"{100 * index / (len(points) - 1):.1f},{50 - 100 * (value - middle) / span:.1f}"
        for index, value in enumerate(points)
    ]
    return Line(" ".join(corners), points[0], points[-1], lowest, highest)


def _as_query(parameters: Mapping[str, str]) -> QueryDict:
    query = QueryDict(mutable=True)
    query.update(parameters)
    return query
