"""What a player can be in a club: a host, or a name on its roster."""

from django.db.models import QuerySet

from games.belongings import Belonging
from games.clubs.models import Host
from games.models import Player


class Hostings(Belonging):
    references = ["clubs.Host.player"]

    def merge(self, guest: Player, into: Player) -> None:
        guest.hostings.filter(club__in=into.hostings.values("club")).delete()
        guest.hostings.update(player=into)

    def erase(self, selves: QuerySet[Player]) -> None:
        """Leave the club to its members and other hosts. Without any, the operator looks after it."""
        Host.objects.filter(player__in=selves).delete()


class Memberships(Belonging):
    references = ["clubs.Member.player"]

    def merge(self, guest: Player, into: Player) -> None:
        """Do nothing, since a name on a roster is a persona, and never a guest."""

    def erase(self, selves: QuerySet[Player]) -> None:
        """Leave the row, which has no name of its own, so that the others' ratings stay as they are."""
