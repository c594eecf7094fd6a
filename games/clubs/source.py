from django.utils.translation import gettext_lazy as _

from games.refusals import Reason
from games.sources import Allowances, Source, Wording

# A club's games outside its tournaments. The source key is the club's id, since its code is not for every watcher.
CLUB = Source(
    "club",
    # No rematch: the next game is asked for on the club's page, which knows who is free.
    allows=Allowances(
        actions=frozenset({"seen", "move", "resign", "leave", "cancel", "end", "takeback", "tie", "accept", "decline"})
    ),
    wording=Wording(way_back=(_("Back to the club"), "club_by_id"), when_not_permitted=Reason.NO_REMATCH),
)
