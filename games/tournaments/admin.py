from functools import partial
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.admin.actions import ViewOnly, reasoned_action
from games.models.codes import read_code
from games.tournaments import services
from games.tournaments.models import Phase, Tournament


class HostedAdmin(ViewOnly):
    """Something that has a host. Whoever may end a match may also look after it."""

    acting_permission = "games.end_match"

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_act_permission(request) or super().has_view_permission(request, obj)


@admin.register(Tournament)
class TournamentAdmin(HostedAdmin):
    actions = [
        reasoned_action("start", _("Start"), services.start, permission="act"),
        reasoned_action("pause", _("Pause"), partial(services.set_paused, is_paused=True), permission="act"),
        reasoned_action("resume", _("Resume"), partial(services.set_paused, is_paused=False), permission="act"),
        reasoned_action("extend", _("Extend deadline"), services.extend, permission="act"),
        reasoned_action("finish", _("Finish early"), services.finish_early, permission="act"),
    ]
    list_display = ["__str__", "code", "format", "phase", "round", "host", "created_at"]
    list_filter = ["phase", "format"]
    list_select_related = ["host"]
    search_fields = ["name", "code"]
    fields = [
        *("name", "code", "host", "hosts_page", "format", "board", "games_planned", "turn_seconds", "round_days"),
        *("phase", "is_paused", "round", "rounds", "deadline", "created_at", "finished_at"),
    ]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Tournament], search_term: str) -> Any:
        found, may_have_doubles = super().get_search_results(request, queryset, search_term)
        return found | queryset.filter(code=read_code(search_term) or ""), may_have_doubles

    def needless_actions(self, tournament: Tournament) -> set[str]:
        if tournament.phase == Phase.RUNNING:
            return {"start", "pause" if tournament.is_paused else "resume"}
        return {"pause", "resume", "extend"} | ({"start", "finish"} if tournament.phase == Phase.FINISHED else set())

    @admin.display(description=_("board"))
    def board(self, tournament: Tournament) -> str:
        return str(tournament.terms.board)

    @admin.display(description=_("host's page"))
    def hosts_page(self, tournament: Tournament) -> str:
        url = reverse("manage_tournament", args=[tournament.code])
        return format_html('<a href="{}">{}</a>', url, _("Rename or remove players, and give or correct results"))
