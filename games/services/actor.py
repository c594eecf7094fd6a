from collections.abc import Mapping
from dataclasses import dataclass, field

from games.models import Mode
from games.queries.snapshot import Snapshot
from games.rules import Mark


@dataclass(frozen=True, slots=True)
class Actor:
    """A browser, and what it may act for: its player's seats, and any single seats granted to it."""

    player_id: int | None = None
    granted: Mapping[int, Mark] = field(default_factory=dict)
    """Marks by match id."""
    address: str = ""

    def marks_in(self, snapshot: Snapshot) -> tuple[Mark, ...]:
        """None for a watcher, one for a player, and both on a shared screen."""
        mark = self._own_mark(snapshot)
        if mark is None:
            return ()
        return (Mark.X, Mark.O) if snapshot.match.mode == Mode.SAME_SCREEN else (mark,)

    def _own_mark(self, snapshot: Snapshot) -> Mark | None:
        if granted := self.granted.get(snapshot.match.id):
            return granted
        if snapshot.x and snapshot.x.player_id == self.player_id:
            return Mark.X
        if snapshot.o and snapshot.o.player_id == self.player_id:
            return Mark.O
        return None
