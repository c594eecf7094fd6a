"""Records what this version stores: `python -m tests.released.record NAME`. Never record over an old name."""

import asyncio
import json
import os
import re
import sqlite3
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import django

from harness.client import Visitor
from harness.processes import wait_until
from harness.program import Program
from harness.site import Site

SECRET_KEY = "signs the sessions in these fixtures, and nothing else"


async def live_a_little(site):
    """Leaves some of everything: each kind of player, mode, status and correction."""
    from tests.cast import PASSWORD, STARTER_WINS, TIE
    from tests.rules.test_variants import ROUND_AND_ROUND
    from tests.sockets.pair import Pair, sign_up

    series = await (await Pair.start(site)).play(*STARTER_WINS)
    sign_up(series.ben, "ben")
    series.o = await series.ben.open_page(series.path)
    for cells in (TIE, STARTER_WINS, STARTER_WINS[:4]):
        for page in (series.x, series.o):
            await page.press(action="next")
        await series.x.wait_for(game=series.o.state["game"])
        await series.play(*cells)

    large = await (await Pair.start(site, size=15, win=5, games=1, seconds=60)).play((7, 7), (14, 14))
    await large.x.press(action="resign")
    sign_up(large.ben, "leaving")
    assert large.ben.request("/accounts/delete/", {"password": PASSWORD}).status == 302

    against_computer = await series.ben.open_page(series.ben.start_match(mode="computer", level="hard", games=1))
    await against_computer.press(cell="1,1")
    await against_computer.wait_for(moves=2)
    await against_computer.press(action="resign")

    variants = {}
    for variant, cells in (("ultimate", [(3, 6), (1, 1)]), ("vanishing", ROUND_AND_ROUND), ("misere", STARTER_WINS)):
        pair = await (await Pair.start(site, variant=variant)).play(*cells)
        variants[pair.path] = sorted([*cell, mark] for cell, mark in pair.x.marks.items())
    await pair.x.press(board="ultimate")

    Visitor(site.port).start_match(name="李雷", mode="screen")
    invitation = Visitor(site.port).start_match(name="Zoë", size=5, win=4, listed="on")
    phone = Visitor(site.port)
    phone.request(re.search(r"/seat/[\w-]+/", series.ada.request(f"{series.path}device/", {}).text)[0], {})
    series.ada.request(f"{series.path}device/", {})

    cup = series.ada.request("/tournaments/new/", {"name": "Cup", "format": "knockout"}).headers["Location"]
    for visitor in (series.ada, series.ben):
        visitor.request(cup, {})
    series.ada.request(f"{cup}host/", {"action": "start"})
    wait_until(lambda: site.query("SELECT 1 FROM tournaments_pairing"))
    series.ada.request(f"{cup}host/", {"action": "result", "id": 1, "outcome": "X"})
    ((ada_id,),) = site.query(f"SELECT creator_id FROM games_match WHERE code = '{series.path.split('/')[2]}'")
    challenge = series.ben.request(f"/challenge/{ada_id}/", {}).headers["Location"]

    program = Program(site.port).join(Visitor(site.port).start_match(name="Zoë"), "Deep Thought")
    replay = f"{series.path}games/1/"
    wait_until(lambda: "lost the game" in series.ada.request(replay).text)
    practice = series.ada.request(f"{replay}again/", {"move": 2, "mark": "X", "level": "easy"}).headers["Location"]

    operator = Visitor(site.port)
    site.run("createsuperuser", "--noinput", "--username=root", "--email=", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    operator.request("/accounts/login/", {"username": "root", "password": PASSWORD})
    void = {"action": "void", "_selected_action": 3, "confirmed": 1, "reason": "Played on the wrong day"}
    assert operator.request("/admin/games/game/", void).status == 302

    return {
        "guest_session": series.ada.session_key,
        "phone_session": phone.session_key,
        "variants": variants,
        "running_match": series.path,
        "invitation": invitation,
        "challenge": challenge,
        "program_token": program.token,
        "practice": practice,
        "tournament": {cup: operator.request(f"{cup}results.csv").text},
        "exports": exports(operator),
    }


def exports(operator):
    """Everything that admin knows of games and scores, in a form that does not depend on the tables."""
    every_game = {"action": "export", "select_across": 1, "_selected_action": 1, "index": 0}
    files = operator.request("/admin/games/game/", every_game), operator.request("/admin/games/playerscore/?export")
    assert [file.status for file in files] == [200, 200]
    return [file.text.splitlines() for file in files]


def record(folder):
    folder.mkdir()
    with tempfile.TemporaryDirectory() as data, Site(Path(data), SECRET_KEY=SECRET_KEY) as site:
        facts = asyncio.run(live_a_little(site))
        site.run("backup", folder / "site.backup")
        with closing(sqlite3.connect(site.folder / "tictactoe.sqlite3")) as database:
            (folder / "database.sql").write_text("\n".join(database.iterdump()) + "\n", encoding="utf-8")
    (folder / "facts.json").write_text(json.dumps(facts, indent=2) + "\n")


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    record(Path(__file__).resolve().parent / sys.argv[1])
