from typing import Any

from django.contrib import admin
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.clubs.models import Club
from games.models import Kind
from games.tournaments.admin import HostedAdmin


@admin.register(Club)
class ClubAdmin(HostedAdmin):
    list_display = ["name", "code", "names", "hosted_by", "created_at"]
    search_fields = ["name", "code"]
    fields = ["name", "code", "names", "hosted_by", "hosts_page", "created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Club]:
        names = Count("members", filter=Q(members__player__kind=Kind.PERSONA))
        clubs: QuerySet[Club] = super().get_queryset(request).annotate(name_count=names)
        return clubs.prefetch_related("hosts__player")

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
