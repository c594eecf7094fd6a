"""What needs both players: take-backs, ties, the next game and a rematch.

Online, each waits for an answer. On one screen only a tie does, and against the computer one press settles it.
"""

from games.models import Ending, Kind, Level, Mode, OfferKind, Status
from games.models.codes import new_code
from games.models.terms import PRESETS
from games.queries.snapshot import Snapshot
from games.refusals import Reason, require
from games.rules import Mark
from games.services import transitions
from games.services.actions import Action, require_between_games, require_running


def ask_take_back(snapshot: Snapshot, mark: Mark, action: Action) -> Snapshot:
    require_running(snapshot)
    require(action.turn_token == snapshot.game.turn_token, Reason.STALE)
    require(snapshot.has_moved(mark), Reason.NOTHING_TO_TAKE_BACK)
    if snapshot.match.mode != Mode.ONLINE:
        return transitions.take_back(snapshot, mark)
    return _open(snapshot, mark, OfferKind.TAKE_BACK)


def offer_tie(snapshot: Snapshot, mark: Mark, action: Action) -> Snapshot:
    require_running(snapshot, action)
    require(snapshot.both_have_moved, Reason.TOO_EARLY)
    if snapshot.computer:
        require(not snapshot.position.could_still_win(snapshot.computer), Reason.COMPUTER_PLAYS_ON)
    if snapshot.computer or _is_open(snapshot, mark.other, OfferKind.TIE):
        return transitions.end_game(snapshot, Ending.AGREEMENT)
    return _open(snapshot, mark, OfferKind.TIE)


def accept(snapshot: Snapshot, mark: Mark, action: Action) -> Snapshot:
    _require_question(snapshot, mark, action)
    if snapshot.game.offer_kind == OfferKind.REMATCH:
        return ask_rematch(snapshot, mark, action._replace(board=snapshot.game.offer_board))
    if snapshot.game.offer_kind == OfferKind.NEXT_GAME:
        return transitions.next_game(snapshot)
    if snapshot.game.offer_kind == OfferKind.TIE:
        return transitions.end_game(snapshot, Ending.AGREEMENT)
    return transitions.take_back(snapshot, mark.other)


def decline(snapshot: Snapshot, mark: Mark, action: Action) -> Snapshot:
    _require_question(snapshot, mark, action)
    game = snapshot.game
    declined = f"{game.declined} {_offer_name(game.offer_by, game.offer_kind, game.offer_board)}".strip()
    return snapshot.with_game(**transitions.NO_OFFER).with_game(offer_kind=OfferKind.DECLINED.value, declined=declined)


def withdraw(snapshot: Snapshot, mark: Mark, action: Action) -> Snapshot:
    """Take back one's own offer of a next game or a rematch."""
    require(can_withdraw(snapshot, (mark,)) and snapshot.game.offer_token == action.offer_token, Reason.OFFER_GONE)
    return snapshot.with_game(**transitions.NO_OFFER)


def ask_next_game(snapshot: Snapshot, mark: Mark, action: Action) -> Snapshot:
    if action.game_number == snapshot.game.number - 1:
        return snapshot  # A repeat of a press that has had its effect.
    require_between_games(snapshot, action)
    if _is_agreed(snapshot, mark, OfferKind.NEXT_GAME):
        return transitions.next_game(snapshot)
    return _open(snapshot, mark, OfferKind.NEXT_GAME)


def ask_rematch(snapshot: Snapshot, mark: Mark, action: Action) -> Snapshot:
    """Offer a rematch, or agree to one.

    One on another board, or at another level, can also be had between games. It then ends the match.
    """
    require(not action.board or action.board in PRESETS, Reason.MALFORMED)
    require(not action.level or (snapshot.computer and action.level in Level.values), Reason.MALFORMED)
    require(snapshot.match.status != Status.CANCELLED, Reason.MATCH_OVER)
    board = "" if action.board == snapshot.match.terms.board.key else action.board
    may_cut_short = (board or action.level) and snapshot.is_between_games
    require(snapshot.match.status == Status.FINISHED or may_cut_short, Reason.MATCH_RUNNING)
    if snapshot.match.rematch_code:
        return snapshot
    require(can_rematch(snapshot), Reason.NO_REMATCH)
    if not _is_agreed(snapshot, mark, OfferKind.REMATCH, board):
        return _open(snapshot, mark, OfferKind.REMATCH, board)
    agreed = transitions.close_match(snapshot).with_game(**transitions.NO_OFFER | {"offer_board": board})
    return agreed.with_match(rematch_code=new_code())


def can_withdraw(snapshot: Snapshot, marks: tuple[Mark, ...]) -> bool:
    return bool(snapshot.game.ending) and snapshot.game.offer_by in marks


def needs_an_answer(snapshot: Snapshot) -> bool:
    """Return whether an offer is open that the match page must ask about, since no button of its own meets it."""
    return bool(snapshot.game.offer_by and (snapshot.is_running or snapshot.game.offer_board))


def was_declined(snapshot: Snapshot, mark: Mark, kind: OfferKind, board: str = "") -> bool:
    """Return whether this player has been refused this since the last move."""
    declined = snapshot.game.declined
    return bool(declined) and _offer_name(mark, kind, board) in declined.split()


def can_rematch(snapshot: Snapshot) -> bool:
    # A program joins for one match, and would never answer.
    has_program = any(seat and seat.kind == Kind.PROGRAM for seat in (snapshot.x, snapshot.o))
    return snapshot.match.allows.permits("rematch") and not has_program and can_play_on(snapshot)


def can_play_on(snapshot: Snapshot) -> bool:
    return all(seat and seat.kind != Kind.DELETED and not seat.suspended for seat in (snapshot.x, snapshot.o))


def _offer_name(by: str, kind: str, board: str) -> str:
    return f"{by}:{kind}:{board}"


def _is_open(snapshot: Snapshot, mark: Mark, kind: OfferKind, board: str = "") -> bool:
    game = snapshot.game
    return (game.offer_kind, game.offer_by, game.offer_board) == (kind, mark, board)


def _is_agreed(snapshot: Snapshot, mark: Mark, kind: OfferKind, board: str = "") -> bool:
    return snapshot.match.mode != Mode.ONLINE or _is_open(snapshot, mark.other, kind, board)


def _open(snapshot: Snapshot, mark: Mark, kind: OfferKind, board: str = "") -> Snapshot:
    if _is_open(snapshot, mark, kind, board):
        return snapshot
    # After a game, another idea of what to play next replaces the last.
    require(not (snapshot.game.offer_by and snapshot.is_running), Reason.OFFER_OPEN)
    require(not was_declined(snapshot, mark, kind, board), Reason.OFFER_DECLINED)
    token = snapshot.version + 1
    return snapshot.with_game(offer_kind=kind.value, offer_by=mark.value, offer_token=token, offer_board=board)


def _require_question(snapshot: Snapshot, mark: Mark, action: Action) -> None:
    game = snapshot.game
    require(game.offer_by == mark.other and game.offer_token == action.offer_token, Reason.OFFER_GONE)
