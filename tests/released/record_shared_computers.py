"""Records what browsers with several people stored under an earlier version, whose checkout must be on the path:

PYTHONPATH=CHECKOUT python tests/released/record_shared_computers.py
"""

import json
import re
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from harness.client import Visitor
from harness.processes import wait_until
from harness.site import Site

SECRET_KEY = "signs the sessions in these fixtures, and nothing else"
PASSWORD = "nine squares of paper"
FOLDER = Path(__file__).resolve().parent / "shared-computers"


def post(visitor, path, **fields):
    response = visitor.request(path, fields)
    assert response.status in (200, 302), (path, response.status)
    return response.headers.get("Location") or response.text


def finish(first, path, second=None):
    for index, cell in enumerate(("0,0", "1,0", "0,1", "1,1", "0,2")):
        visitor = second if second and index % 2 else first
        turn = re.search(r'name="turn" value="(\d+)"', visitor.request(path).text)[1]
        post(visitor, path, cell=cell, turn=turn)
    return path


def sign_up(visitor, username):
    post(visitor, "/accounts/signup/", username=username, password1=PASSWORD, password2=PASSWORD)


def player_id(site, name):
    return site.query(f"SELECT id FROM games_player WHERE name = '{name}'")[0][0]


def live_a_little(site):
    family, parent, teacher, pupil, gone, outsider, phone, library = visitors = [Visitor(site.port) for _ in range(8)]
    for visitor in visitors:
        visitor.request("/accounts/login/")
    facts = {}

    finish(family, family.start_match(name="", mode="screen", games=1))
    facts["cara_and_dev"] = finish(family, family.start_match(name="Cara", partner="Dev", mode="screen", games=1))
    facts["devs_online"] = family.start_match(name="Dev")
    post(outsider, facts["devs_online"] + "join/", name="Out")
    post(phone, re.search(r"/seat/[\w-]+/", post(family, facts["devs_online"] + "device/"))[0])

    sign_up(parent, "parent")
    facts["with_the_kid"] = finish(parent, parent.start_match(name="parent", partner="Kid", mode="screen", games=1))

    post(library, "/accounts/login/", username="parent", password=PASSWORD)

    sign_up(uncle := Visitor(site.port), "uncle")
    facts["with_the_niece"] = finish(uncle, uncle.start_match(name="uncle", partner="Niece", mode="screen", games=1))
    post(uncle, "/accounts/logout/")

    facts["series"] = series = parent.start_match(name="parent", partner="Kid", games=3)
    post(outsider, f"{series}join/", name="Out")
    finish(parent, series, outsider)
    post(outsider, series, action="next", game=1)
    post(parent, f"/challenge/{player_id(site, 'Out')}/")
    post(parent, f"/block/{player_id(site, 'Out')}/")

    facts["twice"] = twice = post(outsider, "/tournaments/new/")
    post(pupil, twice, name="Rude")

    facts["cup"] = cup = post(teacher, "/tournaments/new/", format="round-robin", pace="league")
    sign_up(Visitor(site.port), "teacher")
    for visitor, name in ((pupil, "Rude"), (outsider, "Out")):
        post(visitor, cup, name=name)
    post(teacher, f"{cup}host/", action="rename", id=2, name="Pupil 7")
    post(teacher, f"{cup}host/", action="start")
    wait_until(lambda: site.query("SELECT 1 FROM tournaments_pairing"))
    ((code,),) = site.query("SELECT code FROM games_match WHERE id = (SELECT match_id FROM tournaments_pairing)")
    facts["fixture"] = f"/m/{code}/"
    post(teacher, "/accounts/login/", username="teacher", password=PASSWORD)
    sign_up(Visitor(site.port), "pupil")
    post(pupil, "/accounts/login/", username="pupil", password=PASSWORD)
    post(pupil, twice)
    post(pupil, "/accounts/claim/", claim="")

    post(outsider, gone.start_match(name="Gone") + "join/", name="Out")
    post(gone, "/accounts/afresh/")

    names = ("family", "parent", "teacher", "pupil", "outsider", "phone", "library")
    keys = [visitor.session_key for visitor in (family, parent, teacher, pupil, outsider, phone, library)]
    return facts | {"sessions": dict(zip(names, keys, strict=True))}


if __name__ == "__main__":
    FOLDER.mkdir()
    with tempfile.TemporaryDirectory() as data, Site(Path(data), SECRET_KEY=SECRET_KEY) as site:
        facts = live_a_little(site)
        with closing(sqlite3.connect(site.folder / "tictactoe.sqlite3")) as database:
            (FOLDER / "database.sql").write_text("\n".join(database.iterdump()) + "\n", encoding="utf-8")
    (FOLDER / "paths.json").write_text(json.dumps(facts, indent=2) + "\n")
