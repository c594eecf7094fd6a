"""The conditions that several actions share."""

from games.models import Status
from games.queries.snapshot import Snapshot
from games.services.actions import Action
from games.services.refusals import Reason, Refusal


def require(condition: object, otherwise: Reason) -> None:
    if not condition:
        raise Refusal(otherwise)


def require_running(snapshot: Snapshot, action: Action | None = None) -> None:
    require(snapshot.match.status != Status.WAITING, Reason.NOT_STARTED)
    require(snapshot.is_running, Reason.GAME_OVER)
    require(action is None or action.game == snapshot.game.number, Reason.STALE)


def require_between_games(snapshot: Snapshot, action: Action) -> None:
    require(snapshot.match.status != Status.WAITING, Reason.NOT_STARTED)
    require(snapshot.match.status == Status.PLAYING, Reason.MATCH_OVER)
    require(action.game == snapshot.game.number, Reason.STALE)
    require(snapshot.game.ending, Reason.GAME_RUNNING)
