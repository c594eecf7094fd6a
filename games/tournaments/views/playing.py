"""The pages that everyone sees."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_safe

from games.http import errors
from games.http.fields import whole_number
from games.identity import browser
from games.live.topics import Topic
from games.models.codes import spell_code
from games.refusals import Refusal
from games.services.players import is_made_up
from games.tournaments import presenting, services, topics
from games.tournaments.models import Attendance, Entry, Format, Phase, Tournament
from games.tournaments.queries import Table, entry_in, is_host, matches_being_played
from games.tournaments.topics import BoardsTopic, PhaseTopic, TableTopic
from games.tournaments.views.lookup import may_manage, tournament_or_404
from games.web.exports import Row, spreadsheet
from games.web.forms import JoinForm
from games.web.links import shared_link


@require_http_methods(["GET", "HEAD", "POST"])
def tournament_page(request: HttpRequest, code: str) -> HttpResponse:
    tournament = tournament_or_404(request, code)
    if request.method == "POST":
        return _join_or_leave(request, tournament)
    if code != tournament.code:
        return redirect(tournament)
    entry = entry_in(tournament, browser.current_player(request))
    if entry and tournament.phase == Phase.RUNNING:
        if topics.AUTOMATIC not in request.GET and entry.attendance == Attendance.ABSENT:
            with suppress(Refusal):
                services.join(tournament, player=entry.holder)
        elif topics.AUTOMATIC in request.GET and tournament.is_live and (match := _match_of(entry)):
            return redirect("match", match)  # It became ready while they were on their way here.
    return _page(request, tournament)


def _match_of(entry: Entry) -> str | None:
    return matches_being_played([entry.pk]).get(entry.pk)


def _join_or_leave(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    form = JoinForm(request.POST)
    entry = entry_in(tournament, browser.current_player(request))
    if not form.is_valid():
        return _page(request, tournament, form)
    try:
        if "leave" in request.POST:
            if entry:
                services.leave(entry)
        elif entry:
            services.join(tournament, player=entry.holder)
        else:
            services.require_room(tournament)  # Early, so that latecomers leave no guests behind.
            name = form.cleaned_data["name"]
            someone = browser.introduce(request, name)
            player = browser.own_player(request, name)
            services.join(tournament, player=player, alias="" if someone == player else someone.name)
    except Refusal as refusal:
        errors.tell(request, refusal)
    return redirect(tournament)


def _page(request: HttpRequest, tournament: Tournament, form: JoinForm | None = None) -> HttpResponse:
    following_phase = PhaseTopic(tournament.pk).following()
    player = browser.current_player(request)
    context = _table_context(request, tournament) | {"following_phase": following_phase}
    if entry := entry_in(tournament, player):
        context["following_place"] = topics.following_place(tournament, entry)
        entry.refresh_from_db()
        entrant = presenting.entrants_in(tournament.code, context["following"]).get(entry.pk)
        context |= {"entry": entry, "match_code": _match_of(entry), "entrant": entrant}
    form = form or JoinForm(initial={"name": "" if player is None or is_made_up(player.name) else player.name})
    form.fields["name"].widget.attrs["readonly"] = request.user.is_authenticated
    context |= {
        "form": form,
        "player": player,
        "is_host": is_host(tournament, player),
        "may_manage": may_manage(request, tournament, player),
        **_invitation(request, tournament),
    }
    return render(request, "tournaments/tournament.html", context)


def _invitation(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    return {"link": shared_link(request, tournament.get_absolute_url()), "code": spell_code(tournament.code)}


def _as_it_stands(tournament: Tournament, topic: Topic) -> dict[str, Any]:
    following = topic.following()
    tournament.refresh_from_db()
    starts = tournament.next_round_at
    ms_left = max(0, round((starts - timezone.now()).total_seconds() * 1000)) if starts else None
    return {"tournament": tournament, "following": following, "ms_left": ms_left}


def _table_context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    context = _as_it_stands(tournament, TableTopic(tournament.pk))
    number = min(whole_number(request.GET.get("round", "")) or 0, tournament.round)
    table = presenting.render_table(tournament.pk, tournament.code + context["following"], number)
    return context | {"table": table, "round_asked": number}


@require_safe
def table(request: HttpRequest, code: str) -> HttpResponse:
    return render(request, "tournaments/standing.html", _table_context(request, tournament_or_404(request, code)))


@require_safe
def screen(request: HttpRequest, code: str) -> HttpResponse:
    tournament = tournament_or_404(request, code)
    context = _as_it_stands(tournament, BoardsTopic(tournament.pk))
    stamp = tournament.code + TableTopic(tournament.pk).read().stamp
    context = presenting.screen_context(tournament.pk, stamp) | context | _invitation(request, tournament)
    context["boards"] = presenting.live_boards(context["playing"])
    context["more_boards"] = len(context["playing"]) - len(context["boards"])
    context["home"] = shared_link(request, reverse("home"))
    return render(request, "tournaments/screen.html", context)


@require_safe
def results(request: HttpRequest, code: str, kind: str) -> HttpResponseBase:
    return spreadsheet("results", kind, _result_rows(Table(tournament_or_404(request, code))), is_heading_bare=True)


def _result_rows(table: Table) -> Iterator[Row]:
    tie_breaks: dict[str, list[str]] = {Format.SWISS: ["buchholz"], Format.ROUND_ROBIN: ["sonneborn_berger"]}
    more = tie_breaks.get(table.tournament.format, [])
    yield ["rank", "name", "points", *more, *(["tag"] if table.tags else [])]
    for row in table.standings:
        figures = [int(each) if each.is_integer() else each for each in (row.points, float(row.tie_break))]
        tag = [table.tags.get(row.player, "")] if table.tags else []
        yield [row.rank, table.names[row.player], *figures[: 1 + len(more)], *tag]
