import re

from games.tournaments import running
from games.tournaments.models import Tournament


def enter(client, path, name):
    return client.post(path, {"name": name}, follow=True)


def manage(host, path, action, **fields):
    return host.post(f"{path}host/", {"action": action, **fields}, follow=True)


def link_in(page):
    return re.search(r"/place/[^/]+/", page.text)[0]


def start(host, path):
    manage(host, path, "start")
    Tournament.objects.update(next_round_at=Tournament.objects.get().created_at)
    running.advance(Tournament.objects.get().pk)
