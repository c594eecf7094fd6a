"""A match's address, and the plain requests that stand in for its socket."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.http import errors
from games.http.fields import read_action
from games.http.redirects import next_page
from games.identity import browser, changes, naming
from games.models import Player, Status
from games.presenting.cells import row_and_column
from games.presenting.outdated import for_outdated_page, is_outdated
from games.queries.matches import load_snapshot
from games.queries.snapshot import Snapshot
from games.refusals import FAULT, Reason, Refusal, require
from games.services import reactions
from games.services.actor import Actor
from games.services.blocks import require_no_block
from games.services.matches import join_match
from games.services.play import act, with_board_seen
from games.services.strangers import play_computer_meanwhile
from games.tasks import advice
from games.web.forms import JoinForm
from games.web.home import REMEMBERED_OPTIONS
from games.web.lookup import match_or_404
from games.web.match_page import render_for, render_match_page
from games.web.naming import asks_about_names
from games.web.start_forms import StartForm

MatchView = Callable[[HttpRequest, str], HttpResponse]


def form_of_match(view: MatchView) -> MatchView:
    """Make a view answer only a POST. A reload, Back or a sign-in can turn that into a GET, which gets the match."""

    @wraps(view)
    def guarded(request: HttpRequest, code: str) -> HttpResponse:
        return view(request, code) if request.method == "POST" else redirect("match", code)

    return guarded


@require_http_methods(["GET", "HEAD", "POST"])
def match_page(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, actor = match_or_404(request, code)
    if request.method == "POST":
        return _act(request, snapshot, actor)
    if code != snapshot.match.code:
        return redirect("match", snapshot.match.code)
    if snapshot.match.moved_to and actor.marks_in(snapshot):
        return redirect("match", snapshot.match.moved_to)
    # A page without JavaScript says so by this address. Merely being asked for proves nothing: it may never show.
    if request.GET.get("seen") == str(snapshot.game.number):
        snapshot = with_board_seen(snapshot, actor)
    return render_match_page(request, snapshot, actor)


@asks_about_names
@form_of_match
def join(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, actor = match_or_404(request, code)
    form = JoinForm(request.POST)
    if actor.marks_in(snapshot):
        return redirect("match", snapshot.match.code)
    if not form.is_valid():
        return render_match_page(request, snapshot, actor, join_form=form.fit_to(browser.current_player(request)))
    try:
        # Asked early as well, so that those who are refused leave no guests behind.
        require(snapshot.match.status != Status.CANCELLED, Reason.MATCH_OVER)
        require(snapshot.match.status == Status.WAITING or changes.is_known(request), Reason.SEAT_TAKEN)
        if not actor.people:
            require_no_block(None, snapshot.match.creator_id, Reason.SEAT_CLOSED, browser=actor.browser)
        player = _who_joins(request, snapshot, form.cleaned_data["name"])
        actor = browser.current_actor(request)
        render_for(join_match(match_id=snapshot.match.id, player=player, actor=actor), actor)
    except Refusal as refusal:
        if refusal.reason in (Reason.SEAT_CLOSED, Reason.YOU_HAVE_BLOCKED) and not snapshot.invited:
            form.add_error(None, errors.report(refusal.reason)["message"])  # The form stays, above the board.
            return render_match_page(request, snapshot, actor, join_form=form.fit_to(browser.current_player(request)))
        return refuse(request, snapshot, refusal)
    return redirect("match", snapshot.match.code)


def _who_joins(request: HttpRequest, snapshot: Snapshot, name: str) -> Player:
    """Return whoever gave this name; or, for a challenge, whichever of the browser's players it is for."""
    if snapshot.invited is None:
        return naming.introduce(request, name)
    for person in browser.players(request):
        if person.pk == snapshot.invited.player_id:
            return person
    raise Refusal(Reason.NOT_INVITED)


@form_of_match
def play_computer(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, actor = match_or_404(request, code)
    if snapshot.match.status != Status.WAITING:
        return redirect("match", snapshot.match.code)
    level = request.session.get(REMEMBERED_OPTIONS, {}).get("level") or StartForm.DEFAULTS["level"]
    try:
        match = play_computer_meanwhile(snapshot, actor=actor, level=level)
    except Refusal as refusal:
        return refuse(request, snapshot, refusal)
    messages.info(request, _("Still looking. This page will tell you when someone comes."))
    return redirect(match)


@require_safe
def updates(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, actor = match_or_404(request, code)
    has_board = request.GET.get("version") == str(snapshot.version)
    update = render_for(snapshot, actor, is_in_view="hidden" not in request.GET).whole(with_board=not has_board)
    return JsonResponse(for_outdated_page(update) if is_outdated(request.GET) else update)


@form_of_match
def hint(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, actor = match_or_404(request, code)
    try:
        row, column = advice.hint(snapshot=snapshot, actor=actor)
    except Refusal as refusal:
        return refuse(request, snapshot, refusal)
    text = _("Try row %(row)d, column %(column)d.") % row_and_column((row, column))
    if errors.wants_json(request):
        return JsonResponse({"cell": f"{row},{column}", "turnToken": snapshot.game.turn_token, "message": text})
    return render_match_page(request, snapshot, actor, hint=(row, column), notice=text)


@form_of_match
def react(request: HttpRequest, code: str) -> HttpResponse:
    snapshot, actor = match_or_404(request, code)
    try:
        reactions.react(snapshot=snapshot, actor=actor, reaction=request.POST.get("reaction", ""))
    except Refusal as refusal:
        return refuse(request, snapshot, refusal)
    return JsonResponse({})


def _act(request: HttpRequest, snapshot: Snapshot, actor: Actor) -> HttpResponse:
    try:
        after = act(match_id=snapshot.match.id, actor=actor, action=read_action(request.POST), cached=snapshot)
    except Refusal as refusal:
        if refusal.reason.status == FAULT:
            raise  # The database is in no state to be read again.
        return refuse(request, snapshot, refusal, render_for(load_snapshot(snapshot.match.id), actor).whole())
    if errors.wants_json(request):
        return JsonResponse(render_for(after, actor).whole())
    if "next" in request.GET:  # An offer that was declined or withdrawn from a list.
        return redirect(next_page(request))
    return redirect("match", after.match.rematch_code or after.match.code)


def refuse(
    request: HttpRequest, snapshot: Snapshot, refusal: Refusal, update: dict[str, Any] | None = None
) -> HttpResponse:
    error = errors.report(refusal.reason)
    if errors.wants_json(request):
        return JsonResponse((update or {}) | {"error": error}, status=refusal.reason.status)
    if refusal.reason is not Reason.REPEAT:
        messages.error(request, error["message"])
    return redirect("match", snapshot.match.code)
