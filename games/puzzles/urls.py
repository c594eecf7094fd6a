from django.urls import path

from games.puzzles.views import daily, handover, learn, practice

urlpatterns = [
    path("puzzles/", practice.next_puzzle, name="practice"),
    path("puzzles/daily/", daily.daily_puzzle, name="daily_puzzle"),
    path("puzzles/zone/", daily.choose_zone, name="choose_zone"),
    path("puzzles/someone-else/", handover.hand_over, name="hand_over"),
    path("puzzles/<slug:puzzle_id>/", practice.one_puzzle, name="puzzle"),
    path("learn/", learn.all_lessons, name="learn"),
    path("learn/<slug:slug>/", learn.lesson, name="lesson"),
    path("learn/<slug:slug>/<int:number>/", learn.exercise, name="exercise"),
]
