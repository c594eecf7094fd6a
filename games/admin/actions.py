"""Admin actions that ask for a reason, call a service, and land in the history."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.html import format_html
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from games.refusals import Refusal

MOST_AT_ONCE = 500


class ReasonForm(forms.Form):
    reason = forms.CharField(label=_("Reason"), max_length=300)
    warning: Any = ""

    def __init__(self, data: Any, objects: list[Any]) -> None:
        super().__init__(data)
        self.objects = objects

    def describe(self, each: Any) -> str:
        """Return how one of the chosen objects is shown."""
        return format_html("<bdi>{}</bdi>", each)

    def arguments(self) -> dict[str, Any]:
        """Return what the service takes, besides the object."""
        return {}

    def summary(self, each: Any) -> str:
        """Return what the history should say was changed, if anything. It must hold no name."""
        return ""


def reasoned_action(
    name: str,
    label: Any,
    service: Callable[..., object],
    *,
    permission: str,
    form_class: type[ReasonForm] = ReasonForm,
) -> Any:
    @admin.action(description=label, permissions=[permission])
    def action(page: "admin.ModelAdmin[Any]", request: HttpRequest, chosen: QuerySet[Any]) -> HttpResponse | None:
        objects = list(chosen[: MOST_AT_ONCE + 1])
        if not objects:
            page.message_user(request, gettext("That is no longer in this list. Nothing changed."), messages.WARNING)
            return None
        if len(objects) > MOST_AT_ONCE:
            page.message_user(request, gettext("Select at most %d at a time.") % MOST_AT_ONCE, messages.ERROR)
            return None
        form = form_class(request.POST if "confirmed" in request.POST else None, objects)
        if form.is_valid():
            _apply(page, request, objects, label, service, form)
            return None
        described = [(each.pk, form.describe(each)) for each in objects]
        context = {"title": label, "action": name, "form": form, "objects": described, "opts": page.opts}
        context |= page.admin_site.each_context(request) | {"checkbox": ACTION_CHECKBOX_NAME}
        return TemplateResponse(request, "admin/games/reason.html", context)

    action.__name__ = name
    return action


def _apply(
    page: "admin.ModelAdmin[Any]",
    request: HttpRequest,
    objects: list[Any],
    label: Any,
    service: Callable[..., object],
    form: ReasonForm,
) -> None:
    done = 0
    for each in objects:
        try:
            with transaction.atomic():
                # Logged first, so that the entry has the name from before a rename, and a deletion erases it.
                page.log_change(request, each, f"{label}{form.summary(each)}: {form.cleaned_data['reason']}")
                service(each, **form.arguments())
            done += 1
        except Refusal as refusal:
            page.message_user(request, f"{each}: {refusal}", messages.WARNING)
    if done:
        text = ngettext("%(label)s: done.", "%(label)s: done for %(count)d.", done)
        page.message_user(request, text % {"label": label, "count": done}, messages.SUCCESS)


class ActionButtons(admin.ModelAdmin):  # type: ignore[type-arg]
    """The list's actions, as buttons on one object's page."""

    change_form_template = "admin/games/detail.html"

    def needless_actions(self, obj: Any) -> set[str]:
        """Return the names of those that could not change this object."""
        return set()

    def render_change_form(self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        if original := context["original"]:
            choices = self.get_action_choices(request, [])
            context["buttons"] = [each for each in choices if each[0] not in self.needless_actions(original)]
        return super().render_change_form(request, context, *args, **kwargs)


class ViewOnly(ActionButtons):
    """No form here can write, so none can break the rules or delete a history."""

    acting_permission: str
    object_history_template = "admin/games/history.html"
    show_full_result_count = False
    show_facets = admin.ShowFacets.NEVER
    list_per_page = 50
    ordering = ["-pk"]

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_act_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm(self.acting_permission)
