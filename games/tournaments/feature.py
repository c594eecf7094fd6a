from collections.abc import Mapping, Sequence
from datetime import datetime
from functools import partial

from channels.db import database_sync_to_async
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games import features
from games.http.lanes import Lane
from games.live.jobs import HOURLY, Job
from games.live.worker import Worker
from games.models import Match, Player, Status
from games.queries.snapshot import Snapshot
from games.tournaments import names, pairings, running, under_way
from games.tournaments.belongings import HostedEvents, Places
from games.tournaments.models import Tournament
from games.tournaments.queries import Table, tournaments_entered_by
from games.tournaments.source import TOURNAMENT
from games.tournaments.topics import (
    AbsenceTopic,
    EntryTopic,
    ManageTopic,
    PhaseTopic,
    PlaceTopic,
    RoundTopic,
    ScreenTopic,
    TableTopic,
)
from games.tournaments.views.lookup import find_tournament


@features.register
class Tournaments(features.Feature):
    sources = [TOURNAMENT]
    topics = [TableTopic, RoundTopic, ScreenTopic, PhaseTopic, ManageTopic, EntryTopic, PlaceTopic, AbsenceTopic]
    belongings = [Places(), HostedEvents()]

    def jobs(self, worker: Worker) -> list[Job]:
        chores = worker.threads.chores
        return [
            Job("Running tournaments", partial(_advance_those_due, worker), pause=running.TICK_SECONDS),
            Job("Noting who attends", partial(under_way.note_attendance, worker), pause=worker.timings.sweep),
            Job("Clearing tournaments", partial(chores.run, running.clear_unstarted), pause=HOURLY),
        ]

    def lanes(self) -> Mapping[str, Lane]:
        return {r"GET /t/[^/]+/(table|screen|results)": Lane(at_once=1, most=300, seconds=8)}

    def page_parts(self) -> Mapping[str, str]:
        return {
            "every page": "tournaments/on_every_page.html",
            "home lists": "tournaments/on_home.html",
            "home links": "tournaments/home_link.html",
            "player lists": "tournaments/on_player.html",
            "about match": "tournaments/on_match.html",
            "admin status": "tournaments/in_admin.html",
        }

    def row_notes(self, snapshots: Sequence[Snapshot]) -> Mapping[int, SafeString]:
        """Give each fixture that is being played its round's deadline."""
        matches = [each.match for each in snapshots if each.match.source is TOURNAMENT]
        codes = {match.id: match.source_key for match in matches if match.status == Status.PLAYING}
        with_deadlines = Tournament.objects.filter(code__in=codes.values(), deadline__isnull=False)
        notes = {
            code: render_to_string("tournaments/deadline.html", {"moment": deadline})
            for code, deadline in with_deadlines.values_list("code", "deadline")
        }
        return {match_id: notes[code] for match_id, code in codes.items() if code in notes}

    def find_page(self, request: HttpRequest, typed_code: str) -> str | None:
        tournament = find_tournament(request, typed_code)
        return tournament.get_absolute_url() if tournament else None

    def give_back_downtime(self, down_at: datetime, up_at: datetime) -> None:
        running.give_back_downtime(down_at, up_at)

    def follow_player(self, player: Player) -> None:
        for tournament_id in tournaments_entered_by([player]):
            with running.changing(tournament_id) as tournament:
                names.show_in_matches(Table(tournament))

    def follow_correction(self, match: Match) -> None:
        if match.source == TOURNAMENT.name:
            for tournament_id in Tournament.objects.filter(code=match.source_key).values_list("pk", flat=True):
                with running.changing(tournament_id) as tournament:
                    pairings.follow_correction(tournament)


async def _advance_those_due(worker: Worker) -> None:
    for tournament_id in await worker.threads.chores.run(running.find_due):
        # Drawing a large round takes long enough to hold up the clocks, so it has a thread of its own.
        await database_sync_to_async(running.advance_or_log, thread_sensitive=False)(tournament_id)
        worker.followers.has_urgent_news.set()  # Its players' time to arrive may be running.
