"""The page called "Scores"."""

from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.http.fields import whole_number
from games.identity import browser
from games.live.score_topics import OwnPlace, StandingsTopic
from games.models import Kind
from games.models.totals import ALL_BOARDS, RECENT_DAYS
from games.queries.ratings import Standings
from games.queries.scores import boards_played
from games.web.board_form import BoardForm


class StandingsForm(BoardForm):
    days = forms.ChoiceField(
        label=_("Period"),
        choices={"": _("All time"), str(RECENT_DAYS): _("Last 30 days")},
        required=False,
        error_messages={"invalid_choice": _("The standings are for all time, or for the last 30 days.")},
    )
    field_order = ["days"]

    def topic(self, page_number: int = 1) -> StandingsTopic:
        """Return one page of the standings that a valid form has chosen."""
        board = self.cleaned_data["board"]
        return StandingsTopic(board.key if board else ALL_BOARDS, self.cleaned_data["days"], page_number)


@require_safe
def standings_page(request: HttpRequest) -> HttpResponse:
    viewer = browser.current_player(request)
    form = StandingsForm(request.GET)
    form.offer(boards_played())
    context: dict[str, Any] = {"form": form, "viewer": viewer}
    if form.is_valid():
        topic = form.topic(whole_number(request.GET.get("page", "")) or 1)
        standings = Standings(topic.ladder)
        context["table"] = topic.rendering(standings).render()
        if viewer and viewer.kind == Kind.MEMBER and not viewer.suspended:
            place = standings.places_of([viewer.pk]).get(viewer.pk)
            context["own_place"] = OwnPlace(topic.board, topic.days, viewer.pk).rendering(place).render()
    return render(request, "scores/standings.html", context)


@require_safe
def own_row(request: HttpRequest) -> HttpResponse:
    """Lead to the viewer's row, on whichever page it is by now."""
    viewer = browser.current_player(request)
    form = StandingsForm(request.GET)
    if not (viewer and form.is_valid()):
        return redirect("scores")
    topic = form.topic()
    query = topic.query | {"page": str(Standings(topic.ladder).page_with(viewer.pk))}
    return redirect(reverse("scores", query=query, fragment=f"player-{viewer.pk}"))
