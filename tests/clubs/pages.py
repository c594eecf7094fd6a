import csv
import re

from games.clubs.models import Club
from games.models import Match
from games.tournaments import services as tournaments
from games.tournaments.formats.results import PairingOutcome
from tests.cast import SECOND_WINS, STARTER_WINS, Table
from tests.web.pages import download, new_browser, words


def confirmed(client, path, **fields):
    """Send a roster, and then send it again as its page would, once it has shown how the roster was read."""
    shown = re.search(r'name="shown" value="(\d+)"', client.post(path, fields).text)[1]
    return client.post(path, fields | {"shown": shown})


class School:
    """A club through its real pages."""

    def __init__(self, host, members):
        self.host = host
        self.path = confirmed(host, "/clubs/new/", name="<b>7B</b>", members=members).url
        self.id = Club.objects.latest("pk").pk

    @property
    def row(self):
        return Club.objects.get(pk=self.id)

    def member(self, name):
        return self.row.members.get(player__name=name)

    def arrive(self, name, device=None):
        device = device or new_browser()
        device.page = self.press(device, take=self.member(name).pk)
        return device

    def press(self, device, **fields):
        return device.post(self.path, fields, follow=True)

    def manage(self, action, name="", /, **fields):
        chosen = {"id": self.member(name).pk} if name else {}
        return self.host.post(f"{self.path}host/", {"action": action, **chosen, **fields}, follow=True)

    def choose(self, **options):
        self.manage("save", name="7B", **options)

    def name_on(self, device):
        found = re.search(r"You are (\S[^.]*)\.", words(device.get(self.path).text))
        return found and found[1]

    def play(self, winner, loser):
        """One device challenges another, and wins."""
        path = self.press(winner, challenge=self.member(self.name_on(loser)).pk).request["PATH_INFO"]
        loser.post(f"{path}join/")
        table = Table.of(Match.objects.get(code=path.split("/")[2]))
        table.play(*(STARTER_WINS if table.now.mover == "X" else SECOND_WINS))
        return path

    def start(self):
        return self.host.post(f"{self.path}start/", follow=True)

    def hold_an_event(self, *winners):
        """One round, in which these names win."""
        self.host.post(f"{self.path}terms/", {"rounds": 1, "games": 1})
        tournament = self.start().context["tournament"]
        for pairing in tournament.pairings.filter(is_over=False):
            marks = [mark for mark, entry in (("X", pairing.x), ("O", pairing.o)) if str(entry) in winners]
            outcome = PairingOutcome(marks[0]) if len(marks) == 1 else PairingOutcome.LEVEL
            tournaments.give_result(pairing, outcome=outcome, was_over=False)
        return tournament

    def sheet(self, name):
        text = download(self.host.get(f"{self.path}{name}")).decode("utf-8-sig")
        return {row["name"]: row for row in csv.DictReader(text.splitlines())}
