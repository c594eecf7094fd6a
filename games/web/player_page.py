"""A player's page, with the list of their opponents and the download of their games."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.identity import browser
from games.live.score_topics import Career
from games.models import Game, Kind, Mode, Player
from games.models.ruling import Ruling
from games.presenting.ratings import line_through
from games.queries.blocks import KeptApart, blocks_around
from games.queries.history import career, finished_games, met_online, past_games, records_of
from games.queries.levels import progress_of
from games.queries.people import acquaintances
from games.queries.ratings import past_points
from games.queries.scores import Record
from games.rules import Mark
from games.services import counting
from games.web.board_form import BoardForm
from games.web.exports import game_rows, spreadsheet

GAMES_PER_PAGE = 12
OPPONENTS_PER_PAGE = 50
LAST_RESULTS = 10
OUTCOMES = {"won": _("Won"), "tied": _("Tied"), "lost": _("Lost")}


class HistoryRow(NamedTuple):
    game: Game
    opponent: Player | None
    opponents_name: str
    outcome: str
    result: str
    """A key of OUTCOMES, or nothing."""


@require_safe
def player_page(request: HttpRequest, player_id: int) -> HttpResponse:
    counting.catch_up()
    guests = browser.guests(request)
    own = [*browser.people(request), *guests]
    player = _player_or_404(player_id, own)
    topic = Career(player.pk)
    standing = topic.read_all([topic])[topic]
    totals = career(player)
    form = BoardForm(request.GET)
    form.offer(board for board, _record in totals.by_board)
    past = past_games(player)
    ids = [game.id for game in past if form.is_valid() and form.cleaned_data["board"] in (None, game.board)]
    page = Paginator(ids, GAMES_PER_PAGE).get_page(request.GET.get("page"))
    last_ids = [game.id for game in past if game.is_scored][:LAST_RESULTS]
    games = Game.objects.with_players().in_bulk([*page, *last_ids])
    history = [_as_seen_by(player, games[pk]) for pk in page]
    context = {
        "player": player,
        "viewer": browser.current_player(request),
        "is_own": player in own,
        "may_be_chosen": player in browser.people(request)[1:],
        "other_people": [guest for guest in guests if guest != player] if player in own else [],
        "following": topic.following(standing),
        "place": standing.place,
        "line": standing.place and line_through(past_points(player.pk, now=standing.place.rating)),
        "last_results": [_as_seen_by(player, games[pk]) for pk in reversed(last_ids)],
        "career": totals,
        "boards": [(board, standing.ratings.get(board.key), record) for board, record in totals.by_board],
        "opponents": _with_names(player, dict(totals.opponents)),
        "computers": [(computer, str(computer), record) for computer, record in totals.computers],
        "progress": progress_of(player) if totals.computers else [],
        "form": form,
        "page": page,
        "history": history,
    }
    return render(request, "scores/player.html", context | _about_blocks(request, player, history))


@require_safe
def opponents_page(request: HttpRequest, player_id: int) -> HttpResponse:
    counting.catch_up()
    player = _player_or_404(player_id, [*browser.people(request), *browser.guests(request)])
    following = Career(player.pk).following()
    against = records_of(player).by_opponent
    computers = set(Player.objects.filter(kind=Kind.COMPUTER).values_list("pk", flat=True))
    ids = [pk for pk in against if pk not in computers]
    page = Paginator(ids, OPPONENTS_PER_PAGE).get_page(request.GET.get("page"))
    found = Player.objects.in_bulk(list(page))
    rows = _with_names(player, {found[pk]: against[pk] for pk in page})
    context = {"player": player, "following": following, "page": page, "rows": rows}
    if player == browser.current_player(request):
        left_out = _never_challenged_by(request, blocks_around(player.pk))
        askable = met_online(player, found) - left_out
        context["may_challenge"] = [found[pk] for pk in askable if found[pk].can_be_challenged]
    return render(request, "scores/all_opponents.html", context)


def _player_or_404(player_id: int, own: list[Player]) -> Player:
    """Return a member, or one of the browser's own people. Nobody else may see a guest's pages."""
    found = next((person for person in own if person.pk == player_id), None)
    return found or get_object_or_404(Player, pk=player_id, kind=Kind.MEMBER)


def _with_names(player: Player, records: Mapping[Player, Record]) -> list[tuple[Player, str, Record]]:
    return [(each.player, each.name, records[each.player]) for each in acquaintances(player, records)]


def _never_challenged_by(request: HttpRequest, blocks: KeptApart) -> frozenset[int]:
    return blocks.everyone | {person.pk for person in browser.people(request)}


def _about_blocks(request: HttpRequest, player: Player, history: list[HistoryRow]) -> dict[str, Any]:
    """Return whom a player's page offers to challenge, and whom it lists as blocked."""
    viewer = browser.current_player(request)
    if viewer is None:
        return {}
    if player not in browser.people(request):
        is_kept_apart = player.pk in blocks_around(viewer.pk).everyone
        return {"is_kept_apart": is_kept_apart, "is_blocked": viewer.blocks.filter(blocked=player).exists()}
    blocks = blocks_around(player.pk)
    blocked = [block.blocked for block in player.blocks.select_related("blocked")] if blocks.blocked else []
    left_out = _never_challenged_by(request, blocks)
    return {
        "blocked": acquaintances(player, blocked),
        "challenge_beside": _first_game_with_each(history, left_out) if player == viewer else [],
    }


def _first_game_with_each(history: list[HistoryRow], left_out: Collection[int]) -> list[Game]:
    """Return the newest game in this list with each opponent who could be challenged."""
    online = {each.opponent: each.game for each in history[::-1] if each.game.match.mode == Mode.ONLINE}
    return [game for other, game in online.items() if other and other.can_be_challenged and other.pk not in left_out]


def _as_seen_by(player: Player, game: Game) -> HistoryRow:
    mark = Mark.X if game.match.player_x_id == player.pk else Mark.O
    if game.has_result:
        result = {mark.value: "won", "": "tied", mark.other.value: "lost"}[game.winner]
        outcome = OUTCOMES[result]
    else:
        result = ""
        outcome = _("Voided") if game.voided else _("Unscored")
    words = _("%(outcome)s in practice") % {"outcome": outcome} if game.match.is_practice else str(outcome)
    ruling = Ruling.from_data(game.match.ruling)
    if ruling and ruling.grounds and (ruled := ruling.result_for(mark)) != result:
        words = _("%(ruled)s by a ruling (%(played)s on the board)") % {"ruled": OUTCOMES[ruled], "played": outcome}
    return HistoryRow(game, game.match.player(mark.other), game.match.name_of(mark.other), words, result)


@require_safe
def own_page(request: HttpRequest) -> HttpResponse:
    player = browser.current_player(request)
    return redirect("player", player.pk) if player else redirect_to_login(request.path)


@require_safe
def download_games(request: HttpRequest, kind: str) -> HttpResponseBase:
    player = browser.current_player(request)
    if player is None:
        return redirect_to_login(request.path)
    form = BoardForm(request.GET)
    games = finished_games(player).on(form.cleaned_data["board"]) if form.is_valid() else Game.objects.none()
    return spreadsheet("my-games", kind, game_rows(games, with_aliases=True))
