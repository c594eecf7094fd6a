from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.utils import timezone
from django.utils.safestring import SafeString

from games.models import Mode
from games.models.terms import PRESETS
from games.presenting import fragments, wording
from games.presenting.board import RenderedBoard, render_board
from games.presenting.controls import buttons_for, prompt_for
from games.presenting.looks import LOOKS
from games.presenting.translation import cached_per_language
from games.queries.snapshot import Snapshot
from games.rules import Mark


@dataclass(frozen=True, slots=True)
class RenderedMatch:
    facts: dict[str, Any]
    deadline: datetime | None
    parts: dict[str, SafeString]
    """Each is one element, which replaces the one with the same id."""
    board: RenderedBoard
    questions: tuple[str, ...] = ()
    """The dialogs that this viewer could open."""

    @property
    def version(self) -> int:
        return int(self.facts["version"])

    @property
    def state(self) -> dict[str, Any]:
        """What the page's script needs to know. A rendering may be kept, so the time left is worked out afresh."""
        ms_left = self.deadline and round((self.deadline - timezone.now()).total_seconds() * 1000)
        return self.facts | {"msLeft": ms_left}

    def whole(self, *, with_board: bool = True) -> dict[str, Any]:
        cells = [cell for row in self.board.rows() for cell in row] if with_board else []
        return {"state": self.state, "html": "".join([*self.parts.values(), *cells])}

    def since(self, shown: "RenderedMatch") -> dict[str, Any]:
        """Only what differs from a rendering that the browser already has."""
        parts = [html for name, html in self.parts.items() if html != shown.parts[name]]
        cells = self.board.cells_changed_since(shown.board)
        return {"since": shown.version, "state": self.state, "html": "".join(parts + cells)}


def render_match(snapshot: Snapshot, marks: tuple[Mark, ...], connected: frozenset[Mark]) -> RenderedMatch:
    """`marks` are the viewer's own, and `connected` those of the players who are present."""
    common, is_online = _for_everyone(snapshot), snapshot.match.mode == Mode.ONLINE
    parts = {
        name: fragments.seat(mark, seat, marks == (mark,), mark in connected or mark in marks if is_online else None)
        for name, mark, seat in (("seat_X", Mark.X, snapshot.x), ("seat_O", Mark.O, snapshot.o))
    }
    parts["status"] = fragments.status(*wording.status(snapshot, marks))
    buttons, prompt = buttons_for(snapshot, marks), prompt_for(snapshot, marks)
    parts["controls"] = fragments.controls(
        buttons, snapshot.match, snapshot.game.number if snapshot.game.ending else 0
    )
    parts["answers"] = fragments.answers(prompt == "answer")
    parts["another"] = fragments.another(prompt)
    parts["proposal"] = fragments.proposal(PRESETS.get(snapshot.game.offer_board) if prompt == "answer" else None)
    parts["lent"] = fragments.lent(any(mark in marks for _, mark in snapshot.match.lent_seats))
    can_move = common.facts["mover"] in marks
    title = wording.title(snapshot, needs_viewer=can_move and len(marks) == 1)
    facts = common.facts | {"marks": "".join(marks), "canMove": can_move, "title": title}
    questions = tuple(button.name for button in buttons if button.asks_first)
    if prompt in ("another", "after ties"):
        questions += ("another",)
    if can_move:
        facts["leads"] = LOOKS[snapshot.match.terms.variant].lead_letters(snapshot.position)
    return RenderedMatch(facts, common.deadline, common.parts | parts, common.board, questions)


@cached_per_language(512)
def _for_everyone(snapshot: Snapshot) -> RenderedMatch:
    """The part of a rendering that is the same from every seat."""
    match, game, position, score = snapshot.match, snapshot.game, snapshot.position, snapshot.score
    parts = {
        "score": fragments.score(score, game.number, match.terms.games_planned, match.is_practice),
        "strike": fragments.strike(position.size, position.winning_lines, position.winner and position.last_mover),
        "overlay": fragments.overlay(position.size, LOOKS[position.variant].shapes(position)),
        "summary": fragments.summary(LOOKS[position.variant].summary(position)),
        "record": fragments.record(snapshot.x, snapshot.o, score.plus(snapshot.other_matches)),
        "replay": fragments.replay_link(match.code, game.number - 1),
    }
    facts = {
        "version": game.version,
        "turnToken": game.turn_token,
        "game": game.number,
        "offerToken": game.offer_token,
        "status": match.status,
        "mover": snapshot.mover or "",
        "moves": len(position.moves),
        "lastMove": wording.last_move(snapshot),
        "rematch": match.rematch_code,
    }
    return RenderedMatch(facts, game.deadline, parts, render_board(position))
