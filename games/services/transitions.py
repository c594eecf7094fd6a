"""How one snapshot becomes the next. Nothing here asks who wants it, or touches the database."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Ending, OfferKind, Status
from games.queries.snapshot import GameState, Snapshot
from games.refusals import Reason, Refusal, require
from games.rules import Cell, CellTaken, Mark, OffBoard, Position, WrongBoard
from games.rules.notation import encode_moves

MOST_DEVICES = 20
NO_OFFER = {"offer_kind": "", "offer_by": "", "offer_token": 0, "offer_board": ""}


def position_after(position: Position, cell: Cell) -> Position:
    """Play a move in a game that is not over, or refuse it."""
    try:
        return position.play(*cell)
    except OffBoard:
        raise Refusal(Reason.OFF_BOARD) from None
    except CellTaken:
        raise Refusal(Reason.CELL_TAKEN) from None
    except WrongBoard:
        raise Refusal(Reason.WRONG_BOARD) from None


def play(snapshot: Snapshot, cell: Cell) -> Snapshot:
    position = position_after(snapshot.position, cell)
    game = snapshot.game
    # Moving declines the other side's offer. Your own offer of a tie stands until they have had their say.
    offer_stands = game.offer_kind == OfferKind.TIE and game.offer_by == position.last_mover
    after = _charge_mover(snapshot).with_game(
        moves=game.moves + encode_moves([cell]),
        turn_token=game.version + 1,
        declined="",
        unseen_by=game.unseen_by and _without(game.unseen_by, [snapshot.position.turn]),
        ending_unseen_by=game.ending_unseen_by and _without(game.ending_unseen_by, [snapshot.position.turn]),
        **({} if offer_stands else NO_OFFER),
    )
    if outcome := position.outcome:
        return end_game(after, Ending(outcome.reason), outcome.winner)
    return _restart_clock(after)


def take_back(snapshot: Snapshot, mark: Mark) -> Snapshot:
    """Undo `mark`'s last move, and the reply to it if there was one."""
    moves = encode_moves(snapshot.position.taken_back(mark).moves)
    undone = snapshot.with_game(moves=moves, turn_token=snapshot.version + 1, declined="", was_helped=True, **NO_OFFER)
    return _restart_clock(undone)


def end_game(snapshot: Snapshot, ending: Ending, winner: Mark | None = None) -> Snapshot:
    """End the game, and the match if it was the last. Every ending passes through here."""
    after = snapshot.with_game(ending=ending.value, winner=winner.value if winner else "", deadline=None, **NO_OFFER)
    is_last = snapshot.game.number == snapshot.match.terms.games_planned or snapshot.match.ends_after_game
    if ending == Ending.UNSCORED or is_last:
        return after.with_status(Status.FINISHED)
    return after


def time_out(snapshot: Snapshot) -> Snapshot:
    """End a game against whoever let its deadline pass: the one player who never came, or else the one to move."""
    loser = Mark(snapshot.awaited) if len(snapshot.awaited) == 1 else snapshot.position.turn
    ended = end_game(_charge_mover(snapshot), Ending.TIME, loser.other)
    return ended.with_game(ending_unseen_by=_people(snapshot), timed_out=loser.value)


def note_seen(snapshot: Snapshot, marks: Collection[Mark]) -> Snapshot:
    """Note that these players have the match in view, and start its clock if that was waiting only for them."""
    game = snapshot.game
    seen = snapshot.with_game(
        unseen_by=_without(game.unseen_by, marks) if snapshot.mover else game.unseen_by,
        ending_unseen_by=_without(game.ending_unseen_by, marks),
    )
    if snapshot.awaited and not seen.awaited:
        charged = _charge_mover(snapshot).game
        return _restart_clock(seen.with_game(time_lead=charged.time_lead, time_total=charged.time_total))
    return snapshot if seen == snapshot else seen


def await_again(snapshot: Snapshot, mark: Mark) -> Snapshot:
    """Treat a player who has yet to move as not having seen the board, so that a clock waits and pages tell them."""
    return snapshot.with_game(unseen_by=_without(snapshot.game.unseen_by, [mark]) + mark)


def time_lead_now(snapshot: Snapshot) -> int:
    """Return how many more ms X has used than O, counting the running turn, but no time that was given back."""
    game = snapshot.game
    if game.deadline is None or (snapshot.awaited and snapshot.match.is_appointment):
        return game.time_lead
    seconds_left = (game.deadline - timezone.now()).total_seconds()
    seconds_given = snapshot.match.seconds_to_arrive if snapshot.awaited else snapshot.match.terms.turn_seconds
    seconds_used = (seconds_given or 0) - seconds_left
    used = max(0, round(1000 * seconds_used))
    return game.time_lead + (used if snapshot.position.turn is Mark.X else -used)


def stop_clock(snapshot: Snapshot) -> Snapshot:
    return _charge_mover(snapshot).with_game(deadline=None).with_match(is_clock_stopped=True)


