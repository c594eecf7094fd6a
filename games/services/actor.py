from dataclasses import dataclass

from games.models import Kind, Mode, Status
from games.queries.snapshot import Seat, Snapshot
from games.refusals import Reason, require
from games.rules import Mark

BOTH = (Mark.X, Mark.O)


@dataclass(frozen=True, slots=True)
class Actor:
    """A browser or a program, and what it may act for: its people's seats, and any that are lent to it."""

    player_id: int | None = None
    """Whoever is playing now."""
    others: tuple[int, ...] = ()
    """The browser's other people, and its personas."""
    devices: tuple[str, ...] = ()
    """The names under which seats are lent to it. A new loan goes to the last."""
    browser: str = ""
    address: str = ""

    @property
    def people(self) -> tuple[int, ...]:
        return (self.player_id, *self.others) if self.player_id else self.others

    def holds(self, seat: Seat | None) -> bool:
        """Return whether a seat is one of its own people's."""
        return seat is not None and (seat.player_id == self.player_id or seat.player_id in self.others)

    def own_marks(self, snapshot: Snapshot) -> tuple[Mark, ...]:
        if self.holds(snapshot.x):
            return BOTH if self.holds(snapshot.o) else (Mark.X,)
        return (Mark.O,) if self.holds(snapshot.o) else ()

    def marks_in(self, snapshot: Snapshot) -> tuple[Mark, ...]:
        """Return the marks that it may play: none for a watcher, one for a player, and both on a shared screen."""
        own = self.own_marks(snapshot)
        lent = self._lent_marks(snapshot) if self.devices else ()
        if snapshot.match.mode != Mode.SAME_SCREEN or not (own or lent):
            return lent or own
        # A member's side is not for whoever has the screen after they have signed out.
        guests = [mark for mark in BOTH if (seat := snapshot.seat(mark)) and seat.kind != Kind.MEMBER]
        return tuple(mark for mark in BOTH if mark in (*own, *lent, *guests))

    def require_marks_in(self, snapshot: Snapshot) -> tuple[Mark, ...]:
        marks = self.marks_in(snapshot)
        require(marks, Reason.NOT_JOINED if snapshot.match.status == Status.WAITING else Reason.WATCHING)
        return marks

    def must_report(self, snapshot: Snapshot) -> bool:
        """Return whether it should say when it has this match in view."""
        return any(mark in snapshot.must_report for mark in self.marks_in(snapshot))

    def _lent_marks(self, snapshot: Snapshot) -> tuple[Mark, ...]:
        """Return the one mark that is lent to it, if any."""
        return tuple(Mark(mark) for device, mark in snapshot.match.lent_seats if device in self.devices)[:1]
