"""Admin's Scores: its ratings, whom it lists, and its chart."""

import csv
import io
import re
from zipfile import ZipFile

from games.services import ownership
from tests.admin.test_admin import SCORES, score_rows
from tests.cast import TIE, Table, beats, member, standings
from tests.web.pages import download, words


def exported(client, **query):
    return list(csv.reader(io.StringIO(download(client.get(SCORES, query | {"export": "csv"})).decode("utf-8-sig"))))


def test_the_rating_is_the_last_column_and_follows_the_board(admin_client, cleo):
    ada, ben = member("ada"), member("ben")
    beats(ada, ben)
    beats(ben, ada, size=4, win_length=3)
    beats(ben, ada, size=4, win_length=3)
    beats(cleo, ada)
    best, worst = (str(row.rating.points) for row in standings())
    heading, *rows = exported(admin_client, sort="rating")
    assert heading[-2:] == ["Win rate", "Rating"]
    assert [(row[0], row[-1]) for row in rows] == [("ada", worst), ("ben", best), ("Cleo", "")]
    assert f"67% {best}?" in words(admin_client.get(SCORES).text)
    assert [row[0] for row in score_rows(admin_client, sort="-rating", board="3-3")] == ["ada", "ben", "Cleo"]


def test_a_workbook_holds_the_win_rate_and_the_rating_as_numbers(admin_client):
    ada, ben = member("ada"), member("ben")
    beats(ada, ben)
    Table(ada, ben).play(*TIE)
    points = standings()[0].rating.points
    book = ZipFile(io.BytesIO(download(admin_client.get(SCORES, {"export": "xlsx"}))))
    sheet = book.read("xl/worksheets/sheet1.xml").decode()
    assert re.search(rf'<c r="G2" s="\d+"><v>0.5</v></c><c r="H2"><v>{points}</v>', sheet)
    assert exported(admin_client)[1][-2] == "50%"


def test_a_guest_who_was_added_to_an_account_is_gone_unless_they_had_played_it(admin_client, ada, ben, cleo):
    account = member("account")
    beats(ada, ben)
    beats(cleo, account)
    for guest in (ada, cleo):
        ownership.merge(guest=guest, into=account)
    assert {row[0] for row in score_rows(admin_client)} == {"account", "Ben", "Cleo"}
    assert "3 players" in admin_client.get(SCORES).text
    assert len(exported(admin_client)) == 1 + 3


def test_a_chart_that_runs_into_another_year_names_both(admin_client, ada, ben):
    game = beats(ada, ben).match.games
    game.update(finished_at="2020-01-02 12:00Z")
    assert "30 Dec 2019 to 3 Jan 2020" in admin_client.get(SCORES, {"since": "2019-12-30", "until": "2020-01-03"}).text
    assert " 1 Jan to 3 Jan 2020" in admin_client.get(SCORES, {"since": "2020-01-01", "until": "2020-01-03"}).text
