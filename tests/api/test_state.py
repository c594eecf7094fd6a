"""What a program is told of itself."""

from games.models import Player
from games.tournaments import running, services
from games.tournaments.models import Entry, Tournament
from tests.cast import STARTER_WINS, Table


def test_the_score_and_an_offer_are_from_the_programs_side(ada, bot):
    table = Table(ada)
    bot.join(table.match.code)
    table.play(*STARTER_WINS).next_game().play((0, 0), (1, 1))
    assert bot.match["score"] == {"wins": 0, "ties": 0, "losses": 1}
    assert bot.act("tie")["match"]["offer"]["is_yours"]
    table.press(ada, "decline")
    table.press(ada, "takeback")
    assert bot.match["offer"] == {"kind": "takeback", "is_yours": False, "token": table.now.game.offer_token}


def test_a_program_follows_its_tournament(ada, ben, cup, bot):
    services.let_programs_join(cup, may_join=True)
    joined = bot.join(cup.code)["state"]
    for player in (ada, ben, Player.objects.create(name="Cleo")):
        services.join(cup, player=player)
    services.start(cup)
    assert bot.ask("get", "state")["cursor"] != joined["cursor"]
    Tournament.objects.update(next_round_at=cup.created_at)
    running.advance(cup.pk)
    services.set_paused(cup, is_paused=True)
    assert (bot.match["is_paused"], bot.act("resign")) == (True, "paused")
    services.remove(Entry.objects.get(player__kind="program"))
    state = bot.ask("get", "state")
    assert (state["is_done"], state["tournament"]["phase"]) == (True, "running")


def test_a_name_is_cleaned_and_one_request_id_makes_a_player_for_each_code(ada, bot):
    first, second = (bot.join(Table(ada).match.code, name=" Deep\u202e\n Blue", request_id="r" * 16) for _ in range(2))
    assert (first["state"]["name"], first["token"] == second["token"]) == ("Deep Blue", False)


def test_a_programs_clock_starts_when_it_has_asked_for_its_state(ada, bot):
    table = Table(ada, turn_seconds=10)
    bot.join(table.match.code)
    table.play(*STARTER_WINS).next_game()
    assert (table.now.mover, table.now.game.deadline) == ("O", None)
    state = bot.ask("get", "state")
    assert state["match"]["game"]["deadline"]
    assert bot.ask("get", "state") == state
