"""The host's own page."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from games.http import errors
from games.http.fields import whole_number
from games.http.redirects import next_page
from games.models import Kind, Level
from games.models.names import MAX_NAME_LENGTH, clean_name
from games.refusals import Reason, Refusal, require
from games.tournaments import services
from games.tournaments.formats.results import PairingOutcome
from games.tournaments.models import Attendance, Entry, Naming, Pairing, Phase, Tournament
from games.tournaments.presenting.cards import card_for
from games.tournaments.presenting.points import points_html
from games.tournaments.presenting.standing import progress_context
from games.tournaments.queries import Table
from games.tournaments.refusals import TournamentReason
from games.tournaments.topics import ManageTopic
from games.tournaments.views.handover import link_to_host_role, link_to_place
from games.tournaments.views.lookup import may_manage, tournament_or_404
from games.web.forms import JoinForm

ACTIONS: dict[str, Callable[[Tournament], None]] = {
    "start": services.start,
    "pause": partial(services.set_paused, is_paused=True),
    "resume": partial(services.set_paused, is_paused=False),
    "extend": services.extend,
    "finish": services.finish_early,
    "close-joining": partial(services.set_joining_closed, is_closed=True),
    "open-joining": partial(services.set_joining_closed, is_closed=False),
    "let-programs": partial(services.let_programs_join, may_join=True),
    "bar-programs": partial(services.let_programs_join, may_join=False),
}


@require_http_methods(["GET", "HEAD", "POST"])
def manage(request: HttpRequest, code: str) -> HttpResponse:
    tournament = tournament_or_404(request, code)
    require(may_manage(request, tournament), TournamentReason.NOT_THE_HOST)
    context: dict[str, Any] = {}
    if request.method == "POST":
        try:
            context = _act(request, tournament)
        except Refusal as refusal:
            errors.tell(request, refusal)
        if not context:
            return redirect(next_page(request) if "next" in request.GET else request.get_full_path())
    table = Table(tournament)
    number = whole_number(request.GET.get("round", "")) or tournament.round
    points = {row.player: points_html(row.points) for row in table.standings}
    entries = _entries_to_manage(table)
    context |= progress_context(tournament) | {
        "following": ManageTopic.following_of(tournament),
        "entries": [(entry, name, points.get(entry.pk)) for entry, name in entries],
        "awaiting": [entry for entry, _name in entries if entry.awaits_approval and not entry.is_out],
        "namings": Naming.choices,
        "levels": Level.choices,
        "round": number,
        "rounds": range(1, tournament.round + 1),
        "cards": [card_for(table, each) for each in table.in_round(number) if each.result.x],
    }
    return render(request, "tournaments/manage.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def remove_several(request: HttpRequest, code: str) -> HttpResponse:
    tournament = tournament_or_404(request, code)
    require(may_manage(request, tournament), TournamentReason.NOT_THE_HOST)
    if tournament.phase == Phase.FINISHED:
        return redirect("manage_tournament", tournament.code)
    if ticked := set(filter(None, map(whole_number, request.POST.getlist("id")))):
        services.remove_all(tournament, ticked)
        messages.success(request, _("The players that you ticked have been removed."))
        return redirect("manage_tournament", tournament.code)
    if request.method == "POST":
        messages.error(request, _("Tick the players to remove first."))
    entries = [(entry, name) for entry, name in _entries_to_manage(Table(tournament)) if not entry.is_out]
    has_programs = any(entry.player.kind == Kind.PROGRAM for entry, name in entries)
    context = {"tournament": tournament, "entries": entries, "has_programs": has_programs}
    return render(request, "tournaments/remove_several.html", context)


def _entries_to_manage(table: Table) -> list[tuple[Entry, str]]:
    """Return every entry whose name some screen shows, with that name. Those who are out come last."""
    in_the_table = {row.player for row in table.standings}
    shown = [
        entry for pk, entry in table.entries.items() if pk in in_the_table or entry.attendance == Attendance.REMOVED
    ]
    shown.sort(key=lambda entry: entry.is_out)
    return [(entry, table.names[entry.pk]) for entry in shown if entry.player.kind != Kind.DELETED]


def _act(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """Return whatever the page must show in answer."""
    action = request.POST.get("action", "")
    if action in ACTIONS:
        ACTIONS[action](tournament)
        if action == "extend":
            messages.success(request, _("Every running clock, and the round, has more time."))
        elif action == "finish":
            messages.success(request, _("The tournament is finished."))
    elif action == "naming":
        require(request.POST.get("names") in Naming.values, Reason.MALFORMED)
        services.set_naming(tournament, naming=request.POST["names"])
        messages.success(request, _("That holds for whoever joins from now on."))
    elif "approve" in request.POST:
        services.rename_all(tournament, _approved_names(request))
    elif "keep" in request.POST:
        entry = get_object_or_404(tournament.entries, pk=whole_number(request.POST["keep"]))
        services.rename(entry, name=entry.alias)
    elif action == "move-host":
        require(not tournament.has_organiser, Reason.MALFORMED)
        link = link_to_host_role(request, tournament)
        return {"link": link, "link_for": _("your role as host"), "link_from": tournament.host}
    elif action == "add-computer":
        require(request.POST.get("level") in Level.values, Reason.MALFORMED)
        services.add_computer(tournament, level=request.POST["level"])
        messages.success(request, _("The computer has a place."))
    elif action == "result":
        _give_result(request, tournament, _chosen(request, tournament.pairings))
    else:
        return _act_on_entry(request, action, _chosen(request, tournament.entries))
    return {}


def _approved_names(request: HttpRequest) -> dict[int, str]:
    """Return, by entry, the names that were approved. They are those that the page showed, not any typed since."""
    pressed = request.POST["approve"]
    shown = dict(zip(request.POST.getlist("waiting"), request.POST.getlist("shown"), strict=False))
    names = {whole_number(pk): clean_name(name) for pk, name in shown.items() if pressed in (pk, "all")}
    return {pk: name[:MAX_NAME_LENGTH] for pk, name in names.items() if pk and name}


def _chosen(request: HttpRequest, rows: Any) -> Any:
    given = whole_number(request.POST.get("id", ""))
    require(given is not None, Reason.MALFORMED)
    return get_object_or_404(rows, pk=given)


def _give_result(request: HttpRequest, tournament: Tournament, pairing: Pairing) -> None:
    require(request.POST.get("outcome") in list(PairingOutcome), Reason.MALFORMED)
    services.give_result(pairing, outcome=PairingOutcome(request.POST["outcome"]), was_over="over" in request.POST)
    note = _("Later rounds stay as they were drawn.") if pairing.round < tournament.round else ""
    messages.success(request, " ".join([_("The table has the result."), note]))


def _act_on_entry(request: HttpRequest, action: str, entry: Entry) -> dict[str, Any]:
    if action == "move":
        require(entry.player.is_person and not entry.is_out, Reason.MALFORMED)
        return {"link": link_to_place(request, entry), "link_for": str(entry), "link_from": entry.player}
    if action == "remove":
        services.remove(entry)
        messages.success(request, _("%(name)s has been removed.") % {"name": entry})
    elif (form := JoinForm(request.POST)).is_valid():
        require(action == "rename" and not entry.tournament.has_organiser, Reason.MALFORMED)
        services.rename(entry, name=form.cleaned_data["name"])
        messages.success(request, _("Every screen of the tournament has the new name."))
    else:
        messages.error(request, " ".join(map(str, form.errors["name"])))
    return {}
