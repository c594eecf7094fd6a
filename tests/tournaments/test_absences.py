"""A Swiss that absences keep from its next round waits for them."""

from games.tournaments import services
from games.tournaments.models import Attendance


def after_two_missed_round_1(event):
    cup = event("swiss", "ABCD", games=1, rounds=3)
    came, missed = cup.pairings()
    cup.play(came, "X")
    cup.wait(33)
    cup.wait(3)
    assert cup.tournament.entries.filter(attendance=Attendance.ABSENT).count() == 2
    return cup, missed


def test_two_of_four_who_return_within_the_minute_play_on(event):
    cup, missed = after_two_missed_round_1(event)
    cup.wait(15)
    assert (cup.tournament.phase, cup.tournament.round) == ("running", 1)
    for entry in (missed.x, missed.o):
        services.join(cup.tournament, player=entry.player)
    cup.next_round()
    assert (cup.tournament.round, len(cup.pairings())) == (2, 2)


def test_it_ends_once_the_minute_has_passed(event):
    cup, _missed = after_two_missed_round_1(event)
    cup.wait(59)
    assert cup.tournament.phase == "running"
    cup.wait(1)
    assert cup.tournament.early_end == "opponents"


def test_it_also_waits_for_those_who_leave_during_the_countdown(event):
    cup = event("swiss", "ABCD", games=1, rounds=3)
    staying, leaving = cup.pairings()
    for pairing in (staying, leaving):
        cup.play(pairing, "X")
    for entry in (leaving.x, leaving.o):
        services.leave(entry)
    cup.next_round()
    assert cup.tournament.phase == "running"
