"""How one snapshot becomes the next. Nothing here asks who wants it, or touches the database."""

from datetime import datetime, timedelta

from django.utils import timezone

from games.models import Ending, OfferKind, Status, Terms
from games.models.moves import encode_moves
from games.queries.snapshot import GameState, Snapshot
from games.refusals import Reason, Refusal, require
from games.rules import Cell, CellTaken, Mark, OffBoard, WrongBoard
from games.sources import Allowances

MOST_DEVICES = 20
NO_OFFER = {"offer_kind": "", "offer_by": "", "offer_token": 0, "offer_board": ""}


def play(snapshot: Snapshot, cell: Cell) -> Snapshot:
    try:
        position = snapshot.position.play(*cell)
    except OffBoard:
        raise Refusal(Reason.OFF_BOARD) from None
    except CellTaken:
        raise Refusal(Reason.CELL_TAKEN) from None
    except WrongBoard:
        raise Refusal(Reason.WRONG_BOARD) from None
    game = snapshot.game
    # Moving declines the other side's offer. Your own offer of a tie stands until they have had their say.
    offer_stands = game.offer_kind == OfferKind.TIE and game.offer_by == position.last_mover
    after = _charge_mover(snapshot).with_game(
        moves=game.moves + encode_moves([cell]),
        turn_token=game.version + 1,
        declined="",
        **({} if offer_stands else NO_OFFER),
    )
    if outcome := position.outcome:
        return end_game(after, Ending(outcome.reason), outcome.winner)
    return _restart_clock(after)


def take_back(snapshot: Snapshot, mark: Mark) -> Snapshot:
    """Undo `mark`'s last move, and the reply to it if there was one."""
    moves = encode_moves(snapshot.position.taken_back(mark).moves)
    return _restart_clock(snapshot.with_game(moves=moves, turn_token=snapshot.version + 1, declined="", **NO_OFFER))


def end_game(snapshot: Snapshot, ending: Ending, winner: Mark | None = None) -> Snapshot:
    """End the game, and the match if it was the last. Every ending passes through here."""
    after = snapshot.with_game(ending=ending.value, winner=winner.value if winner else "", deadline=None, **NO_OFFER)
    if ending == Ending.UNSCORED or snapshot.game.number == snapshot.match.terms.games_planned:
        return after.with_status(Status.FINISHED)
    return after


def time_out(snapshot: Snapshot) -> Snapshot:
    return end_game(_charge_mover(snapshot), Ending.TIME, snapshot.position.turn.other)


def time_lead_now(snapshot: Snapshot) -> int:
    """Return how many more ms X has used than O, counting the running turn, but no time that was given back."""
    game = snapshot.game
    if game.deadline is None:
        return game.time_lead
    seconds_left = (game.deadline - timezone.now()).total_seconds()
    seconds_used = (snapshot.match.terms.turn_seconds or 0) - seconds_left
    used = max(0, round(1000 * seconds_used))
    return game.time_lead + (used if snapshot.position.turn is Mark.X else -used)


def stop_clock(snapshot: Snapshot) -> Snapshot:
    return _charge_mover(snapshot).with_game(deadline=None).with_match(is_clock_stopped=True)


def resume_clock(snapshot: Snapshot) -> Snapshot:
    """Let play go on, with a whole turn for whoever is to move."""
    resumed = snapshot.with_match(is_clock_stopped=False)
    runs = resumed.is_running and not resumed.is_computers_turn
    deadline = deadline_to_arrive(snapshot.match.terms, snapshot.match.allows) if runs else None
    return resumed.with_game(deadline=deadline)


def deadline_to_arrive(terms: Terms, allows: Allowances) -> datetime:
    """Return the deadline of a turn that starts now, for a player who may not have seen it coming."""
    return timezone.now() + timedelta(seconds=max(terms.turn_seconds or 0, allows.seconds_to_arrive))


def _charge_mover(snapshot: Snapshot) -> Snapshot:
    """Add the running turn to its player's time, where that counts."""
    if not snapshot.match.allows.counts_time_used:
        return snapshot
    return snapshot.with_game(time_lead=time_lead_now(snapshot))


def next_game(snapshot: Snapshot) -> Snapshot:
    game = GameState(
        id=0,
        number=snapshot.game.number + 1,
        first=Mark(snapshot.game.first).other.value,
        follows_tie=snapshot.is_tied,
        time_lead=snapshot.game.time_lead,
        turn_token=snapshot.version + 1,
    )
    return _restart_clock(snapshot._replace(game=game, earlier_games=snapshot.score))


def close_match(snapshot: Snapshot) -> Snapshot:
    """End a match wherever it stands. An unfinished game is left unscored."""
    if snapshot.match.status == Status.WAITING:
        return end_game(snapshot, Ending.UNSCORED).with_status(Status.CANCELLED)
    if snapshot.is_running:
        return end_game(snapshot, Ending.UNSCORED)
    if snapshot.is_between_games:
        return snapshot.with_game(**NO_OFFER).with_status(Status.FINISHED)
    return snapshot


def lend_seat(snapshot: Snapshot, mark: Mark, device: str) -> Snapshot:
    others = [each for each in snapshot.match.lent_seats if each[0] != device]
    require(len(others) < MOST_DEVICES, Reason.TOO_MANY_DEVICES)
    return snapshot.with_match(lent_seats=tuple(sorted([*others, (device, mark.value)])))


def _restart_clock(snapshot: Snapshot) -> Snapshot:
    seconds = snapshot.match.terms.turn_seconds
    if not seconds:
        return snapshot
    runs = not (snapshot.is_in_untimed_opening or snapshot.is_computers_turn)
    return snapshot.with_game(deadline=timezone.now() + timedelta(seconds=seconds) if runs else None)
