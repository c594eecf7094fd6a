from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.admin.actions import ViewOnly
from games.clubs.models import Club
from games.models import Kind


@admin.register(Club)
class ClubAdmin(ViewOnly):
    """Whoever may end a match may also look after clubs, on their hosts' own pages."""

    acting_permission = "games.end_match"
    list_display = ["name", "code", "names", "hosted_by", "created_at"]
    search_fields = ["name", "code"]
    fields = ["name", "code", "names", "hosted_by", "hosts_page", "created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        names = Count("members", filter=Q(members__player__kind=Kind.PERSONA))
        clubs: QuerySet[Club] = super().get_queryset(request).annotate(name_count=names)
        return clubs.prefetch_related("hosts__player")

    def has_module_permission(self, request: HttpRequest) -> bool:
        return self.has_view_permission(request)

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.has_act_permission(request) or super().has_view_permission(request, obj)

    @admin.display(description=_("Members"), ordering="name_count")
    def names(self, club: Any) -> int:
        return int(club.name_count)

    @admin.display(description=_("Hosts"))
    def hosted_by(self, club: Club) -> str:
        return ", ".join(map(str, club.hosts.all())) or "-"

    @admin.display(description=_("host's page"))
    def hosts_page(self, club: Club) -> str:
        url = reverse("manage_club", args=[club.code])
        return format_html('<a href="{}">{}</a>', url, _("Edit the roster, add a host, or delete the club"))
