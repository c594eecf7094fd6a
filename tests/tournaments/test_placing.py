"""Who is ranked, who stands on the podium, and what each player is told."""

import re

from django.test import Client

from games.tournaments import services
from games.tournaments.formats.results import PairingOutcome
from games.tournaments.presenting.rows import podium_of, rows_of
from games.tournaments.queries import Table
from games.tournaments.topics import EntryTopic
from tests.cast import as_browser_of
from tests.web.pages import download, words


def ranks(cup):
    return {row.name: row.rank for row in rows_of(Table(cup.tournament))}


def podium(cup):
    table = Table(cup.tournament)
    return {step.rank: sorted(row.name for row in step.rows) for step in podium_of(table, rows_of(table))}


def rule_round(cup, outcome=PairingOutcome.X):
    pairings = cup.pairings()
    for pairing in pairings:
        services.give_result(pairing, outcome=outcome, was_over=False)
    return pairings


def page(cup, name="", under=""):
    client = as_browser_of(cup.entries[name].player) if name else Client()
    return client.get(cup.tournament.get_absolute_url() + under)


def test_a_leader_who_is_removed_is_unranked_and_marked(event):
    cup = event("swiss", "ABCD", rounds=2)
    first, second = cup.pairings()
    services.give_result(first, outcome=PairingOutcome.X, was_over=False)
    services.give_result(second, outcome=PairingOutcome.LEVEL, was_over=False)
    services.remove(first.x)
    services.finish_early(cup.tournament)
    assert podium(cup) == {1: sorted([str(second.x), str(second.o)])}
    assert list(ranks(cup).items())[-2:] == [(str(first.o), 3), (str(first.x), None)]
    sheet = download(page(cup, under="results.csv")).decode("utf-8-sig").splitlines()
    assert (sheet[0], sheet[-1]) == ("rank,name,points,buchholz,status", f'"","{first.x}",1,0,"removed"')


def test_finishing_before_any_result_crowns_nobody_not_even_the_bye(event):
    cup = event("swiss", "ABC")
    assert set(ranks(cup).values()) == {None}
    assert not re.search(r"<td>\d", page(cup, under="screen/").text)
    services.finish_early(cup.tournament)
    assert (podium(cup), set(ranks(cup).values())) == ({}, {None})
    assert "You finished without a result" in page(cup, "A").text


def test_a_knockout_that_stops_before_its_final_has_no_champion(event):
    cup = event("knockout", "ABCD")
    semi_final, _other = cup.pairings()
    cup.play(semi_final, "X", "X")
    services.finish_early(cup.tournament)
    assert (podium(cup), ranks(cup)[str(semi_final.x)]) == ({}, 2)


def test_correcting_a_semi_final_leaves_the_other_loser_on_the_podium(event):
    cup = event("knockout", "ABCD", games=1)
    one, other = cup.pairings()
    for semi_final in (one, other):
        cup.play(semi_final, "X")
    cup.next_round()
    cup.play(cup.pairings()[0], "X")
    services.give_result(one, outcome=PairingOutcome.O, was_over=True)
    assert podium(cup)[3] == sorted([str(one.o), str(other.o)])


def test_eight_who_finish_level_are_all_counted_on_the_podium(event):
    cup = event("swiss", "ABCDEFGH", rounds=1)
    rule_round(cup, PairingOutcome.LEVEL)
    for under in ("", "screen/"):
        shown = words(re.search('<ol class="podium">.*?</ol>', page(cup, under=under).text, re.DOTALL)[0])
        assert shown == "ABCDEF and 2 more Rank 1 Points: ½"


def test_a_player_reads_their_own_result_first(event):
    cup = event("swiss", "ABCD", rounds=2)
    first = cup.pairings()[0]
    loser, topic = str(first.o), EntryTopic(first.o_id)
    rule_round(cup)
    text = words(page(cup, loser).text)
    assert text.index(f"Round 1: you lost to {first.x}.") < text.index("Table")
    before = topic.read()
    services.give_result(first, outcome=PairingOutcome.LEVEL, was_over=True)
    assert topic.read() != before
    cup.next_round()
    rule_round(cup)
    text = words(page(cup, loser).text)
    place = {1: "1st", 2: "2nd", 3: "3rd", 4: "4th"}[ranks(cup)[loser]]
    assert text.index(f"You finished {place} of 4") < text.index("Finished")


def test_the_projector_turns_through_every_board_and_row(event):
    names = [f"Pupil {number:02}" for number in range(29)]
    cup = event("swiss", names, seconds=300)
    on_boards, in_rows = set(), set()
    for _turn in range(3):
        boards, rows = page(cup, under="screen/").text.split('class="leaders"')
        on_boards.update(re.findall(r"Pupil \d+", boards))
        in_rows.update(re.findall(r"Pupil \d+", rows.partition("<footer>")[0]))
        assert " · bye" in words(rows.partition("<footer>")[2])
        cup.wait(8)
    assert (len(on_boards), sorted(in_rows)) == (28, names)


def test_the_projector_tells_of_a_forfeit_while_others_play_and_once_the_round_is_over(event):
    cup = event("swiss", "ABCDEF", rounds=2)
    forfeited = cup.pairings()[0]
    services.remove(forfeited.x)
    footer = page(cup, under="screen/").text.partition("<footer>")[2]
    assert f"{forfeited.x} – {forfeited.o} · forfeit" in words(footer)
    rule_round(cup)
    results = re.search(r'<ol class="results">.*?</ol>', page(cup, under="screen/").text, re.DOTALL)[0]
    assert words(results).count("forfeit") == 1
