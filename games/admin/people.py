"""Players and accounts."""

import re
from functools import partial
from typing import Any

from django.contrib import admin
from django.contrib.auth import admin as auth_admin
from django.contrib.auth.forms import UserChangeForm
from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext_lazy as _

from games.admin.actions import ActionButtons, ReasonForm, ViewOnly, reasoned_action
from games.models import Kind, Player, User
from games.models.player import shown_name
from games.refusals import Reason
from games.services import accounts, moderation
from games.web.forms import NameField


def sees_usernames(request: HttpRequest) -> bool:
    return request.user.has_perm("games.view_user") or request.user.has_perm("games.change_user")


def search_players(request: HttpRequest, typed: str) -> QuerySet[Player]:
    """Search by the name that is shown, and for those who may see accounts by username too."""
    term = typed.strip().replace("\0", "")
    # On SQLite `icontains` knows the cases of ASCII only, and `iregex` is slow.
    lookup, pattern = ("icontains", term) if term.isascii() else ("iregex", re.escape(term))
    found = Q(**{f"name__{lookup}": pattern})
    found |= Q(kind__in=[kind for kind in Kind.values if term.casefold() in shown_name(kind, "").casefold()])
    if sees_usernames(request):
        found |= Q(user__in=User.objects.filter(**{f"username__{lookup}": pattern}))
    return Player.objects.filter(found)


class RenameForm(ReasonForm):
    name = NameField(label=_("New name"))
    field_order = ["name"]

    def clean_name(self) -> str:
        for player in self.objects:
            if player.user_id:
                User.objects.validate_name(self.cleaned_data["name"], other_than=player.user_id)
        return str(self.cleaned_data["name"])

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
        return (queryset & search_players(request, search_term) if search_term.strip() else queryset), False

    def get_list_display(self, request: HttpRequest) -> list[Any]:
        return [column for column in self.list_display if column != "user" or sees_usernames(request)]

    def get_fields(self, request: HttpRequest, obj: Any = None) -> list[Any]:
        return [field for field in self.fields if field != "user" or sees_usernames(request)]

    def needless_actions(self, player: Player) -> set[str]:
        if not player.has_own_name:
            return {"rename", "suspend", "reinstate"}
        return {"suspend" if player.suspended else "reinstate"}

    def view_on_site(self, player: Player) -> str | None:
        return reverse("player", args=[player.pk]) if player.kind == Kind.MEMBER else None

    @admin.display(description=_("suspended"), ordering="suspended")
    def standing(self, player: Player) -> str:
        return str(_("Suspended")) if player.suspended else "-"


class DeletionForm(ReasonForm):
    warning = _(
        "This is final, and cannot be undone. The account and its name are erased, and its running matches end. "
        "Its games stay, as those of “Deleted player”."
    )

    def describe(self, user: User) -> str:
        refusal = Reason.LAST_SUPERUSER.message if accounts.is_last_superuser(user) else ""
        return format_html("<bdi>{}</bdi> <strong>{}</strong>", user, refusal)


class UserForm(UserChangeForm):  # type: ignore[type-arg]
    def clean(self) -> dict[str, Any]:
        data = super().clean() or {}
        keeps_admin = all(data.get(field) for field in ("is_active", "is_staff", "is_superuser"))
        if not keeps_admin and accounts.is_last_superuser(self.instance):
            raise ValidationError(Reason.LAST_SUPERUSER.message)
        return data


@admin.register(User)
class UserAdmin(ActionButtons, auth_admin.UserAdmin):  # type: ignore[type-arg]
    form = UserForm
    actions = [
        reasoned_action(
            "delete_account", _("Delete account"), accounts.delete_account, permission="erase", form_class=DeletionForm
        )
    ]
    list_display = ["username", "email", "is_staff", "is_active", "date_joined"]

    def save_model(self, request: HttpRequest, user: User, form: Any, change: bool) -> None:
        super().save_model(request, user, form, change)
        if "username" in form.changed_data:
            accounts.follow_username(user)

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        """Refuse Django's own deletion, which would cascade. The action above replaces it."""
        return False

    def has_erase_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.delete_user")
