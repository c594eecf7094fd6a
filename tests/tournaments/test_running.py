from datetime import timedelta
from functools import partial
from random import Random

import pytest

from games.models import ClockStamp, Game, Match, Player, Terms
from games.refusals import Refusal
from games.rules import Mark
from games.services import accounts, moderation, ownership
from games.tournaments import running, services
from games.tournaments.formats.results import PairingOutcome
from games.tournaments.models import Entry, Tournament
from games.tournaments.pace import Pace
from games.tournaments.presenting.cards import was_corrected_after_the_draw
from games.tournaments.presenting.rows import rows_of
from games.tournaments.queries import Table
from tests.cast import STARTER_WINS, TIE, member
from tests.services.test_races import at_once
from tests.tournaments.event import Event


def test_a_round_robin_runs_by_itself(event):
    cup = event("round-robin", "ABC")
    for _ in range(3):
        (pairing,) = cup.pairings()
        cup.play(pairing, *("XX" if str(pairing.x) == "A" else "OO" if str(pairing.o) == "A" else "XO"))
        cup.next_round()
    assert (cup.tournament.phase, cup.points()) == ("finished", {"A": 2, "B": 0.5, "C": 0.5})
    assert [row.rank for row in Table(cup.tournament).standings] == [1, 2, 2]


def test_a_pairing_cannot_be_left_cut_short_or_taken_back(event):
    cup = event("swiss", "AB")
    table = cup.table_of(cup.pairings()[0]).play((0, 0))
    x = table.holder(Mark.X)
    assert table.now.game.deadline
    assert {table.refusal(x, action) for action in ("leave", "takeback", "end", "next", "rematch")} == {
        "in_a_tournament"
    }


@pytest.mark.parametrize(("came", "outcome"), [("X", "X"), ("O", "O"), ("", "neither")])
def test_whoever_does_not_turn_up_forfeits(event, came, outcome):
    cup = event("swiss", "AB", rounds=1)
    (pairing,) = cup.pairings()
    cup.arrive(pairing, *came)
    if came == "X":
        cup.table_of(pairing).play((0, 0))
    cup.wait(33)
    cup.wait(3)
    assert (cup.outcome(pairing), cup.tournament.phase) == ((outcome, "forfeit"), "finished")
    assert Game.objects.scored().count() == len(came)
    assert Entry.objects.filter(attendance="absent").count() == 2 - len(came)


def test_absentees_leavers_and_latecomers_miss_rounds_and_gain_nothing(event):
    cup = event("swiss", "ABCD", rounds=3, games=1)
    played, deserted = cup.pairings()
    cup.arrive(deserted, "O")
    cup.play(played, "X")
    cup.wait(31)
    cup.wait(3)
    services.leave(played.o)
    cup.next_round()
    (pairing,) = cup.pairings()
    assert {pairing.x, pairing.o} == {played.x, deserted.o}
    for entry in (played.o, deserted.x):
        services.join(cup.tournament, player=entry.player)
    cup.join("Late")
    cup.play(pairing, "")
    assert [cup.points()[name] for name in (str(played.o), str(deserted.x), "Late")] == [0, 0, 0]
    assert rows_of(Table(cup.tournament))[-1].rounds.count('aria-label="Round 2: missed') == 1
    cup.next_round()
    assert (
        len({player for result in Table(cup.tournament).results if result.round == 3 for player in result.players})
        == 5
    )


def test_a_small_swiss_ends_early_and_says_why(event):
    cup = event("swiss", "AB", rounds=3, games=1)
    cup.play(cup.pairings()[0], "X")
    cup.next_round()
    assert "repeated a pairing" in cup.tournament.get_early_end_display()
    assert Match.objects.count() == 1


def test_a_level_knockout_plays_two_more_games_and_then_less_time_goes_through(event):
    cup = event("knockout", "ABC")
    (pairing,) = cup.pairings()
    cup.play(pairing, "X", "O", "")
    table = cup.table_of(pairing)
    for cell in TIE:
        cup.wait(5 if table.now.mover is Mark.X else 1)
        table.play(cell)
    cup.wait(3)
    assert cup.outcome(pairing) == ("O", "")
    cup.next_round()
    (final,) = cup.pairings()
    assert pairing.o in (final.x, final.o)
    assert Table(cup.tournament).knocked_out == {pairing.x_id}

    services.give_result(pairing, outcome=PairingOutcome.X, was_over=True)
    assert cup.pairings() == [final]
    assert was_corrected_after_the_draw(Table(cup.tournament))


