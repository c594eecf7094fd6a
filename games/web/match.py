"""The match page, and the plain requests that stand in for its socket."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from games.ephemeral import presence
from games.models import Status
from games.models.codes import spell_code
from games.presenting import RenderedMatch, render_match
from games.presenting.outdated import for_outdated_page, is_outdated
from games.queries.matches import load_snapshot
from games.queries.snapshot import Snapshot
from games.services.actor import Actor
from games.services.matches import join_match
from games.services.play import act
from games.services.refusals import FAULT, Reason, Refusal, require
from games.tasks import advice
from games.web import errors, identity
from games.web.fields import read_action
from games.web.forms import JoinForm
from games.web.links import shared_link
from games.web.lookup import match_or_404


@require_http_methods(["GET", "HEAD", "POST"])
def match_page(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, actor = match_or_404(request, code)
    if request.method == "POST":
        return _act(request, snapshot, actor)
    if code != snapshot.match.code:
        return redirect("match", snapshot.match.code)
    if actor.granted:
        identity.follow_rematch(request, snapshot)
        actor = identity.current_actor(request)
    return _page(request, snapshot, actor)


@require_POST
def join(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, actor = match_or_404(request, code)
    form = JoinForm(request.POST)
    if not form.is_valid():
        return _page(request, snapshot, actor, form)
    try:
        # Asked early as well, so that latecomers leave no guests behind.
        require(snapshot.match.status != Status.CANCELLED, Reason.MATCH_OVER)
        require(snapshot.match.status == Status.WAITING or identity.is_known(request), Reason.SEAT_TAKEN)
        player = identity.introduce(request, form.cleaned_data["name"])
        actor = identity.actor_for(request, player)
        _render(join_match(match_id=snapshot.match.id, player=player, actor=actor), actor)
    except Refusal as refusal:
        messages.error(request, errors.report(refusal.reason)["message"])
    return redirect("match", snapshot.match.code)


@require_safe
def updates(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, actor = match_or_404(request, code)
    has_board = request.GET.get("version") == str(snapshot.version)
    update = _render(snapshot, actor).whole(with_board=not has_board)
    return JsonResponse(for_outdated_page(update) if is_outdated(request.GET) else update)


@require_POST
def hint(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, actor = match_or_404(request, code)
    try:
        row, column = advice.hint(snapshot=snapshot, actor=actor)
    except Refusal as refusal:
        return _refuse(request, snapshot, refusal, {})
    text = _("Try row %(row)d, column %(column)d.") % {"row": row + 1, "column": column + 1}
    if errors.wants_json(request):
        return JsonResponse({"cell": f"{row},{column}", "turnToken": snapshot.game.turn_token, "message": text})
    messages.info(request, text)
    return redirect("match", snapshot.match.code)


def _act(request: HttpRequest, snapshot: Snapshot, actor: Actor) -> HttpResponse:
    try:
        after = act(match_id=snapshot.match.id, actor=actor, action=read_action(request.POST), cached=snapshot)
    except Refusal as refusal:
        if refusal.reason.status == FAULT:
            raise  # The database is in no state to be read again.
        return _refuse(request, snapshot, refusal, _render(load_snapshot(snapshot.match.id), actor).whole())
    if errors.wants_json(request):
        return JsonResponse(_render(after, actor).whole())
    return redirect("match", after.match.rematch_code or after.match.code)


def _refuse(request: HttpRequest, snapshot: Snapshot, refusal: Refusal, update: dict[str, Any]) -> HttpResponse:
    error = errors.report(refusal.reason)
    if errors.wants_json(request):
        return JsonResponse(update | {"error": error}, status=refusal.reason.status)
    messages.error(request, error["message"])
    return redirect("match", snapshot.match.code)


def _render(snapshot: Snapshot, actor: Actor) -> RenderedMatch:
    """Asking for the match is also how a player without a socket stays present."""
    marks = actor.marks_in(snapshot)
    return render_match(snapshot, marks, presence.attend(snapshot.match.id, marks))


def _page(request: HttpRequest, snapshot: Snapshot, actor: Actor, form: JoinForm | None = None) -> HttpResponse:
    marks, match = actor.marks_in(snapshot), snapshot.match
    is_waiting = match.status == Status.WAITING
    context: dict[str, Any] = {
        "snapshot": snapshot,
        "match": match,
        "edition": settings.EDITION,
        "rendered": _render(snapshot, actor),
        "marks": marks,
    }
    if is_waiting and marks:
        context |= {
            "link": shared_link(request, reverse("match", args=[match.code])),
            "code": spell_code(match.code),
        }
    elif is_waiting:
        player = identity.current_player(request)
        form = form or JoinForm(initial={"name": player.name if player else ""})
        form.fields["name"].widget.attrs["readonly"] = request.user.is_authenticated
        context |= {"join_form": form, "host": snapshot.x or snapshot.o}
    # Without JavaScript, a page refreshes itself unless that could interrupt its reader.
    context["refreshes"] = "join_form" not in context and not match.rematch_code and snapshot.mover not in marks
    return render(request, "match/match.html", context)
