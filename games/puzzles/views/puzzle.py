"""What the daily puzzle and practice both say about an attempt."""

from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _

from games.puzzles import wording
from games.puzzles.models import Attempt
from games.puzzles.presenting import Scene
from games.puzzles.puzzle import Puzzle
from games.puzzles.views.board import BoardView
from games.web.links import shared_link
from games.web.site import profile_for


class PuzzleView(BoardView):
    problem: Puzzle

    def streak(self, attempt: Attempt) -> int:
        return 0

    def attempt_context(self, scene: Scene) -> dict[str, Any]:
        attempt = scene.attempt
        streak = self.streak(attempt) if scene.is_a_solve else 0
        return {
            "puzzle": self.problem,
            "status": wording.puzzle_status(self.problem, scene, streak=streak),
            "shared_line": scene.is_a_solve and self._line_to_share(attempt, streak),
            "onward": reverse("practice", query=None if self.day else {"after": self.problem.id}),
            "onward_label": _("More puzzles") if self.day else _("Next puzzle"),
        }

    def _line_to_share(self, attempt: Attempt, streak: int) -> str:
        link = shared_link(self.request, self.request.path)
        return wording.line_to_share(attempt, streak=streak, site_name=str(profile_for(self.request)), url=link.url)
