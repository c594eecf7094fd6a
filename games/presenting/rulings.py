"""A result that was ruled, in words."""

from django.utils.formats import number_format
from django.utils.translation import gettext as _

from games.models.ruling import LEVEL, Ruling, TimeUsed
from games.presenting.names import Names
from games.presenting.times import duration
from games.rules import Mark
from games.sources import Source

# From here on, times are given in minutes or more.
MANY_MS = 600_000


def headline(ruling: Ruling, names: Names) -> str:
    if ruling.winner:
        return _("%(name)s wins the match") % {"name": names[ruling.winner]}
    return _("The match is drawn") if ruling.outcome == LEVEL else _("Both players lose")


def reason(ruling: Ruling, source: Source, names: Names) -> str:
    if ruling.grounds:
        return str(source.wording.grounds[ruling.grounds])
    if ruling.time_used.is_only_a_lead:
        return _("The games were level, so less time wins.")
    x_time, o_time = spell_times(ruling.time_used)
    values = {"x": names[Mark.X], "x_time": x_time, "o": names[Mark.O], "o_time": o_time}
    return _("The games were level, so less time wins: %(x)s used %(x_time)s, and %(o)s %(o_time)s.") % values


def spell_times(used: TimeUsed) -> list[str]:
    """Return how long X and O took, exactly enough to show who was quicker."""
    gap = abs(used.x - used.o)
    if min(used) >= MANY_MS and gap >= 1000:
        return [duration(ms // 1000) for ms in used]
    places = 3 if 0 < gap < 100 else 1
    return [_("%(seconds)s s") % {"seconds": number_format(f"{ms / 1000:.3f}", places)} for ms in used]


def for_player(ruling: Ruling, mark: Mark) -> str:
    """Say in a word or two how it went for one side."""
    return {"won": _("you won"), "tied": _("drawn"), "lost": _("you lost")}[ruling.result_for(mark)]
