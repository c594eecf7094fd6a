"""What a replay's address asks for: `move` is a step, `line` a finding's winning line, and `try` the reader's own."""

from contextlib import suppress
from typing import NamedTuple

from django.http import Http404, QueryDict
from django.shortcuts import get_object_or_404
from django.utils.http import urlencode

from games.engine import Finding, Review
from games.http.fields import whole_number
from games.models import Game, Status
from games.presenting.replay import Replay
from games.queries.snapshot import Snapshot
from games.rules import Cell, IllegalMove, Position
from games.rules.notation import decode_moves, encode_moves
from games.services.transitions import position_after


class Place(NamedTuple):
    """What a replay shows, and at which step."""

    replay: Replay
    step: int
    is_cut_short: bool = False
    """Whether the address had more moves than could be played."""

    @property
    def position(self) -> Position:
        return self.replay.position.rewound(self.step)

    @property
    def query(self) -> str:
        """That of its address. A winning line is spelled out, like one of the reader's own."""
        line = encode_moves(self.position.moves[self.replay.start :]) if self.replay.is_a_line else ""
        return urlencode({"move": str(self.replay.start), "try": line}) if line else f"move={self.step}"

    def mistake(self, review: Review | None) -> Finding | None:
        """Return a finding against the move that has just been played, if that was in the game itself."""
        return review.mistake_at(self.step) if review and not self.replay.is_a_line else None


def games_finished(snapshot: Snapshot) -> int:
    if snapshot.match.status == Status.CANCELLED:
        return 0
    return snapshot.game.number if snapshot.game.ending else snapshot.game.number - 1


def finished_game(snapshot: Snapshot, number: int) -> Game:
    """Return one of a match's games. One that is still running has no replay."""
    if not 1 <= number <= games_finished(snapshot):
        raise Http404
    return get_object_or_404(Game.objects.with_players(), match_id=snapshot.match.id, number=number)


def place_in(game: Game, review: Review | None, asked: QueryDict) -> Place:
    """Read an address. Without a step, a game opens at its main finding or its end, and a line at its start."""
    findings = {str(index): finding for index, finding in enumerate(review.findings if review else ())}
    replay = Replay.of(game.position, findings.get(asked.get("line", "")))
    step = whole_number(asked.get("move", ""))
    if step is None and replay.finding:
        step = replay.first
    elif step is None:
        step = review.main_finding.shown_at if review and review.main_finding else replay.last
    place = Place(replay, replay.nearest_step(step))
    line = asked.get("try", "")
    return _along(place, line) if line and not replay.finding else place


def after_pressing(place: Place, cell: Cell, *, better: Cell | None) -> Place:
    """Try a cell, or refuse it. The `better` one, or any once the game is over, is tried in place of the last move."""
    position = place.position
    if position.is_over or cell == better:
        position = position.rewound(place.step - 1)
    start = min(place.replay.start, len(position.moves)) if place.replay.is_a_line else len(position.moves)
    return _exploring(position_after(position, cell), start)


def undone(place: Place) -> Place:
    return _exploring(place.position.rewound(place.step - 1), place.replay.start)


def _along(place: Place, line: str) -> Place:
    """Follow a line for as long as its moves are legal. No game goes on for ever, which bounds the work."""
    position = place.position
    with suppress(IllegalMove, KeyError, ValueError):
        for cell in decode_moves(line):
            position = position.play(*cell)
    reached = _exploring(position, place.step) if len(position.moves) > place.step else place
    return reached._replace(is_cut_short=2 * (reached.step - place.step) != len(line))


def _exploring(position: Position, start: int) -> Place:
    return Place(Replay.explored(position, start), len(position.moves))
