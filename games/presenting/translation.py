"""Keeping what has been rendered, without one reader getting another's language."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache, wraps
from typing import ParamSpec, TypeVar, cast

from django.utils import translation

P = ParamSpec("P")
T = TypeVar("T")

# A move makes dozens of lookups, and Django's own get_language would cost more than the rest of each.
_spoken = ContextVar("spoken", default="")


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """Render in this language, outside a request. Do not await within it."""
    token = _spoken.set(language)
    try:
        with translation.override(language):
            yield
    finally:
        _spoken.reset(token)


def speak(language: str) -> None:
    """Switch the current asyncio task to a language, and leave it so. It is `speaking` at a fraction of the cost."""
    if _spoken.get() != language:
        _spoken.set(language)
        translation.activate(language)


def cached_per_language(maxsize: int) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Cache like `lru_cache`, but apart for each language. The function must take positional arguments only."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @lru_cache(maxsize)
        def in_language(language: str, *arguments: Hashable) -> T:
            return function(*arguments)  # type: ignore[arg-type, call-arg]

        @wraps(function)
        def cached(*arguments: Hashable) -> T:
            return in_language(_spoken.get() or translation.get_language(), *arguments)

        return cast(Callable[P, T], cached)

    return decorate


gettext = cached_per_language(4096)(translation.gettext)
