from dataclasses import dataclass

from games.models import Mode, Status
from games.queries.snapshot import Snapshot
from games.refusals import Reason, require
from games.rules import Mark


@dataclass(frozen=True, slots=True)
class Actor:
    """A browser, and what it may act for: its player's seats, and any that are lent to it as a device."""

    player_id: int | None = None
    device: str = ""
    address: str = ""

    def marks_in(self, snapshot: Snapshot) -> tuple[Mark, ...]:
        """Return the marks that it may play: none for a watcher, one for a player, and both on a shared screen."""
        mark = self._lent_mark(snapshot) or self.own_mark(snapshot)
        if mark is None:
            return ()
        return (Mark.X, Mark.O) if snapshot.match.mode == Mode.SAME_SCREEN else (mark,)

    def require_marks_in(self, snapshot: Snapshot) -> tuple[Mark, ...]:
        marks = self.marks_in(snapshot)
        require(marks, Reason.NOT_JOINED if snapshot.match.status == Status.WAITING else Reason.WATCHING)
        return marks

    def must_report(self, snapshot: Snapshot) -> bool:
        """Return whether it should say when it has this match in view."""
        return any(mark in snapshot.must_report for mark in self.marks_in(snapshot))

    def own_mark(self, snapshot: Snapshot) -> Mark | None:
        if snapshot.x and snapshot.x.player_id == self.player_id:
            return Mark.X
        if snapshot.o and snapshot.o.player_id == self.player_id:
            return Mark.O
        return None

    def _lent_mark(self, snapshot: Snapshot) -> Mark | None:
        for device, mark in snapshot.match.lent_seats:
            if device == self.device:
                return Mark(mark)
        return None
