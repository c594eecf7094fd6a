"""The computer's moves, hints and reviews. The database is the queue, so a restart forgets nothing."""

from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from datetime import timedelta
from functools import lru_cache, partial
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.utils import timezone

from games.engine import Review, choose_move, review_game
from games.engine.pool import EnginePool, PoolFull
from games.models import Game, Level
from games.queries.snapshot import Snapshot
from games.rules import Cell, Position
from games.services.actions import Action
from games.services.actor import Actor
from games.services.guards import require
from games.services.play import act
from games.services.refusals import Reason, Refusal

T = TypeVar("T")

THINKING_SECONDS = 1.0
SHORTEST_THINKING_SECONDS = 0.15
# If its worker dies, a move that was taken up waits this long for another.
LEASE = timedelta(seconds=4)
ADVICE_JOBS_PER_PROCESS = 4
ADVICE_PATIENCE_SECONDS = 8

pool = EnginePool(settings.COMPUTER_PROCESSES)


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
    now = timezone.now()
    due = Game.objects.filter(computer_due__lte=now)
    waiting = list(due.order_by("computer_due").values_list("pk", flat=True)[: settings.QUEUED_COMPUTER_MOVES])
    # With a whole class waiting, quick answers beat deep ones.
    share = min(1, 2 * pool.processes / max(len(waiting), 1))
    seconds = max(SHORTEST_THINKING_SECONDS, THINKING_SECONDS * share)
    claimed = [pk for pk in waiting[:most] if due.filter(pk=pk).update(computer_due=now + LEASE)]
    turns = []
    for game in Game.objects.with_players().filter(pk__in=claimed, computer_due__isnull=False):
        if computer := game.match.player(game.position.turn):
            turns.append(Turn(game.match_id, computer.pk, computer.level, game.position, game.turn_token, seconds))
    return turns


def think(turn: Turn) -> Future[Cell]:
    return pool.submit(partial(choose_move, turn.position, turn.level, seconds=turn.seconds))


def play_turn(turn: Turn, cell: Cell) -> None:
    # A refusal means that the position moved on: a take-back, a resignation, or another worker.
    with suppress(Refusal):
        act(match_id=turn.match_id, actor=Actor(turn.player_id), action=Action("move", cell, turn=turn.token))


def hint(*, snapshot: Snapshot, actor: Actor) -> Cell:
    require(snapshot.computer and snapshot.turn in actor.marks_in(snapshot), Reason.NO_HINTS)
    return _ask_engine(partial(choose_move, snapshot.position, Level.BEST.value, seconds=THINKING_SECONDS))


@lru_cache(maxsize=256)
def review(position: Position) -> Review:
    return _ask_engine(partial(review_game, position, seconds=2 * THINKING_SECONDS))


def _ask_engine(job: Callable[[], T]) -> T:
    """Wait for an answer. Only a request's own thread may do this."""
    try:
        future = pool.submit(job, max_jobs=ADVICE_JOBS_PER_PROCESS * pool.processes)
    except PoolFull:
        raise Refusal(Reason.COMPUTER_BUSY) from None
    try:
        return future.result(ADVICE_PATIENCE_SECONDS)
    except (TimeoutError, BrokenProcessPool):
        future.cancel()
        raise Refusal(Reason.COMPUTER_BUSY) from None
