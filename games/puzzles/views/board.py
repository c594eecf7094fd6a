"""The page that puzzles and exercises share: a board, its status and its buttons."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import date
from itertools import chain
from typing import Any, ClassVar

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.http import errors
from games.http.addresses import client_address
from games.http.fields import read_action
from games.identity import browser, changes
from games.models import BoardKind, Player
from games.presenting.looks import LOOKS
from games.puzzles import queries, services
from games.puzzles.models import Attempt
from games.puzzles.presenting import Phase, Scene
from games.puzzles.problem import Line, Problem
from games.refusals import Refusal


@dataclass
class BoardPage(ABC):
    """One request for a problem. A subclass says which that is, and what surrounds it."""

    request: HttpRequest

    template: ClassVar[str]

    @property
    @abstractmethod
    def problem(self) -> Problem: ...

    @property
    def day(self) -> date | None:
        return None

    @property
    def address(self) -> str:
        """Where its form is sent."""
        return self.request.path

    @property
    def shows_threats(self) -> bool:
        return False

    @abstractmethod
    def about_attempt(self, scene: Scene) -> dict[str, Any]:
        """Return the `status`, and whatever else the parts that change need."""

    @abstractmethod
    def about_page(self, player: Player | None) -> dict[str, Any]:
        """Return what the rest of the page needs."""

    def respond(self) -> HttpResponse:
        """Act on a press, if this is one. A script is answered with the parts that change."""
        request = self.request
        player = browser.current_player(request)
        attempt = queries.attempt_at(self.problem.id, self.day, player)
        is_press = request.method == "POST"
        try:
            if is_press:
                attempt = self._press(attempt, player)
        except Refusal as refusal:
            if errors.wants_json(request):
                return self._parts(queries.attempt_at(self.problem.id, self.day, player), refusal)
            errors.tell(request, refusal)
        if errors.wants_json(request):
            return self._parts(attempt)
        if is_press:
            return redirect(self.address_after_a_press())
        return self._page(attempt, player)

    def address_after_a_press(self) -> str:
        return self.address

    def _press(self, attempt: Attempt, player: Player | None) -> Attempt:
        changed = services.after(attempt, self.problem, read_action(self.request.POST))
        services.require_room(changed, address=client_address(self.request))
        # Last, so that a refused press leaves no guest behind.
        services.keep(changed, player or changes.own_player(self.request))
        return changed

    def _page(self, attempt: Attempt, player: Player | None) -> HttpResponse:
        context = self._context(attempt) | self.about_page(player)
        context["rows"] = context["drawn"].table_rows(context["state"]["leads"])
        return render(self.request, self.template, context | {"player": player, "is_pastime": True})

    def _parts(self, attempt: Attempt, refusal: Refusal | None = None) -> JsonResponse:
        context = self._context(attempt)
        context["cells"] = SafeString("".join(chain.from_iterable(context["drawn"].rows())))
        answer = {"html": render_to_string("puzzles/parts.html", context), "state": context["state"]}
        if refusal:
            return JsonResponse(answer | {"error": errors.report(refusal.reason)}, status=refusal.reason.status)
        return JsonResponse(answer)

    def _context(self, attempt: Attempt) -> dict[str, Any]:
        scene = Scene(attempt, Line.along(self.problem, attempt.path))
        position = scene.line.position
        look = LOOKS[position.variant]
        state = {
            "turn": attempt.version,
            "phase": scene.phase,
            "outcome": "won" if scene.phase == Phase.SOLVED else "",
            "isUnderWay": bool(attempt.version and not attempt.outcome),
            "leads": scene.leads,
        }
        return {
            "address": self.address,
            "board": BoardKind(position.variant, position.size, position.win_length),
            "look": look,
            "line": scene.line,
            "state": state,
            "drawn": scene.drawn(with_threats=self.shows_threats),
            "summary": look.summary(position),
            "ages": look.ages(position).items(),
            **self.about_attempt(scene),
        }
