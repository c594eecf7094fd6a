"""What travels on the bus. Any message may be lost, late or doubled."""

from collections.abc import Sequence
from typing import Any, NamedTuple, get_args

from games.queries.snapshot import Snapshot


class MatchChanged(NamedTuple):
    snapshot: Snapshot


class MatchesTouched(NamedTuple):
    """These matches have changed from outside, and must be read again."""

    match_ids: Sequence[int]


class SubjectsChanged(NamedTuple):
    """The topics that depend on these should be read again."""

    subjects: Sequence[str]
    match_id: int | None = None
    """The match whose change it was, if any."""


class SeatArrived(NamedTuple):
    match_id: int
    mark: str


class SeatReacted(NamedTuple):
    match_id: int
    mark: str
    reaction: str


class SessionEnded(NamedTuple):
    digest: str
    """Of its key, which Redis is not given."""


class RoomOpened(NamedTuple):
    """The sender has a page of this match open, and asks every worker that has one too to send it the changes."""

    match_id: int


class RoomShared(NamedTuple):
    """The answer to `RoomOpened`, which asks the same in return."""

    match_id: int


class RoomClosed(NamedTuple):
    match_id: int


Message = (
    MatchChanged
    | MatchesTouched
    | SubjectsChanged
    | SeatArrived
    | SeatReacted
    | SessionEnded
    | RoomOpened
    | RoomShared
    | RoomClosed
)
_BY_NAME: dict[str, type[Message]] = {kind.__name__: kind for kind in get_args(Message)}


def to_data(message: Message) -> list[Any]:
    """Return a message as plain sequences, which any channel layer can carry."""
    fields = message.snapshot.to_data() if isinstance(message, MatchChanged) else list(message)
    return [type(message).__name__, fields]


def from_data(data: Sequence[Any]) -> Message:
    name, fields = data
    kind = _BY_NAME[name]
    return MatchChanged(Snapshot.from_data(fields)) if kind is MatchChanged else kind(*fields)
