"""Any one puzzle, and practice, which chooses the next."""

import random
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from games.http import errors
from games.http.cookies import own_name
from games.identity import browser
from games.models import BoardKind, Player
from games.puzzles import bank, practice, queries, wording
from games.puzzles.models import Attempt, Outcome
from games.puzzles.presenting import Phase, Scene
from games.puzzles.puzzle import Puzzle
from games.puzzles.refusals import PuzzleReason
from games.puzzles.views.board import BoardPage
from games.refusals import Refusal
from games.web.links import shared_link
from games.web.site import profile_for

# A cookie, since choosing makes no guest.
BOARDS_COOKIE = own_name("puzzle_boards")


@dataclass
class PuzzlePage(BoardPage):
    puzzle: Puzzle

    template = "puzzles/puzzle.html"

    @property
    def problem(self) -> Puzzle:
        return self.puzzle

    def streak(self, attempt: Attempt) -> int:
        return 0

    def about_attempt(self, scene: Scene) -> dict[str, Any]:
        attempt = scene.attempt
        is_solved = scene.phase == Phase.SOLVED and attempt.outcome == Outcome.SOLVED
        streak = self.streak(attempt) if is_solved else 0
        return {
            "puzzle": self.puzzle,
            "day": self.day,
            "status": wording.puzzle_status(self.puzzle, scene, streak=streak),
            "shared_line": is_solved and self._line_to_share(attempt, streak),
            "onward": reverse("practice", query=None if self.day else {"after": self.puzzle.id}),
        }

    def about_page(self, player: Player | None) -> dict[str, Any]:
        return {"boards": tuple(bank.boards()), "chosen": chosen_boards(self.request)}

    def _line_to_share(self, attempt: Attempt, streak: int) -> str:
        link = shared_link(self.request, self.request.path)
        return wording.line_to_share(attempt, streak=streak, site_name=str(profile_for(self.request)), url=link.url)


@require_http_methods(["GET", "HEAD", "POST"])
def one_puzzle(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    if puzzle_id not in bank.listings():
        raise Http404
    return PuzzlePage(request, bank.puzzle(puzzle_id)).respond()


@require_safe
def next_puzzle(request: HttpRequest) -> HttpResponse:
    """Lead to a puzzle at the reader's grade. An address that names boards also makes them the usual ones."""
    asked = _boards_among(request.GET.getlist("board"))
    if "board" in request.GET and not asked:
        errors.tell(request, Refusal(PuzzleReason.NO_BOARDS))
    boards = asked or chosen_boards(request)
    attempts = queries.puzzle_attempts_of(browser.current_player(request))
    puzzle_id = practice.choose(attempts, boards, after=request.GET.get("after", ""), rng=random.Random())
    response: HttpResponse
    if puzzle_id:
        response = redirect("puzzle", puzzle_id)
    else:
        response = render(request, "puzzles/none_left.html", {"boards": tuple(bank.boards()), "chosen": boards})
    if asked:
        keys = ".".join(board.key for board in asked)
        response.set_cookie(BOARDS_COOKIE, keys, settings.SESSION_COOKIE_AGE, httponly=True, samesite="Lax")
    return response


def chosen_boards(request: HttpRequest) -> tuple[BoardKind, ...]:
    remembered = _boards_among(request.COOKIES.get(BOARDS_COOKIE, "").split("."))
    return remembered or tuple(filter(bank.fits_a_phone, bank.boards()))


def _boards_among(keys: Collection[str]) -> tuple[BoardKind, ...]:
    return tuple(board for board in bank.boards() if board.key in keys)
