from django.utils.translation import gettext_lazy as _

from games.sources import Source, Wording

# A club's games outside its tournaments. The source key is the club's id, since its code is not for every watcher.
CLUB = Source("club", wording=Wording(way_back=(_("Back to the club"), "club_by_id")))