def test_a_pause_stops_clocks_and_rounds(event):
    cup = event("swiss", "AB", rounds=1, games=1)
    (pairing,) = cup.pairings()
    services.set_paused(cup.tournament, is_paused=True)
    table = cup.table_of(pairing)
    assert table.refusal(table.holder(Mark.X), "move", (0, 0)) == "paused"
    cup.wait(600)
    assert (table.now.is_running, table.now.game.deadline) == (True, None)
    services.set_paused(cup.tournament, is_paused=False)
    services.extend(cup.tournament)
    assert table.now.game.deadline == cup.now + timedelta(seconds=90)


def test_the_hosts_rulings(event):
    cup = event("swiss", "ABCDEF", rounds=2)
    removed, walked_over, cut_short = cup.pairings()
    services.remove(removed.x)
    with pytest.raises(Refusal, match="removed"):
        services.join(cup.tournament, player=removed.x.player)
    services.give_result(walked_over, outcome=PairingOutcome.X, was_over=False)
    with pytest.raises(Refusal, match="no longer"):
        services.give_result(walked_over, outcome=PairingOutcome.O, was_over=False)
    cup.play(cut_short, "O")
    services.finish_early(cup.tournament)
    assert [cup.outcome(each)[0] for each in (removed, walked_over, cut_short)] == ["O", "X", "O"]
    assert not Match.objects.filter(status="playing").exists()


def test_voiding_or_correcting_a_game_flows_through(event):
    cup = event("round-robin", "AB")
    (pairing,) = cup.pairings()
    cup.play(pairing, "X", "O")
    first, second = Game.objects.order_by("number")
    moderation.void_game(first)
    assert cup.outcome(pairing)[0] == "O"
    moderation.correct_result(second, winner=Mark.X)
    assert cup.outcome(pairing)[0] == "X"


def test_a_league_round_ends_at_its_deadline_less_any_downtime(event):
    day = 86_400
    cup = event("round-robin", "AB", days=2, seconds=3 * day)
    (pairing,) = cup.pairings()
    table = cup.table_of(pairing).play(STARTER_WINS[0])
    cup.wait(5 * day, site_is_up=False)
    assert cup.pairings() == [pairing]
    cup.wait(2 * day - 60)
    table.play(STARTER_WINS[1])  # At the last minute, which leaves X to move.
    cup.wait(60)
    assert cup.outcome(pairing) == ("X", "deadline")


def test_a_hitch_leaves_a_leagues_deadline_and_its_pages_alone(event):
    cup = event("round-robin", "AB", days=2, seconds=86_400)
    cup.wait(0)
    before = (cup.tournament.deadline, cup.tournament.version)
    cup.wait(5, site_is_up=False)
    assert (cup.tournament.deadline, cup.tournament.version) == before


def test_a_guest_who_signs_in_keeps_their_place_and_deleting_erases_its_name(event):
    cup = event("swiss", "ABCD", games=1)
    account = member("ada")
    services.rename(cup.entries["A"], name="Ada L")
    ownership.merge(guest=cup.entries["A"].player, into=account)
    for pairing in cup.pairings():
        cup.play(pairing, "X")
    cup.next_round()
    assert any(account in (each.match.player_x, each.match.player_o) for each in cup.pairings())
    accounts.delete_account(account.user)
    assert {"Ada L", "Deleted player"} & set(cup.points()) == {"Deleted player"}


@pytest.mark.django_db(transaction=True)
def test_many_workers_advance_once(monkeypatch):
    cup = Event(monkeypatch, "swiss", "ABCD")
    for pairing in cup.pairings():
        services.give_result(pairing, outcome=PairingOutcome.X, was_over=False)
    cup.now += Pace.countdown
    at_once(*[partial(running.advance, cup.tournament.pk)] * 4)
    assert (cup.tournament.round, Match.objects.count()) == (2, 4)


def test_downtime_uses_up_neither_the_time_to_arrive_nor_the_time_to_return(event):
    cup = event("swiss", "ABCD", seconds=5)
    cup.wait(0)
    cup.wait(15, site_is_up=False)
    assert cup.table_of(cup.pairings()[0]).now.game.deadline >= cup.now + timedelta(seconds=20)
    cup.wait(30)
    cup.wait(3)
    cup.wait(70, site_is_up=False)
    assert (cup.pairings(), cup.tournament.phase) == ([], "running")


def test_a_pause_does_not_forgive_time_that_was_used(event):
    cup = event("swiss", "AB")
    cup.arrive(cup.pairings()[0], "X", "O")
    cup.wait(25)
    for is_paused in (True, False):
        services.set_paused(cup.tournament, is_paused=is_paused)
    assert cup.table_of(cup.pairings()[0]).now.game.time_lead == 25_000


def test_nobody_becomes_champion_by_staying_away(event):
    cup = event("knockout", "AB")
    cup.wait(33)
    cup.wait(3)
    assert [row.rank for row in Table(cup.tournament).standings] == [2, 2]


