import json
import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from django.utils.html import strip_tags

from harness.client import Visitor
from harness.processes import wait_until
from harness.program import Program
from harness.site import Site
from tests.cast import PASSWORD
from tests.released.record import SECRET_KEY, exports, missing_words
from tests.web.pages import words

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("*/facts.json"))


def from_database(release, site):
    with closing(sqlite3.connect(site.folder / "tictactoe.sqlite3")) as database:
        database.executescript((release / "database.sql").read_text(encoding="utf-8"))


def from_backup(release, site):
    assert site.run("restore", release / "site.backup").returncode == 0


@pytest.mark.parametrize("load", [from_database, from_backup])
@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
async def test_what_a_release_stored_opens_whole(release, load, tmp_path):
    (tmp_path / "secret-key").write_text(SECRET_KEY)
    load(release, site := Site(tmp_path, TICTACTOE_BACKUPS_KEPT="7" if load is from_database else "0"))
    migrations = site.query("SELECT count(*) FROM django_migrations")
    await check_that_it_is_whole(release, site)
    is_upgraded = site.query("SELECT count(*) FROM django_migrations") > migrations
    assert len(list(tmp_path.glob("backups/*-before-upgrade.backup"))) == is_upgraded


@pytest.mark.parametrize("version", ["1.0.0", "1.3.0"])
def test_an_unused_seat_link_outlives_the_upgrade(version, tmp_path):
    """No server runs, since the fixture's link has expired and upkeep would delete it."""
    from_database(Path(__file__).parent / version, site := Site(tmp_path))
    before = site.query("SELECT token_hash, 'seat ' || mark, match_id FROM games_seatlink")
    assert len(before) == 1
    assert site.run("migrate").returncode == 0
    assert site.query("SELECT token_hash, purpose, target_id FROM games_singleuselink") == before


def test_a_site_gets_ratings_from_the_games_that_it_had_counted(tmp_path):
    from_database(Path(__file__).parent / "1.3.0", site := Site(tmp_path))
    # The fixture has one member. Here the guest who played a series against him is another.
    site.query("UPDATE games_player SET kind = 'member', user_id = 3 WHERE id = 1")
    site.query("UPDATE games_game SET is_counted = true WHERE finished_at IS NOT NULL")
    with site:
        wait_until(lambda: "At least" in Visitor(site.port).request("/scores/").text)
        assert re.search(r"1 Ada 15\d\d.* 2 ben 14\d\d", words(Visitor(site.port).request("/scores/").text))


async def check_that_it_is_whole(release, site):
    facts = json.loads((release / "facts.json").read_text())
    # However old the fixture is by now, upkeep must not take it for abandoned.
    site.query("UPDATE games_game SET active_at = CURRENT_TIMESTAMP RETURNING id")
    site.query("UPDATE django_session SET expire_date = '2999-01-01 00:00:00' RETURNING 1")

    with site:
        operator, member, guest = Visitor(site.port), Visitor(site.port), Visitor(site.port)
        for visitor, username in ((operator, "root"), (member, "ben")):
            assert visitor.request("/accounts/login/", {"username": username, "password": PASSWORD}).status == 302
        for now, then in zip(exports(operator), facts["exports"], strict=True):
            # Later versions may add columns at the end.
            assert [line[: len(old)] for line, old in zip(now, then, strict=True)] == then
        assert "Played on the wrong day" in operator.request("/admin/games/game/3/history/").text
        assert "Zoë" in guest.request(facts["invitation"]).text
        assert "Ada wins" in strip_tags(guest.request(facts["running_match"] + "games/1/").text)

        for path, marks in facts.get("variants", {}).items():
            assert (await guest.open_page(path)).marks == {(row, column): mark for row, column, mark in marks}
        for path, results in facts.get("tournament", {}).items():
            assert guest.request(f"{path}results.csv").text == results
        if "challenge" in facts:
            assert "Waiting for Ada" in strip_tags(member.request(facts["challenge"]).text)
        if "program_token" in facts:
            program = Program(site.port)
            program.token = facts["program_token"]
            assert program.ask("GET", "state")["match"]["opponent"]["name"] == "Zoë"
            assert "practice" in guest.request(facts["practice"]).text
        for browser in facts.get("browsers", []):
            visitor = Visitor(site.port)
            visitor.cookies = browser["cookies"]
            assert missing_words(visitor, browser["pages"]) == []
        if "phone_session" in facts:
            guest.cookies = {"sessionid": facts["phone_session"]}
            assert (await guest.open_page(facts["running_match"])).state["marks"] == "X"

        guest.cookies = {"sessionid": facts["guest_session"]}
        x, o = [await visitor.open_page(facts["running_match"]) for visitor in (guest, member)]
        assert x.marks == {(0, 0): "O", (1, 0): "X", (0, 1): "O", (1, 1): "X"}
        assert await o.press(cell="2,2") is None
        await x.wait_for(canMove=True)
        assert await x.press(cell="1,2") is None
    assert "Traceback" not in site.log
