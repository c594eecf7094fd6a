from collections.abc import Collection
from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games import features, sources
from games.http import errors
from games.http.addresses import client_address
from games.identity import browser, naming
from games.live.core_topics import OpenGames, OpenGamesLessBlocked
from games.models import Match, Mode, Player
from games.models.names import sharing_a_name
from games.presenting.open_games import as_host
from games.queries.blocks import blocks_around
from games.queries.levels import last_level, progress_of
from games.queries.people import acquaintances, last_screen_partner, recent_opponents
from games.refusals import Refusal
from games.services import players
from games.services.actions import Action
from games.services.actor import Actor
from games.services.lookup import find_match
from games.services.play import act
from games.services.starting import Opening, Seating, require_room, start_match
from games.services.strangers import open_invitations, play_anyone
from games.sources import Source
from games.web.forms import name_to_offer
from games.web.inbox import your_games
from games.web.naming import asks_about_names
from games.web.single_use import single_use_path_in
from games.web.start_forms import StartForm

ANYONE = "anyone"
SOURCE_OF_BUTTON: dict[str, Source] = {Mode.SAME_SCREEN: sources.SAME_SCREEN, Mode.COMPUTER: sources.COMPUTER}
REMEMBERED_OPTIONS = "options"
OPPONENTS_SHOWN = 4


@require_http_methods(["GET", "HEAD", "POST"])
@asks_about_names
def home(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request)
    form = StartForm(request.POST)
    if not form.is_valid():
        return _page(request, form=form)
    try:
        return redirect(_start(request, form))
    except Refusal as refusal:
        form.add_error(None, errors.report(refusal.reason)["message"])
        return _page(request, form=form, status=refusal.reason.status)


def _start(request: HttpRequest, form: StartForm) -> Match:
    address = client_address(request)
    source = SOURCE_OF_BUTTON.get(form.mode(), sources.INVITATION)
    require_room(source, address=address)
    host_mark, first = form.draw_marks()
    host, opponent = _players(request, form)
    seating = Seating(host, opponent, host_mark, is_listed=form.cleaned_data["listed"])
    request.session[REMEMBERED_OPTIONS] = form.to_remember()
    if form.mode() == ANYONE:
        return play_anyone(form.terms(), seating, Opening(first), actor=browser.current_actor(request))
    match = start_match(source, form.terms(), seating, Opening(first), address=address)
    if cell := form.cleaned_data["cell"]:
        first_move = Action("move", cell, turn_token=match.games.get().turn_token)
        act(match_id=match.pk, actor=Actor(host.pk), action=first_move)
    return match


def _players(request: HttpRequest, form: StartForm) -> tuple[Player, Player | None]:
    """Return who starts a match, and their opponent if that is known already."""
    data = form.cleaned_data
    if form.mode() == Mode.SAME_SCREEN:
        return naming.introduce_pair(request, data["name"], data["partner"])
    host = naming.introduce(request, data["name"])
    if form.mode() == Mode.COMPUTER:
        return host, players.computer_player(data["level"] or form.DEFAULTS["level"])
    return host, None


@require_safe
def go_to_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if path := single_use_path_in(typed):
        return redirect(path)
    for feature in features.installed:
        if page := feature.find_page(request, typed):
            return redirect(page)
    if snapshot := find_match(typed, browser.current_actor(request)):
        return redirect("match", snapshot.match.code)
    error = _("No match has that code, and no tournament. It has ten letters and digits, like BCDFG-23456.")
    return _page(request, status=HTTPStatus.NOT_FOUND, typed_code=typed, code_error=error)


@require_safe
def open_games(request: HttpRequest) -> HttpResponse:
    actor = browser.current_actor(request)
    hidden = blocks_around(actor.player_id, actor.browser).everyone
    return HttpResponse(_open_games(actor, hidden, was_filtered="filtered" in request.GET))


def _open_games(actor: Actor, hidden: Collection[int], *, was_filtered: bool = False) -> str:
    # A page goes on following the topic that it began with.
    if hidden or was_filtered:
        return OpenGamesLessBlocked().render_without(hidden, actor)
    return OpenGames().render(open_invitations(), actor)


def _usual_options(request: HttpRequest, player: Player | None) -> dict[str, Any]:
    """Return what was last chosen here. The level can also be changed from an ending, so it is the one last played."""
    remembered: dict[str, Any] = request.session.get(REMEMBERED_OPTIONS, {})
    level = player and last_level(player)
    return remembered | {"level": level} if level else remembered


def _page(request: HttpRequest, *, form: StartForm | None = None, status: int = 200, **extra: Any) -> HttpResponse:
    player = browser.current_player(request)
    if form is None:
        names = {"name": name_to_offer(player), "partner": name_to_offer(player and last_screen_partner(player))}
        form = StartForm.prefilled(_usual_options(request, player), request.GET, names)
    form.fit_to(player)
    actor = browser.current_actor(request)
    blocks = blocks_around(actor.player_id, actor.browser)
    context: dict[str, Any] = {
        "form": form,
        "player": player,
        "board": form.board_on_show,
        "open_games": _open_games(actor, blocks.everyone),
        "as_host": as_host(actor),
    }
    if actor.people or actor.devices:
        context["your_games"] = your_games(actor, blocks)
    if player:
        recent = recent_opponents(player, OPPONENTS_SHOWN, leaving_out={*blocks.everyone, *actor.people})
        opponents = acquaintances(player, recent)
        context["progress"] = progress_of(player)
        context["passed"] = next((each.passed for each in context["progress"] if each.board == context["board"]), ())
        context["opponents"] = opponents
        context["namesakes"] = sharing_a_name({each.player.pk: each.name for each in opponents})
    return render(request, "home/home.html", context | extra, status=status)
