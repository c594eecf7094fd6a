"""A snapshot as one viewer sees it. Pages and sockets both show this, and it never reads the database."""

from games.web.presenting.view import View, present

__all__ = ["View", "present"]
