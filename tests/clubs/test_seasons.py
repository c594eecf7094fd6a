"""The ladder, the season's points, and their sheets."""

import io
import re
from zipfile import ZipFile

from django.db.models import F

from games.clubs.topics import PODIUM_ON_SHOW, TablesTopic
from games.models import Game
from games.ratings import Result
from games.ratings.fitting import fit
from games.rules import Mark
from games.services import moderation, transitions
from games.services.commit import change
from games.tournaments import services as tournaments
from games.tournaments.formats.results import PairingOutcome
from games.tournaments.models import Tournament
from tests.web.pages import download, new_browser, words


def column(sheet, heading):
    return {name: row[heading] for name, row in sheet.items()}


def workbook_cells(club, name):
    """Return the cells that are not empty, row after row."""
    book = ZipFile(io.BytesIO(download(club.host.get(f"{club.path}{name}"))))
    return re.findall(r"<[tv]>(.*?)<", book.read("xl/worksheets/sheet1.xml").decode())


def names_in(page, section):
    return re.findall("Ada|Ben|Cleo|Dev", re.search(f'<section id="{section}">.*?</section>', page.text, re.DOTALL)[0])


def test_the_ladder_is_the_sites_rating_of_the_clubs_own_games(club, django_capture_on_commit_callbacks):
    ada, ben, cleo = map(club.arrive, ("Ada", "Ben", "Cleo"))
    for winner, loser in ((ada, ben), (ada, ben), (ben, cleo)):
        club.play(winner, loser)
    expected = fit([Result(1, 2, "3-3", 1, 0, 0), Result(2, 1, "3-3", 0, 0, 1), Result(2, 3, "3-3", 1, 0, 0)])
    ladder = club.sheet("ladder.csv")
    assert column(ladder, "rating") == {"Dev": ""} | {
        name: str(expected[number].points) for number, name in enumerate(("Ada", "Ben", "Cleo"), 1)
    }
    cells = [cell for row in ladder.values() for cell in row.values() if cell]
    assert workbook_cells(club, "ladder.xlsx") == [*ladder["Ada"], *cells]
    assert names_in(ada.get(club.path), "ladder") == ["Ada", "Ben", "Cleo"]
    topic = TablesTopic(club.row.code)
    before = topic.read()
    with django_capture_on_commit_callbacks(execute=True):
        moderation.correct_result(Game.objects.latest("pk"), winner=Mark.O)
    assert topic.read() != before
    assert column(club.sheet("ladder.csv"), "wins") == {"Ada": "2", "Cleo": "1", "Ben": "0", "Dev": "0"}


def test_a_sheet_has_a_row_for_each_member_and_a_column_for_each_event(club):
    club.manage("rename", "Dev", name="=Dev")
    for name in ("Ada", "Ben"):
        club.arrive(name)
    first = club.hold_an_event("Ada")
    club.hold_an_event()
    heading, *rows = download(club.host.get(f"{club.path}season.csv")).decode("utf-8-sig").splitlines()
    assert re.fullmatch(r"rank,name,points,events,event 1 \([\d-]+\),event 2 \([\d-]+\)", heading)
    assert rows == ['1,"Ada",1.5,2,1,0.5', '2,"Ben",0.5,2,0,0.5', '"","\'=Dev",0,0,"",""', '"","Cleo",0,0,"",""']
    cells = workbook_cells(club, "season.xlsx")
    assert " ".join(cells[6:]) == "1 Ada 1.5 2 1 0.5 2 Ben 0.5 2 0 0.5 =Dev 0 0 Cleo 0 0"
    pairing = first.pairings.get()
    tournaments.give_result(pairing, outcome=PairingOutcome.LEVEL, was_over=True)
    assert column(club.sheet("season.csv"), "points") == {"Ada": "1", "Ben": "1", "'=Dev": "0", "Cleo": "0"}


def test_a_new_season_starts_both_afresh_and_keeps_the_old(club):
    ada, ben = club.arrive("Ada"), club.arrive("Ben")
    club.play(ada, ben)
    club.hold_an_event("Ada")
    old = club.sheet("ladder.csv"), club.sheet("season.csv")
    for _press in range(2):
        page = club.manage("new-season", season=1)
    assert (names_in(page, "ladder"), names_in(page, "season-points"), club.row.seasons.count()) == ([], [], 2)
    club.play(ben, ada)
    assert (club.sheet("seasons/1/ladder.csv"), club.sheet("seasons/1/season.csv")) == old
    assert names_in(ada.get(club.path), "ladder") == ["Ben", "Ada"]
    assert names_in(ada.get(f"{club.path}seasons/1/"), "ladder") == ["Ada", "Ben"]


def test_with_the_lower_half_hidden_each_sees_only_their_own_place_in_it(club):
    ada, ben = club.arrive("Ada"), club.arrive("Ben")
    club.play(ada, ben)
    event = club.hold_an_event("Ada").get_absolute_url()
    assert "Ben" in new_browser().get(f"{event}screen/").text
    club.choose(hides_lower_half="on")
    page = ben.get(club.path)
    assert names_in(page, "ladder") == names_in(page, "season-points") == ["Ada"]
    assert "You are 2nd on the ladder." in words(page.text)
    assert "You finished 2nd of 2" in ben.get(event).text
    for path in (club.path, event):
        assert "Ben" not in new_browser().get(f"{path}screen/").text
    for sheet in (f"{club.path}season.csv", f"{club.path}ladder.xlsx", f"{event}results.csv"):
        assert (ben.get(sheet).status_code, club.host.get(sheet).status_code) == (403, 200)


def test_the_projector_shows_a_tournament_and_then_the_tables_again(club):
    for name in ("Ada", "Ben"):
        club.arrive(name)
    screen = f"{club.path}screen/"
    assert "2 of 4 here" in club.host.get(screen).text
    club.hold_an_event("Ada")
    assert 'class="podium"' in club.host.get(screen).text
    Tournament.objects.update(finished_at=F("finished_at") - PODIUM_ON_SHOW)
    assert "Tournament points 1Ada12Ben0" in words(club.host.get(screen).text)
    club.choose(hides_lower_half="on")
    assert "Ben" not in club.host.get(screen).text


def test_only_what_the_tables_show_has_them_worked_out_again(club):
    topic = TablesTopic(club.row.code)
    before = topic.read()
    club.press(club.arrive("Ada"), action="seek")
    assert topic.read() == before
    club.manage("rename", "Ada", name="Adaline")
    assert topic.read() != before


def test_neither_table_ranks_anyone_for_what_was_never_played(club):
    for name in ("Ada", "Ben"):
        club.arrive(name)
    path = club.start().request["PATH_INFO"]
    change(Game.objects.get().match_id, transitions.time_out)
    club.host.post(f"{path}host/", {"action": "finish"})
    assert set(column(club.sheet("ladder.csv"), "rank").values()) == {""}
    club.manage("new-season", season=1)
    club.host.post(f"{club.start().request['PATH_INFO']}host/", {"action": "finish"})
    assert set(column(club.sheet("season.csv"), "rank").values()) == {""}
