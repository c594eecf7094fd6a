from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.http import errors
from games.http.addresses import client_address
from games.identity import browser
from games.limits import NEW_MATCHES
from games.models import Kind, Match, Mode, Player
from games.queries.inbox import recent_opponents
from games.refusals import Reason, Refusal, require
from games.services import players
from games.services.lookup import find_match
from games.services.matches import start_match
from games.services.strangers import play_anyone
from games.web.forms import StartForm
from games.web.inbox import your_games
from games.web.lobby import open_invitations, render_open_games

ANYONE = "anyone"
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
    address, data = client_address(request), form.cleaned_data
    # Asked early as well, so that refused requests leave no guests behind.
    require(NEW_MATCHES.has_room(address), Reason.TOO_MANY_MATCHES)
    mode = form.mode()
    owner = browser.own_player(request, data["name"])
    opponent: Player | None = None
    if mode == Mode.SAME_SCREEN:
        host, opponent = players.screen_players(owner=owner, names=(data["name"], data["partner"]))
    else:
        host = browser.introduce(request, data["name"])
    if mode == Mode.COMPUTER:
        opponent = players.computer_player(data["level"] or form.DEFAULTS["level"])
    request.session[REMEMBERED_OPTIONS] = form.to_remember(own_name=owner.name)
    host_mark, first = form.draw_marks()
    options: dict[str, Any] = {
        "host": host,
        "terms": form.terms(),
        "host_mark": host_mark,
        "first": first,
        "lent_seats": None if owner in (host, opponent) else {browser.as_device(request): host_mark},
        "address": address,
    }
    if mode == ANYONE:
        return play_anyone(actor=browser.current_actor(request), **options)
    screen_owner = owner if mode == Mode.SAME_SCREEN else None
    return start_match(opponent=opponent, screen_owner=screen_owner, listed=data["listed"], **options)


@require_safe
def go_to_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if snapshot := find_match(typed, browser.current_actor(request)):
        return redirect("match", snapshot.match.code)
    error = _("No match has that code, and no tournament. It has ten letters and digits, like BCDFG-23456.")
    return _page(request, status=HTTPStatus.NOT_FOUND, typed_code=typed, code_error=error)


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
        "open_games": render_open_games(open_invitations(), actor),
    }
    if player or actor.device:
        context["your_games"] = your_games(actor)
        context["opponents"] = recent_opponents(player, OPPONENTS_SHOWN) if player else []
    return render(request, "home/home.html", context | extra, status=status)
