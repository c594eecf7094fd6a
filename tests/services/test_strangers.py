"""Those who pressed "Play anyone", and missed each other."""

import pytest

from games.live import presence
from games.models import Block, Match, Player, Terms
from games.refusals import Refusal
from games.rules import Mark
from games.services.actor import Actor
from games.services.starting import Opening, Seating
from games.services.strangers import pair_seekers, play_anyone, play_computer_meanwhile
from tests.cast import Table, member


def seek(player, terms=None, **seating):
    """Press it while everyone else is away."""
    presence.seated._expiries.clear()
    return play_anyone(terms or Terms(), Seating(player, **seating), Opening(), actor=Actor(player.pk))


def pair(*present):
    presence.seated._expiries.clear()
    presence.seated.renew([(match.pk, Mark.X) for match in present])
    pair_seekers()
    return list(Match.objects.order_by("pk").values_list("status", flat=True))


def test_they_meet_only_once_both_are_there_and_a_third_waits_on(ada, ben, cleo):
    first, second, third = map(seek, (ada, ben, cleo))
    assert pair(second) == ["waiting"] * 3
    assert pair(first, second, third) == ["playing", "waiting", "cancelled"]
    assert (Table.of(first).holder(Mark.O), Table.of(third).now.match.moved_to) == (cleo, first.code)


@pytest.mark.parametrize("apart", ["another board", "a block", "one screen", "neither asked for anyone"])
def test_who_is_never_paired(ada, ben, apart):
    if apart == "a block":
        Block.objects.create(by=ada, blocked=ben)
    if apart == "one screen":
        Player.objects.filter(pk=ben.pk).update(browser=ada.browser)
    if apart == "neither asked for anyone":
        matches = [Table(each, listed=True).match for each in (ada, ben)]
    else:
        matches = [seek(ada), seek(ben, Terms(5, 4) if apart == "another board" else None)]
    assert pair(*matches) == ["waiting", "waiting"]


def test_a_device_that_had_the_seat_has_the_new_one(ada, ben):
    first, second = seek(ada), seek(ben, lent_seats={"phone": "X"})
    pair(first, second)
    assert Actor(devices=("phone",)).marks_in(Table.of(first).now) == (Mark.O,)


def test_pressing_again_and_meeting_someone_leaves_no_invitation_behind(ada, ben):
    first, second = seek(ada), seek(ben)
    assert play_anyone(Terms(), Seating(ada), Opening(), actor=Actor(ada.pk)) == second
    assert Table.of(first).now.match.moved_to == second.code


def test_a_member_who_was_once_a_guest_at_anothers_screen_gets_a_seat_of_their_own(ada, ben):
    cleo = member("cleo")
    Player.objects.filter(pk=cleo.pk).update(browser=ben.browser)
    first, second = seek(ada), seek(cleo)
    pair(first, second)
    table = Table.of(first)
    assert (table.holder(Mark.O), table.now.match.lent_seats) == (cleo, ())


def test_someone_who_is_paired_as_they_ask_for_the_computer_keeps_their_opponent(ada, ben):
    first, second = seek(ada), seek(ben)
    on_the_page = Table.of(second).now
    pair(first, second)
    with pytest.raises(Refusal):
        play_computer_meanwhile(on_the_page, actor=Actor(ben.pk), level="easy")


def test_two_who_play_the_computer_meanwhile_still_meet_and_are_both_told(ada, ben):
    first, second = seek(ada), seek(ben)
    against_computer = [
        play_computer_meanwhile(Table.of(match).now, actor=Actor(match.creator_id), level="easy")
        for match in (first, second)
    ]
    assert pair(*against_computer) == ["playing", "cancelled", "playing", "playing"]
    assert Table.of(first).now.must_report == "XO"
