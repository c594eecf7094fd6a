"""Django admin. Its pages of games and players only show; every change is an action that goes through a service."""

from games.admin import games, people, scores, site  # noqa: F401  Importing registers them.
