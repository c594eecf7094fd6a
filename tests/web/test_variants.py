import csv
import io
import re

import pytest

from games import terminal
from games.engine.families import FAMILIES
from games.models import Game, Match, Variant
from games.presenting.looks import LOOKS
from games.rules import VARIANTS, Mark
from tests.cast import STARTER_WINS, TIE, Table, catch_up, member
from tests.rules.test_variants import ROUND_AND_ROUND, after, random_game
from tests.web.pages import download, play, press, start, text_of
from tests.web.test_match_page import joined, next_game

SHOWN = {"shown-board": "3,3", "shown-size": "3", "shown-win": "3", "size": "3", "win": "3"}


def test_every_variant_has_its_rules_name_look_and_computer():
    assert VARIANTS.keys() == set(Variant.values) == LOOKS.keys() == FAMILIES.keys()


def test_a_link_or_a_picture_chooses_it_and_the_invited_friend_is_told_the_rules(host, friend):
    assert host.get("/?variant=Ultimate").context["form"]["board"].value() == "ultimate"
    assert "no variant called" in host.get("/?variant=quantum").text
    path = start(host, board="ultimate", **SHOWN)
    assert Match.objects.get().terms.board == ("ultimate", 9, 3)
    assert "Win three small boards in a row" in friend.get(path).text
    assert host.get("/").context["form"]["board"].value() == "ultimate"
    start(host, board="ultimate", **SHOWN | {"shown-board": "ultimate", "size": "4"})
    assert Match.objects.latest("pk").terms.board == ("classic", 4, 3)


def test_ultimate_says_where_to_play_and_takes_back(host, friend):
    path = joined(host, friend, variant="ultimate")
    press(host, path, cell="3,6")
    page = press(friend, path, cell="4,4")
    assert "cannot play in that small board" in text_of(page, "alert")
    assert text_of(page, "status") == "Your turn The top left board is next."
    assert 'aria-label="Row 4, column 7: X"' in page.text
    press(host, path, action="takeback")
    assert "can be in any open board" in text_of(press(friend, path, action="accept"), "status")


def test_won_boards_are_named_for_screen_readers_and_in_the_terminal(capsys):
    position = after("ultimate", [(0, 1), (0, 3), (0, 2), (0, 6), (0, 0)])
    assert LOOKS["ultimate"].summary(position) == "X has the top left board."
    terminal._print_notes(position)
    assert "X has won rows 1-3, columns 1-3." in capsys.readouterr().out


def test_where_each_move_leads_is_where_the_rules_then_allow():
    for position in list(random_game("ultimate", 3))[:-2]:
        letters = LOOKS["ultimate"].lead_letters(position)
        assert [divmod(index, 9) for index, each in enumerate(letters) if each != "."] == list(position.legal_moves)
        for row, column in position.legal_moves:
            boards = {str(r // 3 * 3 + c // 3) for r, c in position.play(row, column).legal_moves}
            pointed_at = str(row % 3 * 3 + column % 3)
            assert not boards or letters[9 * row + column] == (pointed_at if pointed_at in boards else "*")


def test_vanishing_names_the_next_mark_and_its_replay_shows_each_position(host):
    path, cells = start(host, mode="screen", variant="vanishing"), (ROUND_AND_ROUND * 5)[:34]
    assert "Row 1, column 1 vanishes next." in text_of(play(path, host, host, cells[:6]), "status")
    assert text_of(play(path, host, host, cells[6:]), "status") == "It's a tie The same position came up three times."
    for step in (3, 7, 34):
        page = host.get(f"{path}games/1/", {"move": step}).text
        shown = re.findall(r'value="(\d),(\d)" class="([XO])', page)
        board = after("vanishing", cells[:step]).board
        assert {(mark, int(r), int(c)) for r, c, mark in shown} == {(m, *at) for m in Mark for at in board.cells(m)}


def test_misere_is_lost_by_a_line(host, friend):
    path = joined(host, friend, variant="misere")
    assert text_of(play(path, host, friend, STARTER_WINS), "status").startswith("Ben wins Ada made a line. You lost")


def test_two_ties_running_bring_a_suggestion_which_the_other_sees_before_accepting(host, friend):
    path = joined(host, friend, seconds=60)
    assert "Try Ultimate" not in play(path, host, friend, TIE).text
    next_game(path, host, friend)
    assert "Try Ultimate" in play(path, friend, host, TIE).text
    press(host, path, board="ultimate")
    assert "Ada proposes Ultimate. It would end this match." in text_of(friend.get(path), "status")
    assert ["Win three small boards" in each.get(path).text for each in (host, friend)] == [False, True]
    press(friend, path, action="decline")
    assert "has just been declined" in text_of(press(host, path, board="ultimate"), "alert")
    press(host, path, board="15-5")
    assert "Ben proposes Misère" in text_of(press(friend, path, board="misere") and host.get(path), "status")
    press(host, path, action="accept")
    first, second = Match.objects.order_by("pk")
    assert (first.status, first.rematch, second.terms) == ("finished", second, (3, 3, None, 60, "misere"))


def test_a_plain_rematch_never_accepts_another_board(host, friend):
    path = joined(host, friend, games=1)
    assert "Finish this match" in text_of(press(host, path, board="ultimate"), "alert")
    play(path, host, friend, STARTER_WINS)
    assert "no sense" in text_of(press(host, path, board="19-19"), "alert")
    press(host, path, board="ultimate")
    press(friend, path, action="rematch")
    assert Match.objects.count() == 1
    press(host, path, action="rematch")
    assert Match.objects.latest("pk").variant == "classic"


@pytest.mark.parametrize(("board", "winner"), [("3-3", "ada"), ("misere", "ben")])
def test_scores_history_exports_and_admin_tell_variants_apart(admin_client, client, board, winner):
    ada, ben = member("ada"), member("ben")
    for variant in ("classic", "misere"):
        Table(ada, ben, variant=variant).play(*STARTER_WINS)
    game = Game.objects.get(winner="X" if winner == "ada" else "O")
    client.force_login(ada.user, "django.contrib.auth.backends.ModelBackend")
    catch_up()
    leader = client.get("/scores/", {"board": board}).context["page"][0]
    assert (leader.name, leader.record) == (winner, (1, 0, 0))
    page = client.get(f"/players/{ada.pk}/", {"board": board})
    assert [row[0] for row in page.context["history"]] == [game]
    assert [record for _, _, record in page.context["boards"]] == [(1, 0, 0), (0, 0, 1)]
    header, row = csv.reader(io.StringIO(download(client.get("/me/games.csv", {"board": board})).decode("utf-8-sig")))
    assert (header[14:16], row[15]) == (["Moves", "Variant"], game.match.get_variant_display())
    assert str(admin_client.get("/admin/games/playerscore/", {"board": board}).context["rows"][0][0]) == winner
    listed = admin_client.get("/admin/games/game/", {"match__variant__exact": game.match.variant}).context["cl"]
    assert list(listed.result_list) == [game]
