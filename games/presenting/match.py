from datetime import datetime
from typing import Any, NamedTuple

from django.utils import timezone
from django.utils.safestring import SafeString

from games.models import Mode
from games.models.terms import PRESETS
from games.presenting import endings, fragments, wording
from games.presenting.board import RenderedBoard, render_board
from games.presenting.controls import Controls, controls_for, is_asked
from games.presenting.looks import LOOKS
from games.presenting.names import needs_tag
from games.presenting.translation import cached_per_language
from games.queries.snapshot import MatchState, Seat, Snapshot
from games.rules import Mark, Score

VIEWS_KEPT = 2048

Parts = dict[str, SafeString]


class RenderedMatch(NamedTuple):
    facts: dict[str, Any]
    deadline: datetime | None
    parts: Parts
    """Each is one element, which replaces the one with the same id."""
    board: RenderedBoard
    questions: tuple[str, ...]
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
        """Return only what differs from a rendering that the browser already has."""
        before = shown.parts
        parts = [html for name, html in self.parts.items() if html != before[name]]
        cells = self.board.cells_changed_since(shown.board)
        return {"since": shown.version, "state": self.state, "html": "".join(parts + cells)}


def render_match(snapshot: Snapshot, marks: tuple[Mark, ...], connected: frozenset[Mark]) -> RenderedMatch:
    """Render a match for whoever has these `marks`. `connected` are those of the players who are present.

    Most moves change only the board and the status. So the other parts are kept in groups, by what they show.
    """
    match = snapshot.match
    game = snapshot.game
    position = snapshot.position
    look = LOOKS[match.terms.variant]
    mover = snapshot.mover
    can_move = mover in marks
    board = render_board(match.terms, game.first, game.moves, bool(game.ending))
    finished_game = game.number if game.ending else 0
    proposed_board = game.offer_board if game.offer_board and is_asked(snapshot, marks) else ""
    actions = _actions(controls_for(snapshot, marks), proposed_board, match, finished_game)
    seats = (snapshot.x, snapshot.o)
    parts = {
        **_players(match, seats, game.number, snapshot.score, snapshot.other_matches, marks, connected),
        **actions.parts,
        "status": fragments.status(*wording.status(snapshot, marks)),
        "summary": fragments.summary(look.summary(position)),
        "strike": board.strike,
        "overlay": board.overlay,
    }
    is_unseen = bool(snapshot.must_report) and any(mark in snapshot.must_report for mark in marks)
    facts = {
        "version": game.version,
        "turnToken": game.turn_token,
        "game": game.number,
        "offerToken": game.offer_token,
        "status": match.status,
        "mover": mover or "",
        "moves": len(position.moves),
        "lastMove": wording.last_move(snapshot),
        "rematch": match.rematch_code,
        "marks": "".join(marks),
        "canMove": can_move,
        "title": wording.title(
            snapshot, needs_viewer=can_move and len(marks) == 1, is_awaited=is_unseen and bool(mover)
        ),
    }
    if is_unseen:
        facts["isUnseen"] = True
    if game.deadline:
        facts["clockFor"] = snapshot.awaited if len(snapshot.awaited) == 1 else position.turn
    if game.ending:
        facts["outcome"] = endings.outcome_for(snapshot, marks) or "none"
        facts["winner"] = endings.winner_shown(snapshot) or ""
    elif not snapshot.both_have_moved:
        facts["isOpening"] = True
    if game.winner and marks == (game.winner,):
        facts["hasWon"] = True
    if match.moved_to:
        facts["hasMoved"] = True
    if can_move:
        facts["leads"] = look.lead_letters(position)
    return RenderedMatch(facts, game.deadline, parts, board, actions.questions)


@cached_per_language(VIEWS_KEPT)
def _players(
    match: MatchState,
    seats: tuple[Seat | None, Seat | None],
    game_number: int,
    score: Score,
    other_matches: Score,
    marks: tuple[Mark, ...],
    connected: frozenset[Mark],
) -> Parts:
    """Render who is playing, and how they stand. These parts last for a whole game."""
    parts = {
        "score": fragments.score(score, game_number, match.terms.games_planned, match.is_practice),
        "record": fragments.record(*seats, score.plus(other_matches)),
        "replay": fragments.replay_link(match.code, game_number - 1),
        "lent": fragments.lent(any(map(match.is_lent, marks))),
    }
    for mark, seat, opponent in zip((Mark.X, Mark.O), seats, reversed(seats), strict=True):
        is_present = mark in connected or mark in marks
        is_connected = is_present if match.mode == Mode.ONLINE else None
        parts[f"seat_{mark}"] = fragments.seat(mark, seat, needs_tag(seat, opponent), marks == (mark,), is_connected)
    return parts


class _Actions(NamedTuple):
    parts: Parts
    questions: tuple[str, ...]


@cached_per_language(VIEWS_KEPT)
def _actions(controls: Controls, proposed_board: str, match: MatchState, finished_game: int) -> _Actions:
    """Render what a viewer can press."""
    rows = controls._asdict()
    parts = {row: fragments.buttons(row, buttons, match, finished_game) for row, buttons in rows.items()}
    parts["proposal"] = fragments.proposal(PRESETS.get(proposed_board))
    return _Actions(parts, tuple(button.name for row in controls for button in row if button.opens_a_dialog))
