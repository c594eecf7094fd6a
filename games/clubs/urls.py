from django.urls import path, re_path

from games.clubs.views import club, hosting, making, seasons

SHEET = r"(?P<table>ladder|season)\.(?P<kind>csv|xlsx)"

urlpatterns = [
    path("clubs/new/", making.new_club, name="new_club"),
    path("clubs/<int:club_id>/", club.by_id, name="club_by_id"),
    path("cohost/<str:token>/", making.join_hosts, name="join_hosts"),
    path("c/<str:code>/", club.club_page, name="club"),
    path("c/<str:code>/room/", club.room, name="club_room"),
    path("c/<str:code>/you/", club.own_part, name="club_own_part"),
    path("c/<str:code>/tables/<int:number>/", seasons.tables_part, name="club_tables"),
    path("c/<str:code>/seasons/<int:number>/", seasons.season_page, name="club_season"),
    re_path(rf"^c/(?P<code>[^/]+)/(?:seasons/(?P<number>[0-9]{{1,9}})/)?{SHEET}$", seasons.sheet, name="club_sheet"),
    path("c/<str:code>/screen/", seasons.screen, name="club_screen"),
    path("c/<str:code>/screen/part/", seasons.screen_part, name="club_screen_part"),
    path("c/<str:code>/start/", hosting.start_tournament, name="start_in_club"),
    path("c/<str:code>/terms/", hosting.choose_terms, name="club_terms"),
    path("c/<str:code>/host/", hosting.manage, name="manage_club"),
    path("c/<str:code>/host/add/", making.add_members, name="add_members"),
    path("c/<str:code>/delete/", making.delete, name="delete_club"),
]
