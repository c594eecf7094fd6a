"""Names that the site gives out, for a host who would rather not show what players type."""

import random
from collections.abc import Collection

from django.utils.translation import gettext_lazy as _

from games.services.players import FRIENDLY_NAMES

# With the core's, enough for a class before any needs a number.
MORE_NAMES = (
    *(_("Bold Falcon"), _("Busy Beaver"), _("Cheery Seal"), _("Cosy Dormouse"), _("Daring Dolphin")),
    *(_("Eager Squirrel"), _("Fair Swan"), _("Friendly Llama"), _("Golden Eagle"), _("Handy Raccoon")),
    *(_("Keen Kestrel"), _("Kind Elephant"), _("Lively Lemur"), _("Mighty Bison"), _("Noble Stag")),
    *(_("Patient Turtle"), _("Playful Penguin"), _("Proud Peacock"), _("Quiet Whale"), _("Speedy Cheetah")),
    *(_("Steady Camel"), _("Swift Gazelle"), _("Tall Giraffe"), _("Wise Raven")),
)


def unused_name(taken: Collection[str]) -> str:
    """Return a friendly name that is not taken. Once all are, they come round again with a number."""
    names = [str(name) for name in (*FRIENDLY_NAMES, *MORE_NAMES)]
    free = [name for name in names if name not in taken]
    number = 1
    while not free:
        number += 1
        free = [numbered for name in names if (numbered := f"{name} {number}") not in taken]
    return random.choice(free)
