"""The pages that everyone sees."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from games.http import errors
from games.http.fields import whole_number
from games.http.redirects import next_page
from games.identity import browser, naming
from games.models.codes import spell_code
from games.refusals import Refusal, require
from games.tournaments import services, topics
from games.tournaments.models import OUT, Attendance, Entry, Format, Naming, Phase, Tournament
from games.tournaments.organisers import hides_lower_half
from games.tournaments.presenting.own import entrant_in
from games.tournaments.presenting.points import as_number
from games.tournaments.presenting.standing import table_at
from games.tournaments.queries import Table, awaiting_approval, entries_in, matches_being_played
from games.tournaments.refusals import TournamentReason
from games.tournaments.topics import EntryTopic, PhaseTopic, PlaceTopic, RoundTopic, ScreenTopic, TableTopic
from games.tournaments.views.lookup import is_host, may_manage, own_entry, tournament_or_404
from games.web.exports import Row, spreadsheet
from games.web.forms import JoinForm
from games.web.links import shared_link
from games.web.naming import asks_about_names


@require_http_methods(["GET", "HEAD", "POST"])
@asks_about_names
def tournament_page(request: HttpRequest, code: str) -> HttpResponse:
    tournament = tournament_or_404(request, code)
    if request.method == "POST":
        return _join_or_leave(request, tournament)
    if code != tournament.code:
        return redirect(tournament)
    entry = own_entry(request, tournament)
    if entry and tournament.phase == Phase.RUNNING:
        if topics.AUTOMATIC not in request.GET and entry.attendance == Attendance.ABSENT:
            with suppress(Refusal):
                services.join(tournament, player=entry.player)
            tournament.refresh_from_db()
        elif topics.AUTOMATIC in request.GET and tournament.is_live and (match := _match_of(entry)):
            return redirect("match", match)  # It became ready while they were on their way here.
    return _page(request, tournament)


def _match_of(entry: Entry) -> str | None:
    return matches_being_played([entry.pk]).get(entry.pk)


def _join_or_leave(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = JoinForm(request.POST)
    entry = own_entry(request, tournament)
    if not form.is_valid():
        return _page(request, tournament, form)
    try:
        if "leave" in request.POST:
            if entry:
                services.leave(entry)
        elif entry and not form.cleaned_data["name"]:
            services.join(tournament, player=entry.player)
            if "next" in request.GET:
                messages.success(request, _("You are back in, from the next round."))
        else:
            if not entry:
                services.require_room(tournament)  # Early, so that latecomers leave no guests behind.
            here = entries_in(tournament, browser.people(request))
            # Or another name would be all that it takes to come back.
            require(all(each.attendance != Attendance.REMOVED for each in here), TournamentReason.REMOVED)
            services.join(tournament, player=naming.introduce(request, form.cleaned_data["name"]))
    except Refusal as refusal:
        errors.tell(request, refusal)
    return redirect(next_page(request) if "next" in request.GET else tournament)


def _page(request: HttpRequest, tournament: Tournament, form: JoinForm | None = None) -> HttpResponse:
    context = _own_part(request, tournament)
    context["standing"] = _standing(request, tournament)
    player = context["player"]
    if (entry := context["entry"]) and tournament.is_live and tournament.phase != Phase.FINISHED:
        context["following_place"] = PlaceTopic(tournament.pk, entry.pk).following()
    if not entry:
        # Whoever is playing now has no place, but someone else at this device may.
        others = [guest for guest in browser.guests(request) if guest != player]
        context["others_places"] = [each for each in entries_in(tournament, others) if not each.is_out]
    context["asks_name"] = tournament.naming != Naming.FRIENDLY
    context["may_download"] = context["may_manage"] or not hides_lower_half(tournament)
    form = form.fit_to(player) if form else JoinForm.offered_to(player)
    return render(request, "tournaments/tournament.html", context | {"form": form})


def _own_part(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """Return the context of whatever on a tournament's page depends on who looks."""
    player = browser.current_player(request)
    entry = own_entry(request, tournament)
    context: dict[str, Any] = {
        "tournament": tournament,
        "player": player,
        "entry": entry,
        "is_host": is_host(request, tournament),
        "may_manage": may_manage(request, tournament),
        "link": shared_link(request, tournament.get_absolute_url()),
        "code": spell_code(tournament.code),
    }
    if context["may_manage"]:
        context["following_phase"] = PhaseTopic.following_of(tournament)
        context["names_waiting"] = awaiting_approval(tournament).count()
    if entry:
        context["following_entry"] = EntryTopic(entry.pk).following()
        entry.refresh_from_db()
        tournament.refresh_from_db()
        context["entrant"] = entrant_in(table_at(tournament.code, tournament.version), entry.pk)
        context["match_code"] = _match_of(entry)
    return context


def _standing(request: HttpRequest, tournament: Tournament) -> str:
    number = min(whole_number(request.GET.get("round", "")) or 0, tournament.round)
    topic = RoundTopic(tournament.pk, number) if number else TableTopic(tournament.pk)
    return topic.value_of(tournament).render()


@require_safe
def own_part(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "tournaments/own_part.html", _own_part(request, tournament_or_404(request, code)))


@require_safe
def absences(request: HttpRequest) -> HttpResponse:
    return render(request, "tournaments/on_every_page.html", {"refreshed_for": request.GET.get("from") or "/"})


@require_safe
def awaited_round(request: HttpRequest, code: str) -> HttpResponse:
    """Answer a page on which a player passes the time, once the tournament's phase has changed."""
    tournament = tournament_or_404(request, code)
    context = {"tournament": tournament, "following_phase": PhaseTopic.following_of(tournament)}
    return render(request, "tournaments/awaited_round.html", context)


@require_safe
def table(request: HttpRequest, code: str) -> HttpResponse:
    return HttpResponse(_standing(request, tournament_or_404(request, code)))


@require_safe
def screen(request: HttpRequest, code: str) -> HttpResponse:
    tournament = tournament_or_404(request, code)
    topic = ScreenTopic(tournament.pk, shared_link(request, tournament.get_absolute_url()).origin)
    context = {"tournament": tournament, "screen": topic.value_of(tournament).render()}
    return render(request, "tournaments/screen.html", context)


@require_safe
def results(request: HttpRequest, code: str, kind: str) -> HttpResponseBase:
    tournament = tournament_or_404(request, code)
    require(not hides_lower_half(tournament) or may_manage(request, tournament), TournamentReason.ONLY_FOR_THE_HOST)
    return spreadsheet("results", kind, _result_rows(Table(tournament)), is_heading_bare=True)


def _result_rows(table: Table) -> Iterator[Row]:
    tie_breaks: dict[str, list[str]] = {Format.SWISS: ["buchholz"], Format.ROUND_ROBIN: ["sonneborn_berger"]}
    more = tie_breaks.get(table.tournament.format, [])
    removed = {row.player for row in table.standings if table.entries[row.player].attendance in OUT}
    yield ["rank", "name", "points", *more, *(["tag"] if table.tags else []), *(["status"] if removed else [])]
    for row in table.standings:
        figures = [as_number(row.points), as_number(row.tie_break)][: 1 + len(more)]
        tag = [table.tags.get(row.player, "")] if table.tags else []
        status = table.entries[row.player].get_attendance_display() if row.player in removed else ""
        yield [row.rank or "", table.names[row.player], *figures, *tag, *([status] if removed else [])]
