"""Any one puzzle, and practice, which chooses the next."""

import random
from collections.abc import Collection
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.http import errors
from games.http.cookies import own_name, remember
from games.identity import browser
from games.models import BoardKind, Player
from games.puzzles import bank, daily, practice, queries, zones
from games.puzzles.refusals import PuzzleReason
from games.puzzles.views.puzzle import PuzzleView
from games.refusals import Refusal

# A cookie, since choosing makes no guest.
BOARDS_COOKIE = own_name("puzzle_boards")


class PracticeView(PuzzleView):
    template_name = "puzzles/puzzle.html"

    def setup(self, request: HttpRequest, *arguments: Any, **named: Any) -> None:
        super().setup(request, *arguments, **named)
        if named["puzzle_id"] not in bank.listings():
            raise Http404
        self.problem = bank.puzzle(named["puzzle_id"])

    def page_context(self, player: Player | None) -> dict[str, Any]:
        return _choice_of(_usual_boards(self.request))


@require_safe
def next_puzzle(request: HttpRequest) -> HttpResponse:
    """Lead to a puzzle at the reader's grade. An address that names boards also makes them the usual ones."""
    asked = _boards_among(request.GET.getlist("board"))
    if "board" in request.GET and not asked:
        errors.tell(request, Refusal(PuzzleReason.NO_BOARDS))
    boards = asked or _usual_boards(request)
    attempts = queries.puzzle_attempts_of(browser.current_player(request))
    todays = daily.puzzle_of(zones.today_for(request))
    on_offer = [each for each in bank.listings().values() if each.board in boards and each.id != todays.id]
    puzzle_id = practice.choose(on_offer, attempts, after=request.GET.get("after", ""), rng=random.Random())
    response: HttpResponse
    if puzzle_id:
        response = redirect("puzzle", puzzle_id)
    else:
        response = render(request, "puzzles/none_left.html", _choice_of(boards) | {"is_pastime": True})
    if asked:
        remember(response, BOARDS_COOKIE, ".".join(board.key for board in asked))
    return response


def _choice_of(chosen: tuple[BoardKind, ...]) -> dict[str, Any]:
    return {"boards": bank.boards(), "chosen": chosen}


def _usual_boards(request: HttpRequest) -> tuple[BoardKind, ...]:
    remembered = _boards_among(request.COOKIES.get(BOARDS_COOKIE, "").split("."))
    return remembered or tuple(filter(bank.fits_a_phone, bank.boards()))


def _boards_among(keys: Collection[str]) -> tuple[BoardKind, ...]:
    return tuple(board for board in bank.boards() if board.key in keys)
