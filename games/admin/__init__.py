"""Django admin. Its pages only show; every change is an action that goes through a service."""

from django.contrib import admin
from django.utils.translation import gettext_lazy as _

from games.admin import games, people, scores  # noqa: F401  Importing registers them.

admin.site.site_header = admin.site.site_title = _("Tic-tac-toe admin")
admin.site.index_title = _("Scores, games and people")
