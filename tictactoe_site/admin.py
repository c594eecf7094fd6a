"""Admin's own site. It is apart from games.admin, which registers its pages here as it is imported."""

from typing import Any

from django.contrib import admin
from django.contrib.admin import apps
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

# Features come between the core and these.
APP_ORDER = {"games": -1, "auth": 1, "axes": 2}
FIRST_PAGES = ["PlayerScore", "Game", "Match"]


class Site(admin.AdminSite):
    index_title = _("Scores, games and people")
    index_template = "admin/games/front.html"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        groups = super().get_app_list(request, app_label)
        groups.sort(key=lambda app: APP_ORDER.get(app["app_label"], 0))
        for app in groups:
            if app["app_label"] == "axes":
                app["name"] = _("Sign-in logs")
            app["models"].sort(key=lambda page: [*FIRST_PAGES, page["object_name"]].index(page["object_name"]))
        return groups


class Config(apps.AdminConfig):
    default_site = "tictactoe_site.admin.Site"
