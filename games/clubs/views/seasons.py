"""A season's tables: on a page, in a sheet, and on the projector."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_safe

from games.clubs import sheets, tables
from games.clubs.models import Club
from games.clubs.topics import ClubScreenTopic, TablesTopic
from games.clubs.views.lookup import club_or_404, followed_club_or_404, may_manage
from games.refusals import require
from games.tournaments.refusals import TournamentReason
from games.web.exports import spreadsheet
from games.web.links import shared_link

SHEETS = {"ladder": sheets.ladder_rows, "season": sheets.season_rows}


@require_safe
def season_page(request: HttpRequest, code: str, number: int) -> HttpResponse:
    club = club_or_404(request, code)
    season = get_object_or_404(club.seasons, number=number)
    if code != club.code:
        return redirect("club_season", club.code, number)
    context = {"club": club, "season": season, "may_manage": may_manage(request, club)}
    return render(
        request, "clubs/season.html", context | {"tables": TablesTopic(code, number).value_of(club).render()}
    )


@require_safe
def tables_part(request: HttpRequest, code: str, number: int) -> HttpResponse:
    club = followed_club_or_404(request, code)
    if number:
        get_object_or_404(club.seasons, number=number)
    return HttpResponse(TablesTopic(code, number).value_of(club).render())


@require_safe
def sheet(request: HttpRequest, code: str, table: str, kind: str, number: str | None = None) -> HttpResponseBase:
    club = club_or_404(request, code)
    require(not club.hides_lower_half or may_manage(request, club), TournamentReason.ONLY_FOR_THE_HOST)
    season = get_object_or_404(club.seasons, number=number) if number else club.seasons.latest()
    rows = SHEETS[table](tables.tables_at(season, tables.stamp_of(season)))
    return spreadsheet(f"{table}-{season.number}", kind, rows, is_heading_bare=True)


@require_safe
def screen(request: HttpRequest, code: str) -> HttpResponse:
    club = club_or_404(request, code)
    if code != club.code:
        return redirect("club_screen", club.code)
    return render(request, "clubs/screen.html", {"club": club, "screen": _projected(request, club)})


@require_safe
def screen_part(request: HttpRequest, code: str) -> HttpResponse:
    return HttpResponse(_projected(request, followed_club_or_404(request, code)))


def _projected(request: HttpRequest, club: Club) -> str:
    origin = shared_link(request, club.get_absolute_url()).origin
    return ClubScreenTopic(club.code, origin).value_of(club).render()
