"""The Scores page: every player's totals."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from django import forms
from django.contrib import admin
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext_lazy as _

from games.admin.actions import ViewOnly
from games.admin.people import search_players
from games.models import Mode, Player, PlayerScore
from games.models.player import shown_name
from games.queries.ratings import Ladder
from games.queries.scores import Record, Selection, boards_played, games_per_day, records_by_player
from games.ratings import Rating
from games.services import counting
from games.web.board_form import BoardForm
from games.web.exports import CHUNK_ROWS, Row, Share, spreadsheet

COLUMNS = {
    "name": _("Player"),
    "games": _("Games"),
    "wins": _("Wins"),
    "ties": _("Ties"),
    "losses": _("Losses"),
    "win_rate": _("Win rate"),
    "rating": _("Rating"),
}
DEFAULT_SORT = "-wins"
CHART_HEIGHT = 80
BAR_SPACING = 20


class ScoreFilters(BoardForm):
    q = forms.CharField(label=_("Name"), required=False)
    mode = forms.ChoiceField(label=_("Mode"), choices=[("", _("All modes")), *Mode.choices], required=False)
    since = forms.DateField(label=_("From"), required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label=_("To"), required=False, widget=forms.DateInput({"type": "date"}))
    sort = forms.ChoiceField(
        choices=[(sign + column, column) for column in COLUMNS for sign in ("", "-")],
        required=False,
        widget=forms.HiddenInput,
    )

    field_order = ["q"]

    def clean(self) -> None:
        since = self.cleaned_data.get("since")
        until = self.cleaned_data.get("until")
        if since and until and since > until:
            self.add_error("until", _("This is before the first day."))

    def selection(self) -> Selection:
        return Selection(*(self.cleaned_data[field] for field in ("board", "mode", "since", "until")))


@dataclass
class Table:
    """Only ids are sorted, so that players are loaded a page at a time."""

    player_ids: list[int]
    records: dict[int, Record]
    ladder: Ladder

    def rows(self, player_ids: Any) -> list[tuple[Player, Record, Rating | None]]:
        players = Player.objects.in_bulk(player_ids)
        ratings = {each.player_id: each.rating for each in self.ladder.rankings().filter(player__in=player_ids)}
        return [(players[pk], self.records.get(pk, Record()), ratings.get(pk)) for pk in player_ids if pk in players]

    def export_rows(self) -> Iterator[Row]:
        name, *figures = map(str, COLUMNS.values())
        yield [name, str(_("Kind")), *figures]
        for start in range(0, len(self.player_ids), CHUNK_ROWS):
            for player, record, rating in self.rows(self.player_ids[start : start + CHUNK_ROWS]):
                win_rate = Share(record.wins / record.games) if record.games else ""
                yield [str(player), player.tag, record.games, *record, win_rate, rating.points if rating else ""]


def build_table(selection: Selection, players: QuerySet[Player], sort: str) -> Table:
    """Sort the players who have a game that fits. With no filter on games, those without any are listed too."""
    records = records_by_player(selection)
    ladder = Ladder.of(selection.board)
    column = sort.lstrip("-")
    # A guest who was added to an account is nobody now, and keeps only any games against that account.
    lists_everyone = selection == Selection()
    rows = players.order_by("pk").values_list("pk", "merged_into")
    ids = [pk for pk, merged_into in rows if pk in records or (lists_everyone and not merged_into)]
    if column == "name":
        # Compared here, because SQLite knows the cases of ASCII only.
        names = {pk: shown_name(kind, name).casefold() for pk, kind, name in players.values_list("pk", "kind", "name")}
        ids.sort(key=lambda pk: names.get(pk, ""), reverse=sort != column)
    elif column == "rating":
        points = dict(ladder.rankings().values_list("player", "points"))
        ids.sort(key=lambda pk: points.get(pk, 0), reverse=sort != column)
        ids.sort(key=lambda pk: pk not in points)
    else:
        nothing = Record()
        ids.sort(key=lambda pk: getattr(records.get(pk, nothing), column), reverse=sort != column)
    return Table(ids, records, ladder)


def build_chart(selection: Selection, of_players: QuerySet[Player] | None) -> dict[str, Any]:
    days = games_per_day(selection, of_players=of_players)
    most = max((count for _day, count in days), default=0)
    bars = []
    for index, (day, count) in enumerate(days):
        height = max(1, round(CHART_HEIGHT * count / (most or 1)))
        bars.append(
            {
                "day": day,
                "count": count,
                "x": index * BAR_SPACING,
                "y": CHART_HEIGHT - height,
                "height": height,
            }
        )
    years = {day.year for day, _count in days}
    day_format = "j M Y" if len(years) > 1 else "j M"
    size = {"width": len(bars) * BAR_SPACING, "height": CHART_HEIGHT}
    return {"bars": bars, "most": most, "day_format": day_format, **size}


@admin.register(PlayerScore)
class ScoreAdmin(ViewOnly):
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(self.scores_view), name="games_playerscore_changelist")]

    def scores_view(self, request: HttpRequest) -> HttpResponseBase:
        if not self.has_view_permission(request):
            raise PermissionDenied
        counting.catch_up()
        form = ScoreFilters(request.GET)
        form.offer(boards_played())
        context = self.admin_site.each_context(request) | {
            "title": _("Scores"),
            "opts": self.opts,
            "form": form,
        }
        if form.is_valid():
            sort = form.cleaned_data["sort"] or DEFAULT_SORT
            search = form.cleaned_data["q"]
            players = search_players(request, search) if search else Player.objects.all()
            table = build_table(form.selection(), players, sort)
            if "export" in request.GET:
                return spreadsheet("scores", request.GET["export"], table.export_rows())
            page = Paginator(table.player_ids, self.list_per_page).get_page(request.GET.get("page"))
            context |= {
                "page": page,
                "rows": table.rows(page.object_list),
                "columns": [_heading(column, sort) for column in COLUMNS],
                "chart": build_chart(form.selection(), players if search else None),
            }
        return TemplateResponse(request, "admin/games/scores.html", context)


def _heading(column: str, sort: str) -> dict[str, Any]:
    order = {column: "ascending", f"-{column}": "descending"}.get(sort)
    # A first click puts names from A, and figures from the highest.
    goes_down = order == "ascending" if order else column != "name"
    return {"label": COLUMNS[column], "order": order, "sort": f"-{column}" if goes_down else column}
