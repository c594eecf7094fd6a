from games.engine import choose_move
from games.services import computer
from games.tournaments import services
from games.tournaments.formats.results import PairingOutcome
from games.tournaments.models import Phase
from tests.tournaments.event import Event


def let_the_computer_move():
    turns = computer.claim_turns(5)
    for turn in turns:
        computer.play_turn(turn, choose_move(turn.position, turn.level))
    return len(turns)


def test_two_levels_play_each_other_and_not_while_paused(db, monkeypatch):
    event = Event(monkeypatch, "round-robin", [], levels=["best", "hard", "best"])
    services.set_paused(event.tournament, is_paused=True)
    assert let_the_computer_move() == 0
    services.set_paused(event.tournament, is_paused=False)
    assert event.table_of(event.pairings()[0]).now.game.deadline is None
    for _ in range(2):
        while let_the_computer_move():
            pass
        event.wait(3)
    assert (event.tournament.phase, event.tournament.entries.count()) == (Phase.FINISHED, 2)


def test_the_computer_gives_no_hints_in_a_tournament_and_is_never_absent(db, monkeypatch):
    event = Event(monkeypatch, "round-robin", ["Ada"], levels=["easy"])
    (pairing,) = event.pairings()
    assert event.table_of(pairing).now.computer is None
    let_the_computer_move()
    event.wait(60)
    event.wait(3)
    assert event.outcome(pairing)[0] is (PairingOutcome.X if pairing.x.player.level else PairingOutcome.O)
