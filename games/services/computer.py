"""The moves that the computer owes. The database is the queue, so a restart forgets nothing."""

from contextlib import suppress
from typing import NamedTuple

from django.conf import settings

from games.database.leases import Lease
from games.faults import isolated
from games.models import Game
from games.queries.snapshot import Snapshot
from games.refusals import Reason, Refusal, require
from games.rules import Cell, Position
from games.services.actions import Action
from games.services.actor import Actor
from games.services.commit import change
from games.services.play import act

THINKING_SECONDS = 1.0
SHORTEST_THINKING_SECONDS = 0.15
LEASE = Lease("computer_due", settings.COMPUTER_LEASE)


class Turn(NamedTuple):
    """A move that the computer owes."""

    match_id: int
    player_id: int
    level: str
    position: Position
    token: int
    seconds: float


def claim_turns(most: int) -> list[Turn]:
    """Take up the moves that have waited longest, so that no other worker thinks about them too."""
    waiting = list(LEASE.due_among(Game.objects.all()).values_list("pk", flat=True)[: settings.QUEUED_COMPUTER_MOVES])
    if not waiting:
        return []
    # With a whole class waiting, quick answers beat deep ones.
    share = min(1, 2 * settings.COMPUTER_PROCESSES / max(len(waiting), 1))
    seconds = max(SHORTEST_THINKING_SECONDS, THINKING_SECONDS * share)
    claimed = [pk for pk in waiting[:most] if LEASE.take(Game.objects.filter(pk=pk))]
    turns = []
    for game in Game.objects.with_players().filter(pk__in=claimed, computer_due__isnull=False):
        with isolated("The computer's move", game.match_id):
            position = game.position
            if computer := game.match.player(position.turn):
                turns.append(Turn(game.match_id, computer.pk, computer.level, position, game.turn_token, seconds))
    return turns


def play_turn(turn: Turn, cell: Cell) -> None:
    # A refusal means that the position moved on: a take-back, a resignation, or another worker.
    with suppress(Refusal):
        act(match_id=turn.match_id, actor=Actor(turn.player_id), action=Action("move", cell, turn.token))


def note_hint(asked_at: Snapshot) -> None:
    """Note that a game has had a hint, or refuse if its position has changed since that was asked for."""

    def decide(snapshot: Snapshot) -> Snapshot:
        require(snapshot.is_running and snapshot.game.turn_token == asked_at.game.turn_token, Reason.STALE)
        return snapshot if snapshot.game.was_helped else snapshot.with_game(was_helped=True)

    change(asked_at.match.id, decide, cached=asked_at)
