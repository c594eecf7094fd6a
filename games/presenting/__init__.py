"""A snapshot as one viewer sees it. Pages and sockets both show this, and it never reads the database."""

from games.presenting.match import RenderedMatch, render_match

__all__ = ["RenderedMatch", "render_match"]
