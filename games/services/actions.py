"""What a player asks for, and the conditions that several actions share."""

from typing import NamedTuple

from games.models import Status
from games.queries.snapshot import Snapshot
from games.refusals import Reason, require
from games.rules import Cell


class Action(NamedTuple):
    """What a player asks for, and what they were looking at when they asked."""

    name: str
    cell: Cell | None = None
    turn_token: int = 0
    """Ties a move or a take-back to one position."""
    game_number: int = 0
    """Ties everything else to one game."""
    offer_token: int = 0
    """Ties an answer to one offer."""
    board: str = ""
    """For a rematch, the key of a preset, if it is to be on another board."""
    level: str = ""
    """For a rematch against the computer, its level, if that is to be another."""


def require_running(snapshot: Snapshot, action: Action | None = None) -> None:
    require(snapshot.match.status != Status.WAITING, Reason.NOT_STARTED)
    require(snapshot.is_running, Reason.GAME_OVER)
    require(action is None or action.game_number == snapshot.game.number, Reason.STALE)


def require_between_games(snapshot: Snapshot, action: Action) -> None:
    require(snapshot.match.status != Status.WAITING, Reason.NOT_STARTED)
    require(snapshot.match.status == Status.PLAYING, Reason.MATCH_OVER)
    require(action.game_number == snapshot.game.number, Reason.STALE)
    require(snapshot.game.ending, Reason.GAME_RUNNING)
