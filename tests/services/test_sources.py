from importlib import import_module

from django.apps import apps

from games.models import Match, Terms
from games.rules import Position
from games.services import challenges
from games.services.players import computer_player
from games.services.starting import Seating, start_practice
from tests.cast import Table, member
from tests.tournaments.event import Event
from tests.web.pages import start


def sources():
    return list(Match.objects.order_by("pk").values_list("source", flat=True))


def practice(player):
    computer = computer_player("easy")
    return start_practice(Seating(player, computer), Position(), address="")


def test_each_way_to_start_names_its_source_and_the_migration_finds_the_same(host, ada, monkeypatch):
    for button in ("online", "anyone", "screen", "computer"):
        start(host, mode=button)
    challenges.challenge(host=ada, invited=member("ben"), terms=Terms())
    practice(ada)
    Event(monkeypatch, "swiss", "A", levels=["easy"])
    named = ["invitation", "anyone", "screen", "computer", "challenge", "practice", "tournament"]
    assert sources() == named
    Match.objects.update(source="invitation")
    import_module("games.migrations.0013_match_source").name_sources(apps, None)
    assert sources() == [name.replace("anyone", "invitation") for name in named]  # Nothing told those two apart.


def test_a_rematch_keeps_its_source_but_practice_on_another_board_is_a_real_match(ada):
    for board in ("", "5-4"):
        table = Table.of(practice(ada))
        table.press(ada, "leave")
        table.send(ada, table.action("rematch")._replace(board=board))
    assert sources() == ["practice", "practice", "practice", "computer"]
