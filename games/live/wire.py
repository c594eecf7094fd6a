"""How messages to and from a page are written. The standard library's JSON would be a twentieth of a move's cost."""

from typing import Any

import orjson


def encode(message: dict[str, Any]) -> str:
    return orjson.dumps(message).decode()


def decode(text: str) -> dict[str, Any] | None:
    """Return the object that a page sent, or None if it sent anything else."""
    try:
        message = orjson.loads(text)
    except orjson.JSONDecodeError:
        return None
    return message if isinstance(message, dict) else None
