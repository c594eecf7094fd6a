from typing import Any

from django import forms
from django.contrib import admin
from django.db import models
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _

from games.models import SiteProfile


class ParagraphsField(forms.CharField):
    def to_python(self, value: Any) -> str:
        """Count a line break as one character, as the browser did. It sends two."""
        return str(super().to_python(value)).replace("\r\n", "\n")


class SiteProfileForm(forms.ModelForm):  # type: ignore[type-arg]
    def is_multipart(self) -> bool:
        """Have the text sent as it is. Percent-encoded, it can be three times as large, and too much for a request."""
        return True


@admin.register(SiteProfile)
class SiteProfileAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """There is one, so its list leads straight to its form."""

    form = SiteProfileForm
    formfield_overrides = {models.TextField: {"form_class": ParagraphsField}}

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
