from django.contrib import admin
from django.urls import include, path

urlpatterns = [
    path("admin/", admin.site.urls),
    path("api/", include("games.api.urls")),
    path("", include("games.tournaments.urls")),
    path("", include("games.clubs.urls")),
    path("", include("games.alerts.urls")),
    path("", include("games.puzzles.urls")),
    path("", include("games.web.urls")),
]
