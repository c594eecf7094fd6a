from typing import Any

from django import forms
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.models import SiteProfile


@admin.register(SiteProfile)
class SiteProfileAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """There is one, so its list leads straight to its form."""

    def get_form(self, *args: Any, **kwargs: Any) -> Any:
        advice = _("Plain text, which replaces the standard one.")
        link = _("See the page")
        widgets = {"announcement": forms.TextInput({"class": "vLargeTextField"})}
        help_texts = {"privacy": format_html('{} <a href="{}">{}</a>', advice, reverse("privacy"), link)}
        return super().get_form(*args, **kwargs, widgets=widgets, help_texts=help_texts)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:games_siteprofile_change", SiteProfile.objects.get_or_create(pk=1)[0].pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def save_model(self, request: HttpRequest, obj: SiteProfile, form: Any, change: bool) -> None:
        obj.save(update_fields=form.changed_data)
