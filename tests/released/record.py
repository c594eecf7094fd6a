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

    await rate_two_members(site, series.ben)
    family = await share_a_browser(site)
    club, host, pupil = await hold_a_lesson(site)
    solver, solved, begun = solve_puzzles(site)
    browsers = [
        showing(Visitor(site.port), {"/scores/": ["1 cleo 1551", "2 ben 1449"]}),
        showing(family, {family.request("/me/").headers["Location"]: ["Cara guest", "Won Dev", "Play as Dev"]}),
        showing(host, {f"{club}host/": ["Kim"], f"{club}ladder.csv": ['1,"Ida",1551,158,1,1,0,0']}),
        showing(host, {f"{club}seasons/1/season.csv": ['1,"Jon",1,1,1 2,"Ida",0,1,0']}),
        showing(pupil, {club: ["You are Ida.", "Season 2"]}),
        showing(solver, {solved: ["Solved 1 try"], begun: ["2 moves left"]}),
    ]

    return {
        "browsers": browsers,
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


async def rate_two_members(site, ben):
    from tests.cast import STARTER_WINS
    from tests.sockets.pair import sign_up

    sign_up(cleo := Visitor(site.port), "cleo")
    ben.join(path := cleo.start_match(games=1))
    await play(path, cleo, ben, STARTER_WINS)
    wait_until(lambda: "At least" in cleo.request("/scores/").text)


async def share_a_browser(site):
    """Return a browser on which Cara has beaten Dev."""
    from tests.cast import STARTER_WINS

    family = Visitor(site.port)
    await play(family.start_match(name="Cara", partner="Dev", mode="screen", games=1), family, family, STARTER_WINS)
    return family


async def hold_a_lesson(site):
    """Return a club that has had a tournament in its first season and a game in its second, its host, and a pupil."""
    from tests.cast import STARTER_WINS

    host, pupils = Visitor(site.port), [Visitor(site.port), Visitor(site.port)]
    form = {"name": "Class 7B", "members": "Ida\nJon\nKim"}
    (shown,) = re.findall(r'name="shown" value="(\d+)"', host.request("/clubs/new/", form).text)
    club = host.request("/clubs/new/", form | {"shown": shown}).headers["Location"]
    names = re.findall(r'name="take" value="(\d+)"', host.request(club).text)
    for pupil, name in zip(pupils, names, strict=False):
        pupil.request(club, {"take": name})
        pupil.request(club)
    host.request(f"{club}terms/", {"rounds": 1, "games": 1, "seconds": 300})
    event = host.request(f"{club}start/", {}).headers["Location"]
    running = "SELECT id, x_id FROM tournaments_pairing WHERE NOT is_over"
    ((pairing, x),) = wait_until(lambda: site.query(running))
    ((jon,),) = site.query(
        "SELECT e.id FROM tournaments_entry e JOIN games_player p ON p.id = player_id AND name = 'Jon'"
    )
    host.request(f"{event}host/", {"action": "result", "id": pairing, "outcome": "X" if x == jon else "O"})
    wait_until(lambda: not site.query("SELECT 1 FROM tournaments_tournament WHERE finished_at IS NULL"))
    host.request(f"{club}host/", {"action": "new-season", "season": 1})
    path = pupils[0].request(club, {"challenge": names[1]}).headers["Location"]
    pupils[1].join(path)
    await play(path, *pupils, STARTER_WINS)
    return club, host, pupils[0]


def solve_puzzles(site):
    """Return a browser that has solved one puzzle and is part of the way through another, and their pages."""
    from tests.puzzles.pages import a_puzzle, path_of, solution

    solver = Visitor(site.port)
    presses = [(a_puzzle(win_in=2), 2), (a_puzzle(win_in=3), 1)]
    for puzzle, count in presses:
        for turn, (row, column) in enumerate(solution(puzzle)[:count]):
            solver.request(path_of(puzzle), {"cell": f"{row},{column}", "turn": turn})
    return solver, *(path_of(puzzle) for puzzle, _ in presses)


async def play(path, one, other, cells):
    pages = [await visitor.open_page(path) for visitor in (one, other)]
    for moves, (row, column) in enumerate(cells):
        for page in pages:
            await page.wait_for(moves=moves)
        mover = next(page for page in pages if page.state["canMove"])
        assert await mover.press(cell=f"{row},{column}") is None


def showing(visitor, pages):
    """Return a browser's cookies, with the words that some of its pages have now, and must go on having."""
    assert missing_words(visitor, pages) == []
    return {"cookies": visitor.cookies, "pages": pages}


def missing_words(visitor, pages):
    from tests.web.pages import words

    return [each for path, wanted in pages.items() for each in wanted if each not in words(visitor.request(path).text)]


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