def test_a_site_that_stops_as_its_very_first_clock_starts_forfeits_nobody(event):
    cup = event("swiss", "AB")
    ClockStamp.objects.all().delete()
    cup.wait(60, site_is_up=False)
    assert cup.table_of(cup.pairings()[0]).now.is_running


def test_upkeep_deletes_only_old_tournaments_that_never_had_a_round(event):
    def make(name, **columns):
        tournament = services.create(host=host, name=name, format="swiss", terms=terms, round_days=None, rounds=None)
        Tournament.objects.filter(pk=tournament.pk).update(**columns)

    cup = event("swiss", "AB", rounds=1, games=1)
    cup.play(cup.pairings()[0], "X")
    host, terms = cup.tournament.host, cup.tournament.terms
    make("Never started")
    make("Finished before it began", phase="finished")
    make("Counting down", phase="running")
    Tournament.objects.update(created_at=cup.now - timedelta(days=31))
    make("Recent", created_at=cup.now - timedelta(days=29))
    running.clear_unstarted()
    assert sorted(Tournament.objects.values_list("name", flat=True)) == ["Counting down", "Cup", "Recent"]


@pytest.mark.parametrize(("format", "most"), [("round-robin", 32), ("swiss", 256), ("knockout", 256)])
def test_a_tournament_has_a_cap_and_a_removed_player_frees_a_place(ada, ben, format, most):
    terms = Terms(games_planned=1, turn_seconds=30)
    cup = services.create(host=ada, name="Cup", format=format, terms=terms, round_days=None, rounds=None)
    others = Player.objects.bulk_create(Player(name=str(number)) for number in range(most - 1))
    Entry.objects.bulk_create(Entry(tournament=cup, player=player) for player in others)
    last = services.join(cup, player=ada)
    with pytest.raises(Refusal, match="full"):
        services.join(cup, player=ben)
    services.remove(last)
    assert services.join(cup, player=ben).player == ben


def test_a_knockout_takes_no_level_result(event):
    cup = event("knockout", "AB")
    (pairing,) = cup.pairings()
    with pytest.raises(Refusal, match="cannot be level"):
        services.give_result(pairing, outcome=PairingOutcome.LEVEL, was_over=False)
    assert cup.pairings() == [pairing]


@pytest.mark.parametrize("has_absentee", [True, False])
def test_a_league_waits_a_day_for_whoever_has_just_missed_a_round(event, has_absentee):
    cup = event("round-robin", "ABCD", days=2, games=1, seconds=3600)
    played, other = cup.pairings()
    cup.play(played, "X")
    if has_absentee:
        cup.arrive(other, "O")
        cup.wait(3603)
        cup.wait(3)
        cup.wait(86_399)
        assert (cup.tournament.round, cup.pairings()) == (1, [])
        services.join(cup.tournament, player=other.x.player)
        cup.wait(1)
    else:
        cup.play(other, "X")
    assert (cup.tournament.round, len(cup.pairings())) == (2, 2)


@pytest.mark.parametrize(("players", "seconds"), [(2, 30), (16, 32), (24, 33)])
def test_a_crowd_gets_more_time_for_its_first_move(event, players, seconds):
    cup = event("knockout", list(map(str, range(players))))
    assert set(Game.objects.values_list("deadline", flat=True)) == {cup.now + timedelta(seconds=seconds)}


def test_a_pause_puts_off_a_leagues_deadline_once_even_if_the_site_was_down_meanwhile(event):
    cup = event("round-robin", "AB", days=2, seconds=86_400)
    deadline = cup.tournament.deadline
    cup.wait(100)
    services.set_paused(cup.tournament, is_paused=True)
    cup.wait(500, site_is_up=False)
    services.set_paused(cup.tournament, is_paused=False)
    cup.wait(0, site_is_up=False)
    assert cup.tournament.deadline == deadline + timedelta(seconds=500)


def test_a_quiet_spell_before_a_tournament_does_not_lengthen_its_countdown(event):
    cup = event("swiss", "ABCD")
    for pairing in cup.pairings():
        services.give_result(pairing, outcome=PairingOutcome.X, was_over=False)
    ClockStamp.objects.update(alive_at=cup.now - timedelta(days=1))
    cup.wait(0, site_is_up=False)
    assert cup.tournament.next_round_at == cup.now + Pace.countdown


@pytest.mark.parametrize("seed", [3, 4])  # With these lots, the closest third round leaves no fourth.
def test_a_swiss_of_six_plays_all_four_rounds(event, monkeypatch, seed):
    lots = Random(seed)
    monkeypatch.setattr(running, "lots", lambda: lots)
    cup = event("swiss", "ABCDEF", games=1, rounds=4)
    while cup.tournament.phase == "running":
        for pairing in cup.pairings():
            services.give_result(pairing, outcome=PairingOutcome.X, was_over=False)
        cup.next_round()
    assert (cup.tournament.round, cup.tournament.early_end) == (4, "")
