"""The standings, and a player's own page."""

from collections.abc import Collection, Iterable
from typing import Any, NamedTuple

from django import forms
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.http.fields import whole_number
from games.identity import browser
from games.live.core_topics import Career, StandingsTopic
from games.models import BoardKind, Game, Kind, Mode, Player
from games.models.game import GameQuerySet
from games.models.totals import RECENT_DAYS
from games.queries.blocks import blocks_around
from games.queries.history import career, finished_games
from games.queries.people import acquaintances
from games.queries.scores import boards_played
from games.rules import Mark
from games.services import counting
from games.web.exports import game_rows, spreadsheet

GAMES_PER_PAGE = 12


class PastGame(NamedTuple):
    game: Game
    opponent: Player | None
    opponents_name: str
    outcome: str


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
    context: dict[str, Any] = {"form": form, "has_played": browser.people(request)}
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
    viewer = browser.current_player(request)
    guests = browser.guests(request)
    own = next((person for person in [viewer, *guests] if person and person.pk == player_id), None)
    player = own or get_object_or_404(Player, pk=player_id, kind=Kind.MEMBER)
    following = Career(player.pk).following()
    form = BoardForm(request.GET)
    totals = career(player)
    form.offer(board for board, _record in totals.by_board)
    # Only ids are sorted, so that a long history is not read whole with its players.
    ids = _history(player, form).values_list("pk", flat=True)
    page = Paginator(ids, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    games = Game.objects.with_players().in_bulk(list(page))
    history = [_as_seen_by(player, games[pk]) for pk in page]
    known = acquaintances(player, [opponent for opponent, _record in totals.opponents])
    context = {
        "player": player,
        "viewer": viewer,
        "is_own": bool(own),
        "may_be_chosen": own in browser.people(request)[1:],
        "other_people": [guest for guest in guests if guest != player] if own else [],
        "following": following,
        "career": totals,
        "opponents": [(each.player, each.name, dict(totals.opponents)[each.player]) for each in known],
        "computers": [(computer, str(computer), record) for computer, record in totals.computers],
        "form": form,
        "page": page,
        "history": history,
    }
    return render(request, "scores/player.html", context | _about_blocks(request, player, history))


def _about_blocks(request: HttpRequest, player: Player, history: list[PastGame]) -> dict[str, Any]:
    """Return whom a player's page offers to challenge, and whom it lists as blocked."""
    viewer = browser.current_player(request)
    if viewer is None:
        return {}
    if player not in browser.people(request):
        is_kept_apart = player.pk in blocks_around(viewer.pk).everyone
        return {"is_kept_apart": is_kept_apart, "is_blocked": viewer.blocks.filter(blocked=player).exists()}
    blocks = blocks_around(player.pk)
    blocked = [block.blocked for block in player.blocks.select_related("blocked")] if blocks.blocked else []
    left_out = blocks.everyone | {person.pk for person in browser.people(request)}
    return {
        "blocked": acquaintances(player, blocked),
        "challenge_beside": _first_game_with_each(history, left_out) if player == viewer else [],
    }


def _first_game_with_each(history: list[PastGame], left_out: Collection[int]) -> list[Game]:
    """Return the newest game in this list with each opponent who could be challenged."""
    online = {each.opponent: each.game for each in history[::-1] if each.game.match.mode == Mode.ONLINE}
    return [game for other, game in online.items() if other and other.can_be_challenged and other.pk not in left_out]


def _history(player: Player, form: BoardForm) -> GameQuerySet:
    return finished_games(player).on(form.cleaned_data["board"]) if form.is_valid() else Game.objects.none()


def _as_seen_by(player: Player, game: Game) -> PastGame:
    mark = Mark.X if game.match.player_x_id == player.pk else Mark.O
    if not game.has_result:
        outcome = _("Voided") if game.voided else _("Unscored")
    elif game.winner:
        outcome = _("Won") if game.winner == mark else _("Lost")
    else:
        outcome = _("Tied")
    words = _("%(outcome)s in practice") % {"outcome": outcome} if game.match.is_practice else str(outcome)
    return PastGame(game, game.match.player(mark.other), game.match.name_of(mark.other), words)


@require_safe
def own_page(request: HttpRequest) -> HttpResponse:
    player = browser.current_player(request)
    return redirect("player", player.pk) if player else redirect_to_login(request.path)


@require_safe
def download_games(request: HttpRequest, kind: str) -> HttpResponseBase:
    player = browser.current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    return spreadsheet("my-games", kind, game_rows(_history(player, BoardForm(request.GET)), with_aliases=True))
