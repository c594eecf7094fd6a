"""Work for one person takes no longer in the write lock when they have many matches."""

from functools import partial

import pytest
from django.db import connection

from games.models import Game
from games.queries.matches import load_snapshots
from games.rules import Mark
from games.services import accounts, moderation, ownership, players
from games.services.players import computer_player
from tests.cast import STARTER_WINS, TIE, Table, member

WORK = {
    "rename": lambda guest, table: players.rename(player=guest, name="Someone else"),
    "suspend": lambda guest, table: moderation.set_suspended(guest, suspended=True),
    "sign in": lambda guest, table: ownership.merge(guest=guest, into=member(f"m{guest.pk}")),
    "delete": lambda guest, table: accounts.delete_account(table.holder(Mark.O).user),
    "void": lambda guest, table: moderation.void_game(Game.objects.get(match=table.match)),
}


def longest_transaction(work):
    lengths = [0]

    def count(run, *args):
        if not connection.run_on_commit and not connection.in_atomic_block:
            lengths.append(0)
        lengths[-1] += connection.in_atomic_block
        return run(*args)

    with connection.execute_wrapper(count):
        work()
    return max(lengths)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("work", WORK.values(), ids=WORK)
def test_the_longest_transaction_does_not_grow_and_every_match_follows(work, ada, cleo):
    longest = []
    for guest, matches in ((ada, 1), (cleo, 8)):
        friend = member(f"friend{matches}")
        tables = [Table(guest, friend) for _ in range(matches)]
        tables[0].play(*STARTER_WINS)
        versions = [table.now.version for table in tables]
        longest.append(longest_transaction(partial(work, guest, tables[0])))
        assert all(table.now.version > version for table, version in zip(tables, versions, strict=True))
    assert longest[1] <= longest[0]


def test_snapshots_loaded_together_are_as_those_loaded_alone(ada, ben, cleo):
    tables = [
        Table(ada, ben).play(*STARTER_WINS).next_game().play(*TIE).next_game(),
        Table(ben, ada).play(*STARTER_WINS),
        Table(ada, ben).play(*STARTER_WINS).next_game(),
        Table(ada, cleo).play(*TIE).next_game(),
        Table(cleo),
    ]
    together = sorted(load_snapshots([table.match.pk for table in tables]))
    assert together == [table.now for table in tables]
    assert (together[0].earlier_games, together[0].other_matches) == ((1, 0, 1), (1, 1, 0))


def test_a_snapshot_holds_no_translated_text(ada):
    table = Table(ada, opponent=computer_player("easy"))
    assert table.now.o[1:5] == ("", "computer", "easy", False)
