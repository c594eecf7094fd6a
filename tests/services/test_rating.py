"""What is rated, and how the ratings are kept. tests/test_ratings.py has the fit itself."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from games.models import Game, Ranking, RatingChange, ScoreBook, User
from games.queries.match_ratings import ratings_at
from games.queries.ratings import Ladder, Standings, past_points
from games.rules import Mark
from games.services import accounts, counting, moderation, ownership, rating, rating_turns, seats
from games.services.players import computer_player
from games.sources import SAME_SCREEN
from tests.cast import STARTER_WINS, TIE, Table, beats, catch_up, member, standings

pytestmark = pytest.mark.django_db


def names(**ladder):
    return [row.name for row in standings(**ladder)]


def changes_at(table):
    catch_up()
    return [seat.change for seat in ratings_at([table.match.pk])[table.match.pk]]


def test_only_online_games_between_members_are_rated(cleo):
    ada, ben = member("ada"), member("ben")
    beats(ben, ada)
    before = standings()
    beats(ada, cleo)
    Table(ada, opponent=computer_player("easy")).play(*STARTER_WINS)
    Table(ada, opponent=cleo, source=SAME_SCREEN).play(*STARTER_WINS)
    Table(ada, ben).press(ben, "leave")
    moderation.void_game(beats(ada, member("dan")).match.games.get())
    assert standings() == before


def test_each_board_and_period_has_its_own_and_a_game_stops_being_recent_by_itself(monkeypatch):
    ada, ben = member("ada"), member("ben")
    beats(ada, ben)
    Game.objects.update(finished_at=timezone.now() - timedelta(days=29))
    beats(ben, ada, size=4, win_length=3)
    assert (names(board="3-3"), names(board="4-3")) == (["ada", "ben"], ["ben", "ada"])
    assert [row.rank for row in standings(is_recent=True)] == [1, 1]
    tomorrow = timezone.now() + timedelta(days=1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)
    assert (names(is_recent=True), names(board="3-3", is_recent=True)) == (["ben", "ada"], [])
    assert [row.rank for row in standings()] == [1, 1]
    assert not rating_turns.is_due()


def test_opponents_keep_what_they_earned_from_a_deleted_member_whose_games_against_themselves_never_count(cleo):
    ada, ben = member("ada"), member("ben")
    beats(ben, ada)
    beats(cleo, ada)
    ownership.merge(guest=cleo, into=ada)
    winner, _ = standings()
    accounts.delete_account(ada.user)
    counting.forget_totals()
    assert standings() == [winner]


def test_equals_share_a_rank_and_go_by_name_whatever_its_case_across_pages(monkeypatch):
    monkeypatch.setattr("games.queries.ratings.STANDINGS_PER_PAGE", 2)
    winner = member("winner")
    losers = [member(name) for name in ("Émile", "Bea", "éa", "al")]
    for loser in losers:
        beats(winner, loser)
    catch_up()
    table = Standings(Ladder())
    pages = [[(row.rank, row.name) for row in table.page(number)] for number in (1, 2, 3)]
    assert pages == [[(1, "winner"), (2, "al")], [(2, "Bea"), (2, "éa")], [(2, "Émile")]]
    assert [table.page_with(loser.pk) for loser in losers] == [3, 2, 2, 1]


def test_a_matchs_change_is_what_its_own_games_did_and_follows_corrections():
    ada, ben, cleo = map(member, ["ada", "ben", "cleo"])
    table = Table(ada, ben)
    assert changes_at(table) == [None, None]
    table.play(*STARTER_WINS)
    gain = standings()[0].rating.points - 1500
    assert (gain > 0, changes_at(table)) == (True, [gain, -gain])
    game = table.match.games.get()
    moderation.void_game(game)
    assert changes_at(table) == [0, 0]
    moderation.restore_game(game)
    moderation.correct_result(game, winner=Mark.O)
    assert changes_at(table) == [-gain, gain]
    beats(ada, cleo)
    assert changes_at(table) == [-gain, gain]
    now = next(row.rating for row in standings() if row.name == "ada")
    assert past_points(ada.pk, now=now) == [1500, 1500 + gain, 1500, 1500 - gain, now.points]


def test_games_that_arrive_together_are_put_down_to_no_one_match(cleo):
    ada, ben = member("ada"), member("ben")
    tables = [beats(cleo, ada), Table(cleo, ben).play(*TIE)]
    catch_up()
    accounts.sign_up(user=User(username="cleo"), guest=cleo)
    assert [[change is None for change in changes_at(table)] for table in tables] == [[True, False]] * 2


def test_a_correction_to_a_match_that_shows_no_change_does_not_give_it_one():
    ada, ben = member("ada"), member("ben")
    table, _other = beats(ada, ben), beats(ada, ben)
    catch_up()
    moderation.void_game(table.match.games.get())
    assert changes_at(table) == [None, None]


def test_a_match_whose_seat_goes_to_a_guest_leaves_the_ratings(cleo):
    table = beats(member("ada"), member("ben"))
    assert names() == ["ada", "ben"]
    seats.give_seat(match_id=table.match.pk, mark=Mark.X, player=cleo)
    assert names() == []


def test_a_recount_on_a_running_site_disturbs_no_rating():
    ada, ben = member("ada"), member("ben")
    for _ in range(3):
        beats(ada, ben)
        before = standings()
    changes = RatingChange.objects.count()
    counting.forget_totals()
    for _ in range(3):
        rating.rate()
        assert Standings(Ladder())[:] == before
        counting.count_some(1)
    assert (standings(), RatingChange.objects.count()) == (before, changes)


def test_a_recount_drops_games_that_were_deleted_by_hand():
    table = beats(member("ada"), member("ben"))
    catch_up()
    table.match.delete()
    call_command("recount")
    assert names() == []


def test_only_rows_that_differ_are_written():
    beats(member("ada"), member("ben"), size=4, win_length=3)
    catch_up()
    untouched = list(Ranking.objects.filter(board="4-3").values())
    beats(member("cleo"), member("dan"))
    ScoreBook.objects.update(rated_on=None)
    catch_up()
    assert list(Ranking.objects.filter(board="4-3").values()) == untouched


def test_ratings_that_a_dead_worker_held_are_taken_up_once_its_lease_has_run_out():
    beats(member("ada"), member("ben"))
    counting.count_all()
    rating_turns.LEASE.take(ScoreBook.objects.all())
    rating.rate()
    assert (rating_turns.is_due(), names()) == (False, [])
    ScoreBook.objects.update(rating_due=timezone.now())
    assert names() == ["ada", "ben"]


def test_a_slow_fit_never_overwrites_a_newer_one(monkeypatch):
    game = beats(member("ada"), member("ben")).match.games.get()
    counting.count_all()
    real_fit = rating.fit

    def overtaken(results):
        monkeypatch.setattr(rating, "fit", real_fit)
        moderation.correct_result(game, winner=Mark.O)
        counting.count_all()
        rating.rate(even_if_taken=True)
        return real_fit(results)

    monkeypatch.setattr(rating, "fit", overtaken)
    rating.rate()
    assert not rating_turns.is_due()
    assert names() == ["ben", "ada"]


def test_a_fit_that_fails_halfway_is_finished_by_the_next_without_counting_a_change_twice(monkeypatch):
    table = beats(member("ada"), member("ben"))
    counting.count_all()
    fits = [rating.fit] * 3
    monkeypatch.setattr(rating, "fit", lambda results: fits.pop()(results))
    with pytest.raises(IndexError):
        rating.rate()
    monkeypatch.undo()
    gain = standings(board="3-3", is_recent=True)[0].rating.points - 1500
    assert changes_at(table) == [gain, -gain]
