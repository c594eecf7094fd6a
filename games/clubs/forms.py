from collections.abc import Collection
from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.clubs.models import MOST_MEMBERS, Club
from games.clubs.roster import Joining, Reading, read_roster
from games.live.topics import digest
from games.models.names import MAX_NAME_LENGTH
from games.tournaments.forms import LONGEST_LIVE_TURN, TournamentForm
from games.tournaments.models import MAX_TITLE_LENGTH
from games.web.forms import ClockMenu, NameField

MOST_LINES = 2000


class RosterForm(forms.Form):
    """A pasted list. It is saved only once the page that sends it has shown how it was read."""

    members = forms.CharField(
        label=_("Members"),
        help_text=_("One name a line. You can paste them from a spreadsheet or a class list."),
        widget=forms.Textarea({"rows": 7, "dir": "auto", "spellcheck": "false", "autocomplete": "off"}),
        required=False,
        strip=False,  # A first cell may be empty.
    )
    joining = forms.ChoiceField(
        label=_("Names in two parts"),
        choices={
            Joining.AS_READ: _("Join them as shown"),
            Joining.SWAPPED: _("Swap the two parts"),
            Joining.FIRST_ONLY: _("Keep only the part that is written first"),
        },
        required=False,
    )
    shown = forms.CharField(required=False)
    """The stamp of the reading that was on the page."""

    reading: Reading | None = None

    def __init__(self, data: Any = None, *, known: Collection[str] = ()) -> None:
        super().__init__(data)
        self.known = known

    def clean(self) -> None:
        text = self.cleaned_data.get("members", "")
        if len(text.splitlines()) > MOST_LINES:
            self.add_error("members", gettext("That list is too long: a club has room for 256 names."))
        elif text.strip():
            reading = read_roster(text, known=self.known, joining=Joining(self.cleaned_data.get("joining", "")))
            if fault := self._fault_in(reading):
                self.add_error("members", fault)
            else:
                self.reading = reading

    def _fault_in(self, reading: Reading) -> str:
        if not (reading.names or reading.known):
            return gettext("No names were found in that. Put one on each line.")
        if (count := len(self.known) + len(reading.names)) > MOST_MEMBERS:
            return gettext("That would make %(count)d names, and a club has room for 256.") % {"count": count}
        if too_long := [name for name in reading.names if len(name) > MAX_NAME_LENGTH]:
            sentence = gettext("A name can have up to %(most)d characters. Shorten these: %(names)s")
            return sentence % {"most": MAX_NAME_LENGTH, "names": "; ".join(too_long)}
        return ""

    @property
    def names(self) -> list[str]:
        return self.reading.names if self.reading else []

    @property
    def stamp(self) -> str:
        return digest(self.names)

    def is_confirmed(self) -> bool:
        """Return whether it is valid, and its names are those that were shown."""
        return self.is_valid() and (self.reading is None or self.cleaned_data["shown"] == self.stamp)


class NewClubForm(RosterForm):
    name = NameField(MAX_TITLE_LENGTH, label=_("Club name"), attrs={"autocomplete": "off"})


class SettingsForm(forms.ModelForm):  # type: ignore[type-arg]
    name = NameField(MAX_TITLE_LENGTH, label=_("Club name"), attrs={"autocomplete": "off"})

    class Meta:
        model = Club
        fields = ["name", "lets_people_join", "shares_devices", "hides_lower_half"]


class ClubTermsForm(TournamentForm):
    """A club's tournaments are live, so it offers only the turns that they can have."""

    def __init__(self, data: Any = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.fields["seconds"].widget = ClockMenu(_("Automatic"), longest=LONGEST_LIVE_TURN)


class OwnNameForm(forms.Form):
    name = NameField(label=_("Your name"))
