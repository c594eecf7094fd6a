"""The buttons of a match, and their labels. templates/match/parts/buttons.html says what each does."""

from typing import TYPE_CHECKING, NamedTuple

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Level

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

LABELS = {
    "accept": _("Accept"),
    "another": _("Play something else"),
    "cancel": _("Cancel invitation"),
    "decline": _("Decline"),
    "end": _("End match"),
    "hint": _("Hint"),
    "home": _("New match"),
    "leave": _("Leave"),
    "level": _("Change level"),
    "more": _("More"),
    "next": _("Next game"),
    "rematch": _("Rematch"),
    "resign": _("Resign"),
    "review": _("Review game"),
    "share": _("Share"),
    "takeback": _("Take back"),
    "tie": _("Offer a tie"),
    "to-rematch": _("Go to the rematch"),
    "withdraw": _("Withdraw offer"),
}
OPENS_A_DIALOG = ("resign", "leave", "end", "another", "level", "more")


class Button(NamedTuple):
    name: str
    is_ready: bool = True
    is_main: bool = False
    level: Level | None = None
    """For "climb", the level that it starts a match against."""
    own_label: str = ""
    url: str = ""
    """For "back", where it leads."""

    @property
    def opens_a_dialog(self) -> bool:
        return self.name in OPENS_A_DIALOG

    @property
    def label(self) -> "StrOrPromise":
        if self.level:
            return gettext("Play %(level)s") % {"level": self.level.label}
        return self.own_label or LABELS[self.name]
