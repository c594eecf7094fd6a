"""The list of lessons, and each of their exercises."""

from dataclasses import dataclass
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from games.identity import browser
from games.models import Player, Variant
from games.puzzles import lessons, queries, wording
from games.puzzles.exercises import Exercise
from games.puzzles.lessons import Lesson
from games.puzzles.presenting import Scene
from games.puzzles.views.board import BoardPage


@dataclass
class ExercisePage(BoardPage):
    lesson: Lesson
    number: int

    template = "puzzles/exercise.html"

    @property
    def problem(self) -> Exercise:
        return self.lesson.exercises[self.number - 1]

    @property
    def shows_threats(self) -> bool:
        return self.problem.start.variant == Variant.CLASSIC

    def about_attempt(self, scene: Scene) -> dict[str, Any]:
        return {"status": wording.exercise_status(self.problem, scene), "onward": self._following()}

    def about_page(self, player: Player | None) -> dict[str, Any]:
        step = lessons.STEPS.index(self.lesson) + 1 if self.lesson in lessons.STEPS else None
        return {"lesson": self.lesson, "number": self.number, "step": step, "steps": len(lessons.STEPS)}

    def _following(self) -> str:
        if self.number < len(self.lesson.exercises):
            return reverse("exercise", args=[self.lesson.slug, self.number + 1])
        if self.lesson in lessons.STEPS[:-1]:
            return reverse("lesson", args=[lessons.STEPS[lessons.STEPS.index(self.lesson) + 1].slug])
        return reverse("learn")


@require_safe
def all_lessons(request: HttpRequest) -> HttpResponse:
    player = browser.current_player(request)
    solved = queries.solved_ids(player)
    context = {
        "player": player,
        "steps": lessons.STEPS,
        "variants": lessons.OF_VARIANTS,
        "finished": [lesson for lesson in lessons.BY_SLUG.values() if lesson.is_finished(solved)],
        "upcoming": next((lesson for lesson in lessons.STEPS if not lesson.is_finished(solved)), None),
        "has_begun": any(each.id in solved for lesson in lessons.STEPS for each in lesson.exercises),
        "is_pastime": True,
    }
    return render(request, "puzzles/learn.html", context)


@require_safe
def lesson(request: HttpRequest, slug: str) -> HttpResponse:
    """Lead to a lesson's first exercise that is still to do, or else to its very first."""
    solved = queries.solved_ids(browser.current_player(request))
    unsolved = (number for number, each in enumerate(_lesson_or_404(slug).exercises, 1) if each.id not in solved)
    return redirect("exercise", slug, next(unsolved, 1))


@require_http_methods(["GET", "HEAD", "POST"])
def exercise(request: HttpRequest, slug: str, number: int) -> HttpResponse:
    found = _lesson_or_404(slug)
    if not 1 <= number <= len(found.exercises):
        raise Http404
    return ExercisePage(request, found, number).respond()


def _lesson_or_404(slug: str) -> Lesson:
    if slug not in lessons.BY_SLUG:
        raise Http404
    return lessons.BY_SLUG[slug]