def resume_clock(snapshot: Snapshot) -> Snapshot:
    """Let play go on, with a whole turn for whoever is to move."""
    resumed = snapshot.with_match(is_clock_stopped=False)
    if not resumed.is_running:
        return resumed
    if resumed.match.is_appointment and (resumed.awaited or not resumed.is_computers_turn):
        return resumed.with_game(deadline=_deadline_to_arrive(resumed))  # They may not have seen it coming.
    return _restart_clock(resumed)


def _deadline_to_arrive(snapshot: Snapshot) -> datetime:
    seconds = max(snapshot.match.terms.turn_seconds or 0, snapshot.match.seconds_to_arrive)
    return timezone.now() + timedelta(seconds=seconds)


def _charge_mover(snapshot: Snapshot) -> Snapshot:
    """Add the running turn to its player's time, where that counts."""
    if not snapshot.match.allows.counts_time_used:
        return snapshot
    lead = time_lead_now(snapshot)
    used = abs(lead - snapshot.game.time_lead)
    return snapshot.with_game(time_lead=lead, time_total=snapshot.game.time_total + used)


def next_game(snapshot: Snapshot) -> Snapshot:
    game = GameState(
        id=0,
        number=snapshot.game.number + 1,
        first=Mark(snapshot.game.first).other.value,
        follows_tie=snapshot.is_tied,
        losses_before=snapshot.losses_to_computer,
        time_lead=snapshot.game.time_lead,
        time_total=snapshot.game.time_total,
        # Where games follow each other by themselves, a player may not know of the last one.
        ending_unseen_by=snapshot.game.ending_unseen_by if snapshot.game.ending == Ending.TIME else "",
        timed_out=snapshot.game.timed_out,
        turn_token=snapshot.version + 1,
    )
    return begin_game(snapshot._replace(game=game, earlier_games=snapshot.score))


def begin_game(snapshot: Snapshot) -> Snapshot:
    """Set a new game's clock. A quick one waits for the players to have the board in view."""
    if snapshot.match.terms.has_quick_clock:
        snapshot = snapshot.with_game(unseen_by=_people(snapshot))
    if snapshot.awaited and snapshot.match.is_appointment:
        return snapshot.with_game(deadline=_deadline_to_arrive(snapshot))
    return _restart_clock(snapshot)


def close_match(snapshot: Snapshot) -> Snapshot:
    """End a match wherever it stands. An unfinished game is left unscored."""
    if snapshot.match.status == Status.WAITING:
        return end_game(snapshot, Ending.UNSCORED).with_status(Status.CANCELLED)
    if snapshot.is_running:
        return end_game(snapshot, Ending.UNSCORED)
    if snapshot.is_between_games:
        return snapshot.with_game(**NO_OFFER).with_status(Status.FINISHED)
    return snapshot


def wind_up(snapshot: Snapshot) -> Snapshot:
    """Withdraw any offer, and end a match as soon as no game is running. A game that is running still counts."""
    without_offer = snapshot.with_game(**NO_OFFER)
    return without_offer.with_match(ends_after_game=True) if snapshot.is_running else close_match(without_offer)


def decline_challenge(snapshot: Snapshot) -> Snapshot:
    return close_match(snapshot).with_match(ended_by=snapshot.host_mark.other.value)


def lend_seat(snapshot: Snapshot, mark: Mark, device: str) -> Snapshot:
    require(device, Reason.MALFORMED)  # Every browser without a name would have the seat.
    others = [each for each in snapshot.match.lent_seats if each[0] != device]
    require(len(others) < MOST_DEVICES, Reason.TOO_MANY_DEVICES)
    return snapshot.with_match(lent_seats=tuple(sorted([*others, (device, mark.value)])))


def end_loans(snapshot: Snapshot, marks: Collection[Mark]) -> Snapshot:
    return snapshot.with_match(lent_seats=tuple(each for each in snapshot.match.lent_seats if each[1] not in marks))


def _restart_clock(snapshot: Snapshot) -> Snapshot:
    seconds = snapshot.match.terms.turn_seconds
    if not seconds:
        return snapshot
    if snapshot.awaited and snapshot.match.is_appointment:
        return snapshot  # The deadline to arrive stands, whoever moves meanwhile.
    if snapshot.awaited and snapshot.match.seconds_to_arrive:
        return snapshot.with_game(deadline=_deadline_to_arrive(snapshot))
    waits = snapshot.awaited or snapshot.is_in_untimed_opening or snapshot.is_computers_turn
    return snapshot.with_game(deadline=None if waits else timezone.now() + timedelta(seconds=seconds))


def _people(snapshot: Snapshot) -> str:
    """Return the marks that the computer does not play."""
    return "".join(mark for mark in Mark if not ((seat := snapshot.seat(mark)) and seat.level))


def _without(marks: str, others: Collection[Mark]) -> str:
    return "".join(mark for mark in marks if mark not in others)
