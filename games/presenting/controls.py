"""Which buttons a viewer is offered. The services judge a press whatever was offered.

A button that cannot be used just now stays in its place, so that nothing else slides under a finger.
"""

from functools import cache
from typing import NamedTuple

from games.models import OfferKind, Status
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.services.offers import can_rematch, needs_an_answer, was_declined
from games.sources import Allowances

# These open a dialog, which has the button that acts.
ASKS_FIRST = ("resign", "leave", "end")


class Button(NamedTuple):
    name: str
    is_ready: bool = True

    @property
    def asks_first(self) -> bool:
        return self.name in ASKS_FIRST


def buttons_for(snapshot: Snapshot, marks: tuple[Mark, ...]) -> tuple[Button, ...]:
    status = snapshot.match.status
    if status == Status.CANCELLED:
        return (Button("home"),)
    if status == Status.WAITING:
        return (Button("cancel"),) if marks else ()
    if snapshot.is_running:
        return _while_playing(snapshot, marks) if marks else ()
    return _after_a_game(snapshot, marks)


def prompt_for(snapshot: Snapshot, marks: tuple[Mark, ...]) -> str:
    """Return what the row above the buttons holds: "answer", "another", "after ties", or nothing."""
    game = snapshot.game
    if needs_an_answer(snapshot) and Mark(game.offer_by).other in marks:
        return "answer"
    if not (marks and game.ending and can_rematch(snapshot)) or snapshot.match.rematch_code:
        return ""
    is_stuck = snapshot.match.terms.board.key == "3-3" and game.follows_tie and snapshot.is_tied
    return "after ties" if is_stuck and not (game.offer_board or game.declined) else "another"


def _while_playing(snapshot: Snapshot, marks: tuple[Mark, ...]) -> tuple[Button, ...]:
    turn = snapshot.position.turn
    has_begun = snapshot.both_have_moved
    has_a_move = has_begun or any(map(snapshot.has_moved, marks))
    speaker = turn if turn in marks else marks[0]

    def may_offer(kind: OfferKind) -> bool:
        return not snapshot.game.offer_by and not was_declined(snapshot, speaker, kind)

    return _playing_buttons(
        snapshot.match.allows,
        has_begun=has_begun,
        may_hint=turn in marks if snapshot.computer else None,
        may_take_back=has_a_move and may_offer(OfferKind.TAKE_BACK),
        may_tie=has_begun and may_offer(OfferKind.TIE),
    )


@cache
def _playing_buttons(
    allows: Allowances, *, has_begun: bool, may_hint: bool | None, may_take_back: bool, may_tie: bool
) -> tuple[Button, ...]:
    """Return the row of a running game. `may_hint` is None where there are no hints."""
    buttons = [] if may_hint is None else [Button("hint", may_hint)]
    buttons += [
        Button("takeback", may_take_back),
        Button("tie", may_tie),
        Button("leave" if allows.permits("leave") and not has_begun else "resign"),
    ]
    return tuple(button for button in buttons if allows.permits(button.name))


def _after_a_game(snapshot: Snapshot, marks: tuple[Mark, ...]) -> tuple[Button, ...]:
    game = snapshot.game
    allows = snapshot.match.allows
    review = (Button("review"),) if game.moves else ()
    if snapshot.match.rematch_code:
        return (Button("to-rematch"), *review)
    if not marks:
        return review
    has_asked = game.offer_by in marks and not game.offer_board
    if snapshot.is_between_games:
        # Where nobody has to ask for the next game, its clock is about to start.
        return (Button("next", not has_asked), *review, Button("end")) if allows.permits("next") else ()
    if not allows.permits("rematch"):
        return review  # What comes next is for its source to say.
    rematch = (Button("rematch", not has_asked),) if can_rematch(snapshot) else ()
    return (*rematch, *review, Button("home"))
