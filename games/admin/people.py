"""Players and accounts."""

import re
from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.admin.actions import ReasonForm, ViewOnly, reasoned_action
from games.models import Kind, Player, User
from games.services import accounts, moderation
from games.web.forms import NameField


def any_case(term: str) -> str:
    """A pattern for `iregex`, since on SQLite `icontains` knows the cases of ASCII only."""
    return re.escape(term.strip().replace("\0", ""))


class RenameForm(ReasonForm):
    name = NameField(label=_("New name"))
    field_order = ["name"]

    def arguments(self) -> dict[str, Any]:
        return {"name": self.cleaned_data["name"]}


@admin.register(Player)
class PlayerAdmin(ViewOnly):
    acting_permission = "games.moderate_player"
    actions = [
        reasoned_action(
            "rename", _("Rename player"), moderation.rename_player, permission="act", form_class=RenameForm
        ),
        reasoned_action(
            "suspend",
            _("Suspend player"),
            partial(moderation.set_suspended, suspended=True),
            permission="act",
        ),
        reasoned_action(
            "reinstate",
            _("Lift suspension"),
            partial(moderation.set_suspended, suspended=False),
            permission="act",
        ),
    ]
    list_display = ["__str__", "kind", "level", "user", "standing", "created_at"]
    list_filter = ["kind", "suspended"]
    list_select_related = ["user"]
    search_fields = ["name", "user__username"]
    fields = ["name", "kind", "level", "user", "standing", "created_at"]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Player], search_term: str) -> Any:
        pattern = any_case(search_term)
        return queryset.filter(Q(name__iregex=pattern) | Q(user__username__iregex=pattern) if pattern else Q()), False

    def needless_actions(self, player: Player) -> set[str]:
        if not player.is_person:
            return {"rename", "suspend", "reinstate"}
        return {"suspend" if player.suspended else "reinstate"}

    def view_on_site(self, player: Player) -> str | None:
        return reverse("player", args=[player.pk]) if player.kind == Kind.MEMBER else None

    @admin.display(description=_("suspended"), ordering="suspended")
    def standing(self, player: Player) -> str:
        return str(_("Suspended")) if player.suspended else "-"


@admin.register(User)
class UserAdmin(auth_admin.UserAdmin):  # type: ignore[type-arg]
    actions = [reasoned_action("delete_account", _("Delete account"), accounts.delete_account, permission="erase")]
    list_display = ["username", "email", "is_staff", "is_active", "date_joined"]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """The action above replaces Django's deletion, which would cascade."""
        return False

    def has_erase_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.delete_user")
