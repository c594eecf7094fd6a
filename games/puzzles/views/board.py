"""The page that puzzles and exercises share: a board, its status and its buttons."""

from abc import ABC, abstractmethod
from datetime import date
from itertools import chain
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.views import View

from games.http import errors
from games.http.addresses import client_address
from games.http.fields import read_action
from games.identity import browser, changes
from games.models import BoardKind, Player
from games.presenting.looks import LOOKS
from games.puzzles import queries, services
from games.puzzles.models import Attempt
from games.puzzles.presenting import Scene
from games.puzzles.problem import Line, Problem
from games.refusals import Refusal


class BoardView(View, ABC):
    """Shows a problem, and takes presses on it. A script is answered with only the parts that change."""

    template_name: str
    problem: Problem
    """A subclass sets it, from the address."""
    day: date | None = None
    shows_threats = False

    @abstractmethod
    def attempt_context(self, scene: Scene) -> dict[str, Any]:
        """Return the `status`, and whatever else the parts that change need."""

    @abstractmethod
    def page_context(self, player: Player | None) -> dict[str, Any]:
        """Return what the rest of the page needs."""

    def get_success_url(self) -> str:
        return self.request.path

    def get(self, request: HttpRequest, **arguments: Any) -> HttpResponse:
        player = browser.current_player(request)
        attempt = self._attempt_of(player)
        if errors.wants_json(request):
            return self._parts(attempt)
        context = self._context(attempt) | self.page_context(player)
        context["rows"] = context["drawn"].table_rows(context["state"]["leads"])
        return render(request, self.template_name, context | {"player": player, "is_pastime": True})

    def post(self, request: HttpRequest, **arguments: Any) -> HttpResponse:
        player = browser.current_player(request)
        try:
            changed = services.apply_action(self._attempt_of(player), self.problem, read_action(request.POST))
            services.require_room(changed, address=client_address(request))
            # Last, so that a refused press leaves no guest behind.
            services.save(changed, player or changes.own_player(request))
        except Refusal as refusal:
            if errors.wants_json(request):
                return self._parts(self._attempt_of(player), refusal)
            errors.tell(request, refusal)
            return redirect(self.get_success_url())
        return self._parts(changed) if errors.wants_json(request) else redirect(self.get_success_url())

    def _attempt_of(self, player: Player | None) -> Attempt:
        return queries.attempt_at(self.problem.id, self.day, player)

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
            "outcome": "won" if scene.is_a_solve else "",
            "isUnderWay": attempt.is_under_way,
            "leads": scene.leads,
        }
        return {
            "day": self.day,
            "board": BoardKind(position.variant, position.size, position.win_length),
            "look": look,
            "line": scene.line,
            "state": state,
            "drawn": scene.drawn(with_threats=self.shows_threats),
            "summary": look.summary(position),
            "ages": look.ages(position).items(),
            **self.attempt_context(scene),
        }
