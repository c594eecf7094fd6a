"""Whatever decides a pairing, every screen says the same."""

from datetime import UTC, datetime
from importlib import import_module

import pytest
from django.apps import apps
from django.test import Client

from games.alerts.news import news_for
from games.api import state as api_state
from games.models import Game, Match
from games.models.ruling import TimeUsed
from games.presenting import rulings, wording
from games.presenting.inbox import row_for
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.services import moderation
from games.services.actor import Actor
from games.tournaments import services
from games.tournaments.formats.results import PairingOutcome
from tests.cast import TIE, as_browser_of
from tests.web.pages import words


def corrected(event, outcome):
    cup = event("swiss", "AB", games=1, rounds=1)
    (pairing,) = cup.pairings()
    cup.play(pairing, "X")
    services.give_result(pairing, outcome=outcome, was_over=True)
    return cup, pairing


def test_a_correction_is_on_the_board_the_replay_the_lists_and_the_alert(event):
    cup, pairing = corrected(event, PairingOutcome.O)
    winner, loser, table = pairing.o.player, pairing.x.player, cup.table_of(pairing)
    home = words(as_browser_of(winner).get("/").text)
    assert "you won The host corrected the result." in home
    assert "you lost" in words(as_browser_of(loser).get("/").text)
    board = words(as_browser_of(winner).get(table.path).text)
    assert f"{winner} wins the match" in board
    assert "You won. Well played!" in board
    replay = Client().get(f"{table.path}games/1/").text
    assert f"<h1><bdi>{winner}</bdi> wins the match</h1>" in replay
    assert f"The host corrected the result. Game 1 on the board: {loser} wins." in words(replay)
    assert "Won by a ruling (Lost on the board)" in as_browser_of(winner).get("/me/", follow=True).text
    assert f"Round 1: you beat {loser}." in words(as_browser_of(winner).get(cup.tournament.get_absolute_url()).text)
    assert api_state._match(table.now, Mark.O).ruling == "won"
    (news,) = news_for(table.now, Mark.O, datetime.now(UTC))
    assert (news.text, news.token) == (f"You won against {loser}", "O")


@pytest.mark.parametrize(
    ("outcome", "headline", "state"),
    [(PairingOutcome.LEVEL, "The match is drawn", "drawn"), (PairingOutcome.NEITHER, "Both players lose", "you lost")],
)
def test_a_ruling_need_not_have_a_winner(event, outcome, headline, state):
    cup, pairing = corrected(event, outcome)
    now = cup.table_of(pairing).now
    assert wording.status(now, (Mark.X,)).headline == headline
    assert row_for(now, Actor(pairing.x.player_id)).state == state
    assert Snapshot.from_data(now.to_data()) == now


def level_twice(cup, pairing, *, x_takes, o_takes):
    """Tie a pairing's one game and both of its playoff's, and return as the last move is made."""
    for game in range(3):
        cup.wait(3 if game else 0)
        cup.arrive(pairing, "X", "O")
        for cell in TIE:
            table = cup.table_of(pairing)
            cup.wait(x_takes if table.now.mover == "X" else o_takes)
            table.play(cell)
    return table


def test_a_knockout_lost_on_time_says_so_at_once_with_both_times(event):
    cup = event("knockout", "AB", games=1)
    (pairing,) = cup.pairings()
    table = level_twice(cup, pairing, x_takes=2, o_takes=1)
    x, o = pairing.x.player, pairing.o.player
    for mark in Mark:  # X began two of the three games, and so made 14 moves to O's 13.
        status = wording.status(table.now, (mark,))
        assert words(status.headline) == f"{o} wins the match"
        assert words(status.detail) == f"The games were level, so less time wins: {x} used 28.0 s, and {o} 13.0 s."
    cup.wait(3)
    path = cup.tournament.get_absolute_url()
    assert f"you lost to {o}. Less time used: 13.0 s against 28.0 s" in words(as_browser_of(x).get(path).text)
    assert "13.0 s against 28.0 s" in Client().get(f"{path}screen/").text
    moderation.correct_result(pairing.playoff.games.first(), winner=Mark.X)
    assert (table.now.ruling, cup.outcome(pairing)[0]) == (None, "X")


@pytest.mark.parametrize(
    ("used", "spelled"),
    [
        (TimeUsed(12_340, 12_360), ["12.340 s", "12.360 s"]),
        (TimeUsed(3_600_000, 7_200_000), ["1 hour", "2 hours"]),
    ],
)
def test_times_are_exact_enough_to_show_who_was_quicker(used, spelled):
    assert rulings.spell_times(used) == spelled


def test_correcting_a_game_before_a_playoff_changes_what_its_board_says(event, django_capture_on_commit_callbacks):
    cup = event("knockout", "AB", games=1)
    (pairing,) = cup.pairings()
    table = level_twice(cup, pairing, x_takes=2, o_takes=1)
    cup.wait(3)
    for winner, goes_through in ((Mark.X, "X"), (None, "O")):
        with django_capture_on_commit_callbacks(execute=True):
            moderation.correct_result(pairing.match.games.get(), winner=winner)
        assert table.now.ruling.winner == cup.outcome(pairing)[0] == goes_through


def test_a_playoff_from_before_an_upgrade_has_its_winner_and_no_false_times(event):
    cup = event("knockout", "AB", games=1)
    (pairing,) = cup.pairings()
    table = level_twice(cup, pairing, x_takes=2, o_takes=1)
    Match.objects.update(ruling=None)
    Game.objects.update(time_total=0)
    import_module("games.tournaments.migrations.0009_rulings_in_matches").let_time_decide_playoffs(apps, None)
    status = wording.status(table.now, ())
    assert (words(status.headline), status.detail) == (
        f"{pairing.o} wins the match",
        "The games were level, so less time wins.",
    )
    cup.wait(3)
    assert "<small>less time used</small>" in Client().get(cup.tournament.get_absolute_url()).text


def test_an_upgrade_tells_matches_of_earlier_rulings(event):
    cup, pairing = corrected(event, PairingOutcome.O)
    ruled = cup.table_of(pairing).now.ruling
    Match.objects.update(ruling=None)
    import_module("games.tournaments.migrations.0009_rulings_in_matches").show_rulings_in_matches(apps, None)
    assert cup.table_of(pairing).now.ruling == ruled
