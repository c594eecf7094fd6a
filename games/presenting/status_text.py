from typing import NamedTuple


class StatusText(NamedTuple):
    """The lines that say where a game stands, as HTML."""

    headline: str
    detail: str = ""
    verdict: str = ""
    """A line of their own for a winner or a loser."""
    offer: str = ""
