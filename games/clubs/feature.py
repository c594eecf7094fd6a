from collections.abc import Mapping
from functools import partial

from django.http import HttpRequest

from games import features
from games.clubs.belongings import Hostings, Memberships
from games.clubs.queries import clubs_of
from games.clubs.services import events, meeting
from games.clubs.services.changing import show_afresh
from games.clubs.source import CLUB
from games.clubs.topics import CallTopic, ClubScreenTopic, OwnNameTopic, RoomTopic, RosterTopic, TablesTopic
from games.clubs.views.lookup import find_club
from games.http.lanes import Lane
from games.live.jobs import Job
from games.live.worker import Worker
from games.models import Player
from games.queries.snapshot import Snapshot
from games.tournaments import organisers

organisers.finders.append(events.organiser_of)


@features.register
class Clubs(features.Feature):
    sources = [CLUB]
    topics = [RoomTopic, TablesTopic, ClubScreenTopic, RosterTopic, CallTopic, OwnNameTopic]
    belongings = [Hostings(), Memberships()]

    def jobs(self, worker: Worker) -> list[Job]:
        pair = partial(worker.threads.chores.run, meeting.pair_all_seekers)
        return [Job("Pairing in clubs", pair, pause=meeting.TICK_SECONDS)]

    def lanes(self) -> Mapping[str, Lane]:
        return {r"GET /c/[^/]+/(tables|screen|ladder|season)": Lane(at_once=1, most=300, seconds=8)}

    def page_parts(self) -> Mapping[str, str]:
        return {
            "every page": "clubs/on_every_page.html",
            "home lists": "clubs/on_home.html",
            "home links": "clubs/home_link.html",
            "player lists": "clubs/on_player.html",
            "about match": "clubs/on_match.html",
            "about tournament": "clubs/on_tournament.html",
            "other ways to host": "clubs/invitation_to_start.html",
        }

    def find_page(self, request: HttpRequest, typed_code: str) -> str | None:
        club = find_club(request, typed_code)
        return club.get_absolute_url() if club else None

    def follow_player(self, player: Player) -> None:
        show_afresh(clubs_of([player]))

    def follow_join(self, snapshot: Snapshot) -> None:
        if snapshot.match.source is CLUB:
            meeting.follow_acceptance(snapshot)
