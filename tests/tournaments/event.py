from datetime import timedelta

from django.utils import timezone

from games.models import ClockStamp, Player, Terms
from games.tasks.clocks import keep_clocks
from games.tournaments import running, services
from games.tournaments.pace import Pace
from games.tournaments.queries import Table as Standings
from tests.cast import SECOND_WINS, STARTER_WINS, TIE, Table


class Event:
    """A tournament through the real services, with its clock and the worker's loop turned by hand."""

    def __init__(
        self, monkeypatch, format, names, *, days=None, rounds=None, games=2, seconds=30, levels=(), others=()
    ):
        self.now = timezone.now()
        monkeypatch.setattr(timezone, "now", lambda: self.now)
        terms = Terms(games_planned=games, turn_seconds=seconds)
        host = Player.objects.create(name="Host")
        self._tournament = services.create(
            host=host, name="Cup", format=format, terms=terms, round_days=days, rounds=rounds
        )
        self.entries = {name: self.join(name) for name in names}
        for player in others:
            services.join(self._tournament, player=player)
        for level in levels:
            services.add_computer(self._tournament, level=level)
        services.start(self._tournament)
        self.wait(3)

    def join(self, name):
        return services.join(self._tournament, player=Player.objects.create(name=name))

    @property
    def tournament(self):
        self._tournament.refresh_from_db()
        return self._tournament

    def wait(self, seconds, *, site_is_up=True):
        self.now += timedelta(seconds=seconds)
        if site_is_up:
            ClockStamp.objects.update_or_create(pk=1, defaults={"alive_at": self.now})
        keep_clocks()
        while due := running.find_due():
            running.advance(due.pop())

    def next_round(self):
        self.wait(Pace.countdown.seconds)

    def pairings(self):
        return list(self.tournament.pairings.filter(is_over=False).order_by("place"))

    def table_of(self, pairing):
        pairing.refresh_from_db()
        return Table.of(pairing.playoff or pairing.match)

    def arrive(self, pairing, *marks):
        for mark in marks:
            self.table_of(pairing).look(mark)
        self.wait(0)

    def play(self, pairing, *winners):
        """Each is "X", "O", or "" for a tie."""
        for winner in winners:
            table = self.table_of(pairing)
            table.play(*(TIE if not winner else STARTER_WINS if table.now.mover == winner else SECOND_WINS))
            self.wait(3)

    def points(self):
        table = Standings(self.tournament)
        return {table.names[row.player]: row.points for row in table.standings}

    def outcome(self, pairing):
        (fixture,) = [each for each in Standings(self.tournament).fixtures if each.pairing == pairing]
        return fixture.result.outcome, fixture.pairing.grounds
