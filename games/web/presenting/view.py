from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.safestring import SafeString

from games.models import Mode, Status
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.web.presenting import fragments, wording
from games.web.presenting.board import BoardView, board_view
from games.web.presenting.controls import controls_for


@dataclass(frozen=True, slots=True)
class View:
    facts: dict[str, Any]
    deadline: datetime | None
    parts: dict[str, SafeString]
    """Each is one element, which replaces the one with the same id."""
    board: BoardView

    @property
    def version(self) -> int:
        return int(self.facts["version"])

    @property
    def state(self) -> dict[str, Any]:
        """What the page's script needs to know. A view may be kept, so the time left is worked out afresh."""
        ms_left = self.deadline and round((self.deadline - timezone.now()).total_seconds() * 1000)
        return self.facts | {"msLeft": ms_left}

    def whole(self, *, with_board: bool = True) -> dict[str, Any]:
        cells = [cell for row in self.board.rows() for cell in row] if with_board else []
        return {"state": self.state, "html": "".join([*self.parts.values(), *cells])}

    def since(self, shown: "View") -> dict[str, Any]:
        """Only what differs from a view that the browser already has."""
        parts = [html for name, html in self.parts.items() if html != shown.parts[name]]
        cells = self.board.cells_changed_since(shown.board)
        return {"since": shown.version, "state": self.state, "html": "".join(parts + cells)}


def present(snapshot: Snapshot, marks: tuple[Mark, ...], connected: frozenset[Mark]) -> View:
    """`marks` are the viewer's own, and `connected` those of the players who are present."""
    match, game, position, score = snapshot.match, snapshot.game, snapshot.position, snapshot.score
    turn = snapshot.turn
    can_move = turn in marks
    is_online = match.mode == Mode.ONLINE
    seats = {
        f"seat_{mark}": fragments.seat(
            mark,
            snapshot.seat(mark),
            is_viewer=marks == (mark,),
            is_connected=mark in connected or mark in marks if is_online else None,
        )
        for mark in (Mark.X, Mark.O)
    }
    last_finished = game.number if game.ending and game.moves else game.number - 1
    parts = seats | {
        "score": fragments.score(score, game.number, match.games_planned),
        "status": fragments.status(*wording.status(snapshot, marks)),
        "strike": fragments.strike(match.size, position.winning_lines, position.winner),
        "controls": fragments.controls(controls_for(snapshot, marks)),
        "record": fragments.record(snapshot.x, snapshot.o, score.plus(snapshot.other_matches)),
        "replay": fragments.replay_link(match.code, last_finished),
    }
    facts = {
        "version": game.version,
        "turn": game.turn_token,
        "game": game.number,
        "offer": game.offer_token,
        "status": match.status,
        "mover": turn or "",
        "canMove": can_move,
        "moves": len(position.moves),
        "lastMove": wording.last_move(snapshot),
        "title": wording.title(needs_viewer=can_move and len(marks) == 1, is_waiting=match.status == Status.WAITING),
        "rematch": match.rematch_code,
    }
    return View(facts, game.deadline, parts, board_view(position))
