"""The forms that start a match: the home page's, and a challenge's."""

import random
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.http.fields import read_cell
from games.models import Level, Mode, Terms, Variant
from games.refusals import Refusal
from games.rules import MAX_GAMES, Cell, Mark
from games.services.transitions import position_after
from games.web.forms import MAX_TURN_SECONDS, BoardChoiceForm, ClockMenu, JoinForm, NameField, NumberField, WordField


class TermsForm(JoinForm, BoardChoiceForm):
    games = NumberField(_("Number of games"), 1, MAX_GAMES, _("No limit"))
    seconds = NumberField(_("Seconds per turn"), 1, MAX_TURN_SECONDS, widget=ClockMenu(_("No clock")))

    LINKABLE: tuple[str, ...] = ()
    DEFAULTS: dict[str, Any] = {"size": 3, "win": 3}

    @staticmethod
    def values_for(terms: Terms) -> dict[str, Any]:
        values = {"games": terms.games_planned, "seconds": terms.turn_seconds, "variant": terms.variant}
        return values | {"size": terms.size, "win": terms.win_length} if terms.variant == Variant.CLASSIC else values

    def terms(self) -> Terms:
        data = self.cleaned_data
        return Terms(games_planned=data["games"], turn_seconds=data["seconds"]).on(self.chosen_board())


class StartForm(TermsForm):
    mark = WordField(label=_("Your mark"), choices={"x": "X", "o": "O", "random": _("Random")}, required=False)
    first = WordField(
        label=_("Who goes first"),
        choices={"x": _("Whoever is X"), "me": _("Me"), "opponent": _("My opponent"), "random": _("Random")},
        required=False,
    )
    listed = forms.BooleanField(label=_("List under “Open games”"), required=False)
    level = WordField(label=_("Computer level"), choices=Level, widget=forms.RadioSelect, required=False)
    partner = NameField(label=_("Second player"), required=False, attrs={"autocomplete": "off"})
    cell = forms.CharField(required=False)
    """The first move of a game against the computer, if the board was pressed."""

    MORE_OPTIONS = ("size", "win", "mark", "first", "games", "seconds", "listed")
    LINKABLE = ("variant", "size", "win", "games", "mark", "first", "seconds", "level")
    DEFAULTS = TermsForm.DEFAULTS | {"mark": "x", "first": "x", "level": Level.MEDIUM.value}

    @property
    def opens_more_options(self) -> bool:
        """Whether to show what is folded away: a mistake, or a choice that would otherwise be a surprise."""
        unusual = any(
            str(self[field].value() or "") not in ("", str(self.DEFAULTS.get(field)))
            for field in ("mark", "first", "games", "seconds", "listed")
        )
        return unusual or not self["board"].value() or any(field in self.errors for field in self.MORE_OPTIONS)

    def clean(self) -> dict[str, Any]:
        data = super().clean()
        if data.get("cell") and not self.errors:
            data["cell"] = self._checked_cell(data["cell"])
        return data

    def _checked_cell(self, sent: str) -> Cell:
        try:
            return position_after(self.chosen_board().empty(), read_cell(sent)).moves[0]
        except Refusal as refusal:
            raise forms.ValidationError(refusal.reason.message) from None

    def mode(self) -> str:
        """Return the button that was pressed. Enter means one screen once a second player is named."""
        pressed = Mode.COMPUTER if self.cleaned_data["cell"] else self.data.get("mode")
        return Mode.SAME_SCREEN if pressed == "enter" and self.cleaned_data["partner"] else str(pressed)

    def draw_marks(self) -> tuple[Mark, Mark]:
        """Return the host's mark and the one that moves first, drawn by lot where that was asked for."""
        data = self.cleaned_data
        mine = {"o": Mark.O, "random": random.choice(list(Mark))}.get(data["mark"], Mark.X)
        starters = {"me": mine, "opponent": mine.other, "random": random.choice(list(Mark))}
        return mine, mine if data["cell"] else starters.get(data["first"], Mark.X)

    def to_remember(self) -> dict[str, Any]:
        return {field: value for field in (*self.LINKABLE, "listed") if (value := self.cleaned_data[field])}
