"""For code that meets a request before Django does."""

from collections.abc import Awaitable, Callable
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest

Application = Callable[[Any, Any, Any], Awaitable[None]]


def as_request(scope: dict[str, Any]) -> HttpRequest:
    """Return a scope as a GET without a body, so that code written for pages can read its headers."""
    return ASGIRequest(scope | {"method": "GET"}, BytesIO())
