"""Everything that a seated player can do. Pages and sockets both come through `act`."""

import time
from collections.abc import Callable
from functools import partial

from django.db import transaction

from games import metrics
from games.limits import NEXT_GAMES
from games.live import presence
from games.models import Ending, Kind, Mode, Status
from games.queries.snapshot import Snapshot
from games.refusals import Reason, Refusal, require
from games.rules import Mark
from games.services import offers, transitions
from games.services.actions import Action, require_between_games, require_running
from games.services.actor import Actor
from games.services.blocks import require_no_block_in
from games.services.commit import change
from games.services.starting import start_rematch


def act(*, match_id: int, actor: Actor, action: Action, cached: Snapshot | None = None) -> Snapshot:
    """Commit an action and return the match as it then stands, or raise a Refusal."""
    require(action.name in HANDLERS or action.name == "seen", Reason.MALFORMED)

    def decide(snapshot: Snapshot) -> Snapshot:
        source = snapshot.match.source
        require(source.allows.permits(action.name), source.wording.when_not_permitted)
        if action.name == "seen":
            return _see(snapshot, actor.require_marks_in(snapshot), action)
        require(not snapshot.match.is_clock_stopped, source.wording.when_paused)
        mark = _acting_mark(snapshot, actor, action)
        if snapshot.match.ends_after_game and action.name in ("takeback", "tie"):
            require_no_block_in(snapshot, mark, actor, Reason.NO_OFFERS)
        decided = HANDLERS[action.name](snapshot, mark, action)
        if decided.game.number > snapshot.game.number:
            require(NEXT_GAMES.spend(actor.address), Reason.TOO_MANY_GAMES)
        return decided

    began = time.perf_counter()
    may_rematch = action.name in ("rematch", "accept")
    write_more = partial(start_rematch, actor=actor, level=action.level) if may_rematch else None
    after = change(match_id, decide, cached=cached, write_more=write_more)
    if action.name == "move":
        transaction.on_commit(lambda: _count_move(began), robust=True)
    return after


def with_board_seen(snapshot: Snapshot, actor: Actor) -> Snapshot:
    """Note that an actor has this game in view, if that is awaited, and return the match as it then stands."""
    if not actor.must_report(snapshot):
        return snapshot
    try:
        action = Action("seen", game_number=snapshot.game.number)
        return act(match_id=snapshot.match.id, actor=actor, action=action, cached=snapshot)
    except Refusal:
        return snapshot  # They will be asked again.


def _count_move(began: float) -> None:
    metrics.moves.inc()
    metrics.move_seconds.observe(time.perf_counter() - began)


def _acting_mark(snapshot: Snapshot, actor: Actor, action: Action) -> Mark:
    marks = actor.require_marks_in(snapshot)
    mark = marks[0] if len(marks) == 1 else _speaker_at_one_screen(snapshot, action)
    is_suspended = any(seat.suspended for own in marks if (seat := snapshot.seat(own)))
    require(not is_suspended, Reason.SUSPENDED)
    return mark


def _speaker_at_one_screen(snapshot: Snapshot, action: Action) -> Mark:
    """Return who must have pressed: whoever is asked, has just moved and takes it back, or else is to move."""
    if action.name in ("accept", "decline") and snapshot.game.offer_by:
        return Mark(snapshot.game.offer_by).other
    return snapshot.position.turn.other if action.name == "takeback" else snapshot.position.turn


def _move(snapshot: Snapshot, mark: Mark, action: Action) -> Snapshot:
    if action.turn_token != snapshot.game.turn_token:
        require(not _is_just_played(snapshot, mark, action), Reason.REPEAT)
    require_running(snapshot)
    require(snapshot.mover is mark, Reason.NOT_YOUR_TURN)
    require(action.turn_token == snapshot.game.turn_token, Reason.STALE)
    if action.cell is None:
        raise Refusal(Reason.MALFORMED)
    return transitions.play(snapshot, action.cell)


def _is_just_played(snapshot: Snapshot, mark: Mark, action: Action) -> bool:
    is_one_screen = snapshot.match.mode == Mode.SAME_SCREEN
    return any(cell == action.cell and (by is mark or is_one_screen) for cell, by in snapshot.position.history[-2:])


def _see(snapshot: Snapshot, marks: tuple[Mark, ...], action: Action) -> Snapshot:
    """Take a player's word that they have this game in view. It is harmless when it is late or needless."""
    if action.game_number != snapshot.game.number:
        return snapshot
    seen = transitions.note_seen(snapshot, marks)
    if len(marks) > 1:
        return seen
    (mark,) = marks
    was_awaited = snapshot.mover is mark and mark in snapshot.awaited and not snapshot.match.is_appointment
    # The wait for this player may have been hours, and the other cannot be expected to have stayed.
    return transitions.await_again(seen, mark.other) if was_awaited and _has_gone(snapshot, mark.other) else seen


def _has_gone(snapshot: Snapshot, mark: Mark) -> bool:
    """Return whether a person who has yet to move in this game is no longer looking at it."""
    seat = snapshot.seat(mark)
    if seat is None or seat.kind in (Kind.COMPUTER, Kind.PROGRAM) or snapshot.has_moved(mark):
        return False
    return not presence.looking.among([(snapshot.match.id, mark)])


def _resign(snapshot: Snapshot, mark: Mark, action: Action) -> Snapshot:
    require_running(snapshot, action)
    # A program can fail before its first move, and nothing that it gives away counts in the standings.
    is_program = (seat := snapshot.seat(mark)) and seat.kind == Kind.PROGRAM
    may_leave_instead = snapshot.match.allows.permits("leave") and not snapshot.both_have_moved
    require(is_program or not may_leave_instead, Reason.TOO_EARLY)
    return transitions.end_game(snapshot, Ending.RESIGNATION, mark.other)


def _leave(snapshot: Snapshot, mark: Mark, action: Action) -> Snapshot:
    require_running(snapshot, action)
    require(not snapshot.both_have_moved, Reason.TOO_LATE_TO_LEAVE)
    return _end_early(snapshot, mark)


def _cancel(snapshot: Snapshot, mark: Mark, action: Action) -> Snapshot:
    require(snapshot.match.status != Status.PLAYING, Reason.ALREADY_JOINED)
    return transitions.close_match(snapshot)


def _end_match(snapshot: Snapshot, mark: Mark, action: Action) -> Snapshot:
    if snapshot.match.status == Status.FINISHED:
        return snapshot
    require_between_games(snapshot, action)
    return _end_early(snapshot, mark)


def _end_early(snapshot: Snapshot, mark: Mark) -> Snapshot:
    # Nobody knows which of two people at one screen pressed it.
    ended_by = "" if snapshot.match.mode == Mode.SAME_SCREEN else mark.value
    return transitions.close_match(snapshot).with_match(ended_by=ended_by)


HANDLERS: dict[str, Callable[[Snapshot, Mark, Action], Snapshot]] = {
    "move": _move,
    "resign": _resign,
    "leave": _leave,
    "cancel": _cancel,
    "end": _end_match,
    "takeback": offers.ask_take_back,
    "tie": offers.offer_tie,
    "accept": offers.accept,
    "decline": offers.decline,
    "withdraw": offers.withdraw,
    "next": offers.ask_next_game,
    "rematch": offers.ask_rematch,
}
