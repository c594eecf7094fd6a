from http import HTTPStatus
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.ephemeral import presence
from games.ephemeral.rates import NEW_MATCHES
from games.models import Kind, Match, Mode, Player, Status
from games.queries.matches import listed_invitations, unfinished_matches
from games.queries.snapshot import Seat, Snapshot
from games.rules import Mark
from games.services import players
from games.services.actor import Actor
from games.services.matches import start_match
from games.services.refusals import Reason, Refusal, require
from games.web import errors, identity
from games.web.forms import StartForm
from games.web.lookup import find_match

REMEMBERED_OPTIONS = "options"
OPEN_GAMES_SHOWN = 30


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
    address, data = identity.client_address(request), form.cleaned_data
    # Asked early as well, so that refused requests leave no guests behind.
    require(NEW_MATCHES.has_room(address), Reason.TOO_MANY_MATCHES)
    mode = form.mode()
    owner = identity.own_player(request, data["name"])
    opponent: Player | None = None
    if mode == Mode.SAME_SCREEN:
        host, opponent = players.screen_players(owner=owner, names=(data["name"], data["partner"]))
    else:
        host = identity.introduce(request, data["name"])
    if mode == Mode.COMPUTER:
        opponent = players.computer_player(data["level"] or form.DEFAULTS["level"])
    request.session[REMEMBERED_OPTIONS] = form.to_remember(own_name=owner.name)
    host_mark, first = form.draw_marks()
    return start_match(
        host=host,
        terms=form.terms(),
        opponent=opponent,
        host_mark=host_mark,
        first=first,
        screen_owner=owner if mode == Mode.SAME_SCREEN else None,
        lent_seats=None if owner in (host, opponent) else {identity.as_device(request): host_mark},
        listed=data["listed"],
        address=address,
    )


@require_safe
def go_to_code(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if snapshot := find_match(typed, identity.current_actor(request)):
        return redirect("match", snapshot.match.code)
    error = _("No match has that code. It has ten letters and digits, like BCDFG-23456.")
    return _page(request, status=HTTPStatus.NOT_FOUND, typed_code=typed, code_error=error)


@require_safe
def open_games(request: HttpRequest) -> HttpResponse:
    return HttpResponse(render_open_games(open_invitations(), identity.current_actor(request)))


def open_invitations() -> list[Match]:
    hosts = {(match.pk, Mark.X if match.player_x_id else Mark.O): match for match in listed_invitations()}
    present = presence.present_among(hosts)
    return [match for seat, match in hosts.items() if seat in present][:OPEN_GAMES_SHOWN]


def hosted_among(invitations: list[Match], actor: Actor) -> tuple[Match, ...]:
    return tuple(each for each in invitations if each.creator_id == actor.player_id or actor.device in each.lent_seats)


def render_open_games(invitations: list[Match], actor: Actor) -> str:
    return render_to_string("home/open_games.html", {"matches": invitations, "own": hosted_among(invitations, actor)})


def _page(request: HttpRequest, *, form: StartForm | None = None, status: int = 200, **extra: Any) -> HttpResponse:
    player = identity.current_player(request)
    if form is None:
        remembered = request.session.get(REMEMBERED_OPTIONS, {})
        form = StartForm.prefilled(remembered, request.GET, player.name if player else "")
    if player and player.kind == Kind.MEMBER:
        form.fields["name"].widget.attrs["readonly"] = True
    actor = identity.actor_for(request, player)
    context = {
        "form": form,
        "player": player,
        "your_games": _your_games(actor),
        "open_games": render_open_games(open_invitations(), actor),
    }
    return render(request, "home/home.html", context | extra, status=status)


def _your_games(actor: Actor) -> list[dict[str, Any]]:
    rows = []
    for snapshot in unfinished_matches(actor.player_id, actor.device):
        marks, game = actor.marks_in(snapshot), snapshot.game
        is_asked = game.offer_by and game.offer_by not in marks
        if snapshot.match.status == Status.WAITING:
            state = _("waiting for a friend")
        elif snapshot.is_between_games:
            state = _("between games")
        else:
            state = _("your turn") if snapshot.mover in marks else _("their turn")
        rows.append(
            {
                "match": snapshot.match,
                "others": [seat for seat in _others(snapshot, actor) if seat],
                "state": state,
                "needs_you": bool(snapshot.mover in marks or is_asked),
            }
        )
    return sorted(rows, key=lambda row: not row["needs_you"])


def _others(snapshot: Snapshot, actor: Actor) -> list[Seat | None]:
    """The opponent; or both players, where two others play on this screen."""
    marks = actor.marks_in(snapshot)
    own = marks[0] if len(marks) == 1 else actor.own_mark(snapshot)
    return [snapshot.seat(mark) for mark in Mark if mark is not own]
