"""The standings, and a player's own page."""

from datetime import timedelta
from typing import Any, Self

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.models import BoardKind, Game, Kind, Player
from games.models.game import GameQuerySet
from games.queries.history import boards_played, career, finished_games
from games.queries.scores import standings
from games.rules import Mark
from games.web import identity
from games.web.exports import csv_response, game_rows

STANDINGS_PER_PAGE = 50
GAMES_PER_PAGE = 12


class BoardField(forms.TypedChoiceField):
    def __init__(self) -> None:
        super().__init__(label=_("Board"), coerce=BoardKind.from_key, empty_value=None, required=False)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        # Each form copies its fields. A callable for `choices` would instead run its query at every use.
        field = super().__deepcopy__(memo)
        played = [(board.key, str(board)) for board in boards_played()]
        field.choices = [("", _("All boards")), *played]
        return field


class BoardForm(forms.Form):
    board = BoardField()


class StandingsForm(forms.Form):
    days = forms.TypedChoiceField(
        label=_("Period"), choices={"": _("All time"), "30": _("Last 30 days")}, coerce=int, required=False
    )
    board = BoardField()


@require_safe
def standings_page(request: HttpRequest) -> HttpResponse:
    form, rows = StandingsForm(request.GET), []
    if form.is_valid():
        days = form.cleaned_data["days"]
        since = timezone.now().date() - timedelta(days=days - 1) if days else None
        rows = standings(board=form.cleaned_data["board"], since=since)
    page = Paginator(rows, STANDINGS_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "scores/standings.html", {"form": form, "page": page})


@require_safe
def player_page(request: HttpRequest, player_id: int) -> HttpResponse:
    player = get_object_or_404(Player, pk=player_id)
    is_own = player == identity.current_player(request)
    if not (is_own or player.kind == Kind.MEMBER):
        raise Http404
    form = BoardForm(request.GET)
    page = Paginator(_history(player, form).with_players(), GAMES_PER_PAGE).get_page(request.GET.get("page"))
    history = [_as_seen_by(player, game) for game in page]
    context = {"player": player, "is_own": is_own, "career": career(player), "page": page, "history": history}
    return render(request, "scores/player.html", context | {"form": form})


def _history(player: Player, form: BoardForm) -> GameQuerySet:
    return finished_games(player).on(form.cleaned_data["board"]) if form.is_valid() else Game.objects.none()


def _as_seen_by(player: Player, game: Game) -> tuple[Game, Player | None, str]:
    """A game, the opponent in it, and how it went."""
    mark = Mark.X if game.match.player_x_id == player.pk else Mark.O
    if not game.is_scored:
        outcome = _("Voided") if game.voided else _("Unscored")
    elif game.winner:
        outcome = _("Won") if game.winner == mark else _("Lost")
    else:
        outcome = _("Tied")
    return game, game.match.player(mark.other), str(outcome)


@require_safe
def own_page(request: HttpRequest) -> HttpResponse:
    player = identity.current_player(request)
    return redirect("player", player.pk) if player else redirect_to_login(request.path)


@require_safe
def download_games(request: HttpRequest) -> HttpResponseBase:
    player = identity.current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    return csv_response("my-games.csv", game_rows(_history(player, BoardForm(request.GET))))
