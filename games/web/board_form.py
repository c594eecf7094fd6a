"""Choosing among the boards that have been played."""

from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.models import BoardKind


class BoardField(forms.Field):
    """Takes any board. Its menu is for the form to fill, with those that were played."""

    widget = forms.Select

    def __init__(self) -> None:
        super().__init__(label=_("Board"), required=False)

    def to_python(self, value: Any) -> BoardKind | None:
        try:
            return BoardKind.from_key(value) if value else None
        except ValueError:
            raise forms.ValidationError(_("There is no such board. Choose one from the list.")) from None


class BoardForm(forms.Form):
    board = BoardField()

    def offer(self, boards: Iterable[BoardKind]) -> None:
        self.full_clean()
        offered = sorted(filter(None, {*boards, self.cleaned_data.get("board")}))
        self.fields["board"].widget.choices = [("", _("All boards")), *((each.key, str(each)) for each in offered)]
