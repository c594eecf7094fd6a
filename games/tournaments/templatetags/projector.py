"""The classes that make names small enough for their places on a projector. static/css/screen.css has their sizes."""

from collections.abc import Iterable

from django import template

register = template.Library()

# Each class, with the number of letters from which it is needed.
NAME_SIZES = {"longest": 23, "longer": 17, "long": 11}
CROWD_SIZES = {"vast": 3000, "huge": 1300, "larger-crowd": 620, "large-crowd": 260}
LETTERS_AROUND_A_NAME = 4


@register.filter
def name_size(name: str) -> str:
    return _size_for(len(name), NAME_SIZES)


@register.filter
def crowd_size(people: Iterable[object]) -> str:
    return _size_for(sum(len(str(person)) + LETTERS_AROUND_A_NAME for person in people), CROWD_SIZES)


def _size_for(letters: int, sizes: dict[str, int]) -> str:
    return next((size for size, least in sizes.items() if letters >= least), "")
