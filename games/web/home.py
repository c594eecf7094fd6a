from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games import features, sources
from games.http import errors
from games.http.addresses import client_address
from games.identity import browser
from games.limits import NEW_MATCHES
from games.live.core_topics import OpenGames
from games.models import Kind, Match, Mode, Player
from games.presenting.open_games import as_host
from games.queries.inbox import recent_opponents
from games.refusals import Reason, Refusal, require
from games.rules import Mark
from games.services import players
from games.services.lookup import find_match
from games.services.starting import Opening, Seating, start_match
from games.services.strangers import open_invitations, play_anyone
from games.sources import Source
from games.web.forms import StartForm
from games.web.inbox import your_games

ANYONE = "anyone"
SOURCE_OF_BUTTON: dict[str, Source] = {Mode.SAME_SCREEN: sources.SAME_SCREEN, Mode.COMPUTER: sources.COMPUTER}
REMEMBERED_OPTIONS = "options"
OPPONENTS_SHOWN = 4


@require_http_methods(["GET", "HEAD", "POST"])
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
    # Asked early as well, so that refused requests leave no guests behind.
    require(NEW_MATCHES.has_room(address), Reason.TOO_MANY_MATCHES)
    host_mark, first = form.draw_marks()
    owner = browser.own_player(request, form.cleaned_data["name"])
    seating = _seat_players(request, form, owner, host_mark)
    request.session[REMEMBERED_OPTIONS] = form.to_remember(own_name=owner.name)
    if form.mode() == ANYONE:
        return play_anyone(form.terms(), seating, Opening(first), actor=browser.current_actor(request))
    source = SOURCE_OF_BUTTON.get(form.mode(), sources.INVITATION)
    return start_match(source, form.terms(), seating, Opening(first), address=address)


def _seat_players(request: HttpRequest, form: StartForm, owner: Player, host_mark: Mark) -> Seating:
    """Work out who plays. `owner` is the browser's own player, who may have typed other people's names."""
    data = form.cleaned_data
    opponent: Player | None = None
    if form.mode() == Mode.SAME_SCREEN:
        host, opponent = players.screen_players(owner=owner, names=(data["name"], data["partner"]))
    else:
        host = browser.introduce(request, data["name"])
    if form.mode() == Mode.COMPUTER:
        opponent = players.computer_player(data["level"] or form.DEFAULTS["level"])
    return Seating(
        host,
        opponent,
        host_mark,
        is_listed=data["listed"],
        screen_owner=owner if form.mode() == Mode.SAME_SCREEN else None,
        lent_seats={} if owner in (host, opponent) else {browser.as_device(request): host_mark.value},
    )


@require_safe
def go_to_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    for feature in features.installed:
        if page := feature.find_page(request, typed):
            return redirect(page)
    if snapshot := find_match(typed, browser.current_actor(request)):
        return redirect("match", snapshot.match.code)
    error = _("No match has that code, and no tournament. It has ten letters and digits, like BCDFG-23456.")
    return _page(request, status=HTTPStatus.NOT_FOUND, typed_code=typed, code_error=error)


@require_safe
def open_games(request: HttpRequest) -> HttpResponse:
    return HttpResponse(OpenGames().render(open_invitations(), browser.current_actor(request)))


def _page(request: HttpRequest, *, form: StartForm | None = None, status: int = 200, **extra: Any) -> HttpResponse:
    player = browser.current_player(request)
    if form is None:
        remembered = request.session.get(REMEMBERED_OPTIONS, {})
        form = StartForm.prefilled(remembered, request.GET, player.name if player else "")
    if player and player.kind == Kind.MEMBER:
        form.fields["name"].widget.attrs["readonly"] = True
    actor = browser.actor_for(request, player)
    context: dict[str, Any] = {
        "form": form,
        "player": player,
        "open_games": OpenGames().render(open_invitations(), actor),
        "as_host": as_host(actor),
    }
    if player or actor.device:
        context["your_games"] = your_games(actor)
        context["opponents"] = recent_opponents(player, OPPONENTS_SHOWN) if player else []
    return render(request, "home/home.html", context | extra, status=status)
