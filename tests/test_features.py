"""A feature is one package, which the core never names."""

import re

import pytest
from django.conf import settings
from django.utils.html import format_html

from games import features, sources
from games.models import Player, Terms
from games.presenting.controls import controls_for
from games.refusals import CONFLICT, BaseReason
from games.rules import Mark
from games.services.starting import Opening, Seating, start_match
from games.sources import Allowances, Source, Wording
from harness.site import ROOT
from tests.cast import Table
from tests.web.pages import start, words

FEATURES = [app.partition(".")[2] for app in settings.INSTALLED_APPS if app.startswith("games.")]


class DuelReason(BaseReason):
    TO_THE_END = CONFLICT, "A duel is fought to the end."


DUEL = Source(
    "duel",
    allows=Allowances(actions=frozenset({"move", "resign"})),
    wording=Wording(tag="duel", when_not_permitted=DuelReason.TO_THE_END),
)


class Duels(features.Feature):
    sources = [DUEL]

    def page_parts(self):
        return {"home links": "shared/sign_up_to_rank.html"}

    def row_notes(self, snapshots):
        return {each.match.id: format_html("at {}", each.match.source_key) for each in snapshots}

    def find_page(self, request, typed_code):
        return "/duels/" if typed_code == "duel" else None


@pytest.fixture
def only_duels(monkeypatch):
    monkeypatch.setattr(features, "installed", [Duels()])
    sources.all_sources.cache_clear()
    yield
    sources.all_sources.cache_clear()


def test_a_new_feature_has_its_own_kind_of_match_rows_and_codes(only_duels, host, ben):
    start(host)
    ada = Player.objects.get(name="Ada")
    match = start_match(DUEL, Terms(), Seating(ada, ben), Opening(), address=None, source_key="dawn")
    table = Table.of(match)
    assert [button.name for row in controls_for(table.now, (Mark.X,)) for button in row] == ["resign", "more"]
    assert table.refusal(ada, "leave") == "to_the_end"
    assert table.press(ada, "resign").winner is Mark.O
    assert re.search("Ben guest duel .* at dawn", words(host.get("/games/").text))
    assert host.get("/go/?code=duel").url == "/duels/"


def test_a_page_has_the_parts_of_the_features_that_are_there_and_no_others(only_duels, host):
    home = host.get("/").text
    assert ("/accounts/signup/" in home, "Host a tournament" in home) == (True, False)
    assert "Notify me" not in host.get(start(host)).text


def test_no_core_template_loads_a_features_tags_or_includes_its_templates():
    names = "|".join(FEATURES)
    templates = [path for path in (ROOT / "templates").rglob("*.html") if path.parent.name not in FEATURES]
    naming_one = re.compile(rf"""{{% (load [^%]*\b({names})\b|(include|extends) ["']({names})/)""")
    assert {"alerts", "tournaments"} <= set(FEATURES)
    assert [path.name for path in templates if naming_one.search(path.read_text(encoding="utf-8"))] == []
