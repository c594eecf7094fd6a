"""A match as one row of "Your games"."""

from typing import NamedTuple

from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from games.models import Ending, Mode, OfferKind, Status, Terms
from games.models.terms import PRESETS
from games.presenting import rulings
from games.presenting.names import names_as_html
from games.queries.snapshot import Seat, Snapshot
from games.rules import Mark, Score
from games.services.actor import Actor
from games.services.blocks import parties_to_a_block
from games.services.offers import can_play_on, can_withdraw
from games.sources import ANYONE


class Row(NamedTuple):
    snapshot: Snapshot
    others: list[Seat]
    """The opponent; or both players, where both play on this screen."""
    score: Score
    """With the viewer as X."""
    state: str
    wants: str
    """What waits for the viewer: "move", "challenge", "offer", or nothing. Only a person elsewhere waits."""
    loss_on_time: str
    """A sentence, if that is how the newest game ended, or the one before while the viewer has yet to see it."""
    is_unseen: bool
    """Whether the viewer has yet to see that the game has begun, or that it was lost on time."""
    has_just_begun: bool
    """Whether they have yet to see that the game has begun."""
    can_withdraw: bool
    played_as: Seat | None
    """The viewer's side, where that is not whoever is playing now."""
    blockable: Seat | None
    """The other side, if that is a person elsewhere and this side is the viewer's own."""

    @property
    def can_be_answered(self) -> bool:
        """Not what is offered in mid-game, which takes a look at the board."""
        return self.wants in ("challenge", "offer") and not self.snapshot.is_running

    @property
    def why_ruled(self) -> str:
        """HTML that says why the result is not the score's, if it is not."""
        snapshot = self.snapshot
        if ruling := snapshot.ruling:
            names = names_as_html(str(snapshot.x), str(snapshot.o))
            return mark_safe(rulings.reason(ruling, snapshot.match.source, names))
        return ""

    @property
    def terms_on_offer(self) -> Terms:
        """Those that an answer would agree to."""
        terms = self.snapshot.match.terms
        return terms.on(PRESETS.get(self.snapshot.game.offer_board, terms.board))


def row_for(snapshot: Snapshot, actor: Actor) -> Row:
    marks = actor.marks_in(snapshot)
    own = marks[0] if len(marks) == 1 else None
    others = [seat for mark in Mark if mark is not own and (seat := snapshot.seat(mark))]
    if marks and snapshot.invited and not others:
        others = [snapshot.invited]
    wants = ""
    if snapshot.is_challenge and not marks:
        wants = "challenge"
    elif snapshot.match.mode == Mode.ONLINE and own:
        if snapshot.game.offer_by == own.other and can_play_on(snapshot):
            wants = "offer"
        elif snapshot.mover is own:
            wants = "move"
    parties = parties_to_a_block(snapshot, actor)
    score = snapshot.score.swapped() if own is Mark.O else snapshot.score
    return Row(
        snapshot,
        others,
        score,
        _state(snapshot, marks, wants),
        wants,
        loss_on_time=_loss_on_time(snapshot, marks),
        is_unseen=actor.must_report(snapshot),
        has_just_begun=bool(snapshot.mover) and any(mark in snapshot.game.unseen_by for mark in marks),
        can_withdraw=can_withdraw(snapshot, marks),
        played_as=_played_as(snapshot, own, actor),
        blockable=parties[1] if parties else None,
    )


def _played_as(snapshot: Snapshot, own: Mark | None, actor: Actor) -> Seat | None:
    seat = snapshot.seat(own) if own else snapshot.invited
    is_another = seat is not None and actor.player_id not in (None, seat.player_id)
    return seat if is_another else None


def _loss_on_time(snapshot: Snapshot, marks: tuple[Mark, ...]) -> str:
    game = snapshot.game
    if not game.ending and len(marks) == 1 and marks[0] in game.ending_unseen_by:
        is_loser = game.timed_out in marks
        words = _("You lost game %(number)d on time.") if is_loser else _("You won game %(number)d on time.")
        return words % {"number": game.number - 1}
    if game.ending != Ending.TIME or snapshot.winner is None or game.voided:
        return ""
    loser = snapshot.winner.other
    never_came = loser in game.unseen_by
    if marks == (loser,):
        return _("You did not arrive in time.") if never_came else _("You ran out of time.")
    words = _("%(name)s did not arrive in time.") if never_came else _("%(name)s ran out of time.")
    return words % {"name": snapshot.seat(loser)}


def _state(snapshot: Snapshot, marks: tuple[Mark, ...], wants: str) -> str:
    status = snapshot.match.status
    if wants == "challenge":
        return _("challenges you")
    if wants == "offer":
        return _offer(snapshot)
    if status == Status.WAITING:
        return _waiting(snapshot)
    if status == Status.CANCELLED:
        return _("declined")
    if snapshot.match.is_appointment and snapshot.mover and any(mark in snapshot.awaited for mark in marks):
        return _("waiting for you")
    if snapshot.mover and len(marks) == 2:
        return _("%(mark)s to move") % {"mark": snapshot.mover}
    if snapshot.mover:
        return _("your turn") if snapshot.mover in marks else _("their turn")
    if snapshot.game.offer_by in marks:
        return _("waiting for an answer")
    if status != Status.FINISHED:
        return _("paused") if snapshot.match.is_clock_stopped else _last_game(snapshot, marks) or _("between games")
    if snapshot.ruling:
        return rulings.for_player(snapshot.ruling, marks[0]) if len(marks) == 1 else _("finished")
    winner = snapshot.score.winner(snapshot.games_left)
    if winner is None or len(marks) != 1:
        return _last_game(snapshot, marks) or _("finished")
    return _("you won") if winner in marks else _("you lost")


def _waiting(snapshot: Snapshot) -> str:
    if snapshot.match.source is ANYONE:
        return _("looking for an opponent")
    return _("challenged") if snapshot.invited else _("waiting for a friend")


def _last_game(snapshot: Snapshot, marks: tuple[Mark, ...]) -> str:
    """Return how the newest game went, if it was lost on time."""
    if not _loss_on_time(snapshot, marks):
        return ""
    if len(marks) != 1:
        return _("lost on time")
    words = _("you won game %(number)d") if snapshot.winner in marks else _("you lost game %(number)d")
    return words % {"number": snapshot.game.number}


def _offer(snapshot: Snapshot) -> str:
    if board := PRESETS.get(snapshot.game.offer_board):
        return _("proposes %(board)s") % {"board": board.title}
    offers: dict[str, str] = {
        OfferKind.TAKE_BACK: _("asks to take back"),
        OfferKind.TIE: _("offers a tie"),
        OfferKind.NEXT_GAME: _("offers a next game"),
        OfferKind.REMATCH: _("offers a rematch"),
    }
    return offers[snapshot.game.offer_kind]
