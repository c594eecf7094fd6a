"""The standings, and a player's own page."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.http.fields import whole_number
from games.identity import browser
from games.live.core_topics import Career, StandingsTopic
from games.models import BoardKind, Game, Kind, Mode, Player
from games.models.game import GameQuerySet
from games.models.totals import RECENT_DAYS
from games.queries.history import career, finished_games
from games.queries.scores import boards_played
from games.rules import Mark
from games.services import counting
from games.web.exports import game_rows, spreadsheet

GAMES_PER_PAGE = 12


class BoardField(forms.Field):
    """Takes any board. Its menu is for the form to fill, with those that were played."""

    widget = forms.Select

    def __init__(self) -> None:
        super().__init__(label=_("Board"), required=False)

    def to_python(self, value: Any) -> BoardKind | None:
        try:
            return BoardKind.from_key(value) if value else None
        except ValueError:
            raise forms.ValidationError(_("There is no such board. Choose one from the list.")) from None


class BoardForm(forms.Form):
    board = BoardField()

    def offer(self, boards: Iterable[BoardKind]) -> None:
        self.full_clean()
        offered = sorted(filter(None, {*boards, self.cleaned_data.get("board")}))
        self.fields["board"].widget.choices = [("", _("All boards")), *((each.key, str(each)) for each in offered)]


class StandingsForm(BoardForm):
    days = forms.ChoiceField(
        label=_("Period"),
        choices={"": _("All time"), str(RECENT_DAYS): _("Last 30 days")},
        required=False,
        error_messages={"invalid_choice": _("The standings are for all time, or for the last 30 days.")},
    )
    field_order = ["days"]


@require_safe
def standings_page(request: HttpRequest) -> HttpResponse:
    counting.catch_up()
    form = StandingsForm(request.GET)
    context: dict[str, Any] = {"form": form, "is_guest": browser.current_guest(request)}
    form.offer(boards_played())
    if form.is_valid():
        board = form.cleaned_data["board"]
        number = whole_number(request.GET.get("page", "")) or 1
        context["table"] = (
            StandingsTopic(board.key if board else "", form.cleaned_data["days"], number).rendering().render()
        )
    return render(request, "scores/standings.html", context)


@require_safe
def player_page(request: HttpRequest, player_id: int) -> HttpResponse:
    counting.catch_up()
    player = get_object_or_404(Player, pk=player_id)
    following = Career(player.pk).following()
    viewer = browser.current_player(request)
    is_own = player == viewer
    if not (is_own or player.kind == Kind.MEMBER):
        raise Http404
    form = BoardForm(request.GET)
    totals = career(player)
    form.offer(board for board, _record in totals.by_board)
    # Only ids are sorted, so that a long history is not read whole with its players.
    ids = _history(player, form).values_list("pk", flat=True)
    page = Paginator(ids, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    games = Game.objects.with_players().in_bulk(list(page))
    history = [_as_seen_by(player, games[pk]) for pk in page]
    context = {"player": player, "is_own": is_own, "career": totals, "page": page, "history": history}
    blocked = [block.blocked for block in viewer.blocks.select_related("blocked")] if viewer else []
    context |= {"form": form, "following": following, "viewer": viewer, "blocked": blocked}
    if is_own:
        context["challenge_beside"] = _first_game_with_each(history, blocked)
    return render(request, "scores/player.html", context)


def _first_game_with_each(history: list[tuple[Game, Player | None, str]], blocked: list[Player]) -> list[Game]:
    """Return the newest game in this list with each opponent who could be challenged."""
    online = {opponent: game for game, opponent, _ in history[::-1] if opponent and game.match.mode == Mode.ONLINE}
    return [game for opponent, game in online.items() if opponent.can_be_challenged and opponent not in blocked]


def _history(player: Player, form: BoardForm) -> GameQuerySet:
    return finished_games(player).on(form.cleaned_data["board"]) if form.is_valid() else Game.objects.none()


def _as_seen_by(player: Player, game: Game) -> tuple[Game, Player | None, str]:
    """A game, the opponent in it, and how it went."""
    mark = Mark.X if game.match.player_x_id == player.pk else Mark.O
    if not game.has_result:
        outcome = _("Voided") if game.voided else _("Unscored")
    elif game.winner:
        outcome = _("Won") if game.winner == mark else _("Lost")
    else:
        outcome = _("Tied")
    if game.match.is_practice:
        return game, game.match.player(mark.other), _("%(outcome)s in practice") % {"outcome": outcome}
    return game, game.match.player(mark.other), str(outcome)


@require_safe
def own_page(request: HttpRequest) -> HttpResponse:
    player = browser.current_player(request)
    return redirect("player", player.pk) if player else redirect_to_login(request.path)


@require_safe
def download_games(request: HttpRequest, kind: str) -> HttpResponseBase:
    player = browser.current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    return spreadsheet("my-games", kind, game_rows(_history(player, BoardForm(request.GET))))
