"""A projector turns its own pages. The time says which one is on show, so no script or screen has to remember."""

from collections.abc import Sequence
from datetime import datetime
from math import ceil
from typing import TypeVar

from django.core.paginator import Page, Paginator
from django.utils import timezone

SECONDS_A_PAGE = 8

T = TypeVar("T")


def turns_since(moment: datetime) -> int:
    """Return how often the pages have turned, given when the first was put up."""
    return max(0, int((timezone.now() - moment).total_seconds() // SECONDS_A_PAGE))


def page_on_show(items: Sequence[T], most: int, turn: int) -> "Page[T]":
    """Return one page of these, in its turn. The pages are of nearly equal length."""
    pages = Paginator(items, most).num_pages
    even = Paginator(items, max(1, ceil(len(items) / pages)))
    return even.page(turn % even.num_pages + 1)
