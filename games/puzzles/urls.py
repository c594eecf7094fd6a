from django.urls import path

from games.puzzles.views import daily, learn, practice

urlpatterns = [
    path("puzzles/", practice.next_puzzle, name="practice"),
    path("puzzles/daily/", daily.DailyView.as_view(), name="daily_puzzle"),
    path("puzzles/zone/", daily.choose_zone, name="choose_zone"),
    path("puzzles/<slug:puzzle_id>/", practice.PracticeView.as_view(), name="puzzle"),
    path("learn/", learn.all_lessons, name="learn"),
    path("learn/<slug:slug>/", learn.lesson, name="lesson"),
    path("learn/<slug:slug>/<int:number>/", learn.ExerciseView.as_view(), name="exercise"),
]
