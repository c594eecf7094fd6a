"""Which buttons a viewer is offered. The services judge a press whatever was offered.

A button that cannot be used just now stays in its place, so that nothing else slides under a finger.
"""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from django.urls import reverse
from django.utils.translation import gettext

from games.models import Level, OfferKind, Status
from games.presenting.buttons import Button
from games.presenting.endings import has_reached_the_level
from games.queries.levels import LOSSES_BEFORE_AN_EASIER_LEVEL
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.services.offers import can_rematch, can_withdraw, needs_an_answer, was_declined
from games.sources import Allowances


class Controls(NamedTuple):
    choices: tuple[Button, ...] = ()
    """What to do now."""
    tools: tuple[Button, ...] = ()
    """The quieter ones: beside those while a game runs, and under them afterwards."""
    menu: tuple[Button, ...] = ()
    """Those that wait behind "More"."""


MORE = Button("more")
ANSWERS = (Button("accept", is_main=True), Button("decline"))


def controls_for(snapshot: Snapshot, marks: tuple[Mark, ...]) -> Controls:
    status = snapshot.match.status
    if status == Status.CANCELLED:
        return Controls((_way_back(snapshot) or Button("home", is_main=True),))
    if status == Status.WAITING:
        return Controls((Button("cancel"),), (MORE,)) if marks else Controls()
    if snapshot.is_running:
        return _while_playing(snapshot, marks) if marks else Controls(tools=(MORE,))
    return _after_a_game(snapshot, marks)


def is_asked(snapshot: Snapshot, marks: tuple[Mark, ...]) -> bool:
    """Return whether a viewer has an offer to accept or decline."""
    return needs_an_answer(snapshot) and Mark(snapshot.game.offer_by).other in marks


def other_levels(level: Level) -> tuple[Button, ...]:
    return tuple(Button("climb", level=each) for each in Level if each != level)


def _while_playing(snapshot: Snapshot, marks: tuple[Mark, ...]) -> Controls:
    turn = snapshot.position.turn
    has_begun = snapshot.both_have_moved
    has_a_move = has_begun or any(map(snapshot.has_moved, marks))
    speaker = turn if turn in marks else marks[0]

    def may_offer(kind: OfferKind) -> bool:
        return not snapshot.game.offer_by and not was_declined(snapshot, speaker, kind)

    controls = _playing_controls(
        snapshot.match.allows,
        has_begun=has_begun,
        may_hint=turn in marks if snapshot.computer else None,
        may_take_back=has_a_move and may_offer(OfferKind.TAKE_BACK),
        may_tie=has_begun and may_offer(OfferKind.TIE),
    )
    # No other offer can be made meanwhile, so the answers take those buttons' places.
    return controls._replace(choices=ANSWERS) if is_asked(snapshot, marks) else controls


@cache
def _playing_controls(
    allows: Allowances, *, has_begun: bool, may_hint: bool | None, may_take_back: bool, may_tie: bool
) -> Controls:
    """Return the controls of a running game. `may_hint` is None where there are no hints."""
    take_back = Button("takeback", may_take_back)
    tie = Button("tie", may_tie)
    tools = (Button("leave" if allows.permits("leave") and not has_begun else "resign"), MORE)
    if may_hint is not None:
        return Controls((Button("hint", may_hint), take_back), tools, menu=(tie,))
    return Controls(tuple(each for each in (take_back, tie) if allows.permits(each.name)), tools)


def _after_a_game(snapshot: Snapshot, marks: tuple[Mark, ...]) -> Controls:
    match = snapshot.match
    if snapshot.is_between_games and not match.allows.permits("next") and marks:
        return Controls(tools=(MORE,))  # The next game's clock is about to start.
    looking_back = (Button("review"), Button("share")) if snapshot.game.moves else ()
    if match.rematch_code:
        return Controls((Button("to-rematch", is_main=True),), (*looking_back, MORE))
    if match.status == Status.FINISHED and (back := _way_back(snapshot)):
        return Controls((back,), (*looking_back, MORE))
    if not (marks and match.allows.permits("rematch")):
        # What comes next is for its players, or its source, to say.
        return Controls(_with_a_main_one(looking_back[:1]), (*looking_back[1:], MORE))
    way_out = Button("end" if snapshot.is_between_games else "home")
    choices = _choices(_next_steps(snapshot, marks), way_out)
    levels = (Button("level"),) if snapshot.level and can_rematch(snapshot) else ()
    others = (Button("another"), way_out) if can_rematch(snapshot) else (way_out,)
    menu = tuple(button for button in others if all(button.name != chosen.name for chosen in choices))
    return Controls(choices, (*looking_back, *levels, MORE), menu)


def _way_back(snapshot: Snapshot) -> Button | None:
    """Return the button that leads to where a match came from, if its source has a page and that still exists."""
    match = snapshot.match
    if not (match.source.wording.way_back and match.source_key):
        return None
    label, route = match.source.wording.way_back
    return Button("back", is_main=True, own_label=str(label), url=reverse(route, args=[match.source_key]))


def _choices(steps: list[Button], way_out: Button) -> tuple[Button, ...]:
    """Add the way out to the ways to play on, if there is room, and the match is over or they lead nowhere."""
    is_wanted = way_out.name == "home" or not any(step.is_ready for step in steps)
    return _with_a_main_one([*steps, way_out] if len(steps) < 2 and is_wanted else steps)


def _next_steps(snapshot: Snapshot, marks: tuple[Mark, ...]) -> list[Button]:
    """Return up to two ways to play on, the likelier first."""
    game = snapshot.game
    if is_asked(snapshot, marks):
        return list(ANSWERS)
    if not (snapshot.is_between_games or can_rematch(snapshot)):
        return []
    kind = OfferKind.NEXT_GAME if snapshot.is_between_games else OfferKind.REMATCH
    asked_by = "" if game.offer_board else game.offer_by
    is_ready = asked_by not in marks if asked_by else not was_declined(snapshot, marks[0], kind)
    again = Button(kind.value, is_ready)
    if can_withdraw(snapshot, marks):
        return [again, Button("withdraw")]
    if not can_rematch(snapshot):
        return [again]
    if steps := _steps_among_levels(snapshot, marks, again):
        return steps
    is_stuck = snapshot.match.terms.board.key == "3-3" and game.follows_tie and snapshot.is_tied
    if is_stuck and not game.declined:
        return [again, Button("another", own_label=gettext("Tied again? Try Ultimate"))]
    return [again]


def _steps_among_levels(snapshot: Snapshot, marks: tuple[Mark, ...], again: Button) -> list[Button]:
    level = snapshot.level
    is_mid_series = snapshot.is_between_games and snapshot.games_left
    if level is None or is_mid_series:
        return []
    if has_reached_the_level(snapshot, marks):
        return [Button("climb", level=level.above) if level.above else Button("another"), again]
    if level.below and snapshot.losses_to_computer >= LOSSES_BEFORE_AN_EASIER_LEVEL:
        return [again, Button("climb", level=level.below)]
    return []


def _with_a_main_one(buttons: Sequence[Button]) -> tuple[Button, ...]:
    """Make the first that leads on the main one. Someone who waits for an answer has none."""
    main = next((button for button in buttons if button.is_ready and button.name != "withdraw"), None)
    return tuple(button._replace(is_main=button is main) for button in buttons)
