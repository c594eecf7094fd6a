"""What a person owns in tournaments: places, and events that they host."""

from django.db.models import QuerySet

from games.belongings import Belonging
from games.models import Player
from games.tournaments import places, running, services
from games.tournaments.models import Phase, Tournament
from games.tournaments.queries import tournaments_entered_by


class Places(Belonging):
    references = ["tournaments.Entry.player"]

    def merge(self, guest: Player, into: Player) -> None:
        for tournament_id in tournaments_entered_by([guest]):
            places.merge_places(tournament_id, guest, into)

    def erase(self, selves: QuerySet[Player]) -> None:
        for tournament_id in tournaments_entered_by(selves):
            with running.changing(tournament_id) as tournament:
                tournament.entries.filter(player__in=selves).update(alias="", awaits_approval=False)


class HostedEvents(Belonging):
    references = ["tournaments.Tournament.host"]

    def merge(self, guest: Player, into: Player) -> None:
        for tournament_id in guest.tournaments.order_by("pk").values_list("pk", flat=True):
            with running.changing(tournament_id) as tournament:
                tournament.host = into

    def erase(self, selves: QuerySet[Player]) -> None:
        """Leave nobody waiting for a host who is gone. An event that is under way runs to its end by itself."""
        for tournament in Tournament.objects.filter(host__in=selves).order_by("pk"):
            if tournament.phase == Phase.OPEN:
                services.finish_early(tournament)
            elif tournament.is_paused:
                services.set_paused(tournament, is_paused=False)
