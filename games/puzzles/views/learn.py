"""The list of lessons, and each of their exercises."""

from itertools import pairwise
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.identity import browser
from games.models import Player, Variant
from games.puzzles import lessons, queries, wording
from games.puzzles.exercises import Exercise
from games.puzzles.lessons import Lesson
from games.puzzles.presenting import Scene
from games.puzzles.views.board import BoardView


class ExerciseView(BoardView):
    template_name = "puzzles/exercise.html"
    problem: Exercise

    def setup(self, request: HttpRequest, *arguments: Any, **named: Any) -> None:
        super().setup(request, *arguments, **named)
        self.lesson = _lesson_or_404(named["slug"])
        self.number: int = named["number"]
        if not 1 <= self.number <= len(self.lesson.exercises):
            raise Http404
        self.problem = self.lesson.exercises[self.number - 1]
        self.shows_threats = self.problem.start.variant == Variant.CLASSIC

    def attempt_context(self, scene: Scene) -> dict[str, Any]:
        onward, label = self._following()
        return {"status": wording.exercise_status(self.problem, scene), "onward": onward, "onward_label": label}

    def page_context(self, player: Player | None) -> dict[str, Any]:
        step = lessons.STEPS.index(self.lesson) + 1 if self.lesson in lessons.STEPS else None
        return {"lesson": self.lesson, "number": self.number, "step": step, "steps": len(lessons.STEPS)}

    def _following(self) -> tuple[str, str]:
        """Return the address of what comes next, and its button's label."""
        if self.number < len(self.lesson.exercises):
            return reverse("exercise", args=[self.lesson.slug, self.number + 1]), _("Next")
        if following := dict(pairwise(lessons.STEPS)).get(self.lesson):
            return reverse("lesson", args=[following.slug]), _("Next lesson")
        return reverse("learn"), _("All lessons")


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


def _lesson_or_404(slug: str) -> Lesson:
    if slug not in lessons.BY_SLUG:
        raise Http404
    return lessons.BY_SLUG[slug]
