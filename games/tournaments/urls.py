from django.urls import path

from games.tournaments.views import handover, hosting, making, playing

urlpatterns = [
    path("tournaments/new/", making.new_tournament, name="new_tournament"),
    path("tournaments/absences/", playing.absences, name="absences"),
    path("t/<str:code>/", playing.tournament_page, name="tournament"),
    path("t/<str:code>/you/", playing.own_part, name="tournament_own_part"),
    path("t/<str:code>/awaited/", playing.awaited_round, name="awaited_round"),
    path("t/<str:code>/table/", playing.table, name="tournament_table"),
    path("t/<str:code>/screen/", playing.screen, name="tournament_screen"),
    path("t/<str:code>/results.csv", playing.results, {"kind": "csv"}, name="tournament_results"),
    path("t/<str:code>/results.xlsx", playing.results, {"kind": "xlsx"}, name="tournament_workbook"),
    path("t/<str:code>/host/", hosting.manage, name="manage_tournament"),
    path("t/<str:code>/host/remove/", hosting.remove_several, name="remove_several"),
    path("t/<str:code>/again/", making.run_again, name="run_again"),
    path("t/<str:code>/delete/", making.delete, name="delete_tournament"),
    path("place/<str:token>/", handover.take_over, name="take_over"),
]
