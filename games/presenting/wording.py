"""The sentences that say where a game stands."""

from games.models import OfferKind, Status
from games.models.terms import PRESETS
from games.presenting import endings
from games.presenting.cells import row_and_column
from games.presenting.looks import LOOKS
from games.presenting.names import Names, isolated_name, names_as_html
from games.presenting.status_text import StatusText
from games.presenting.translation import gettext as _
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.sources import ANYONE


def status(snapshot: Snapshot, marks: tuple[Mark, ...]) -> StatusText:
    names = names_as_html(str(snapshot.x or ""), str(snapshot.o or ""))
    if snapshot.invited and not (snapshot.x and snapshot.o):
        return _challenge(
            snapshot, marks, {"host": names[snapshot.host_mark], "name": isolated_name(str(snapshot.invited))}
        )
    if snapshot.match.status == Status.WAITING:
        if marks and snapshot.match.source is ANYONE:
            return StatusText(_("Waiting for an opponent"), _("The game starts when someone comes."))
        if marks:
            return StatusText(_("Waiting for your friend"), _("The game starts when they join."))
        return StatusText(_("%(name)s invites you to play") % {"name": names[snapshot.host_mark]})
    if snapshot.match.moved_to and marks:
        return StatusText(_("An opponent was found"))
    if snapshot.match.status == Status.CANCELLED:
        return StatusText(_("This invitation was cancelled"), _("You can start a match of your own."))
    if snapshot.match.is_clock_stopped and snapshot.match.status == Status.PLAYING:
        return StatusText(_("Paused"), str(snapshot.match.source.wording.paused))
    if turn := snapshot.mover:
        offer = _offer(snapshot, marks, names)
        note = LOOKS[snapshot.match.terms.variant].note(snapshot.position)
        detail = note if offer else f"{_while_playing(snapshot, marks, names)} {note}".strip()
        if marks == (turn,):
            return StatusText(_("Your turn"), detail, offer=offer)
        sentence = _("%(name)s is thinking") if snapshot.is_computers_turn else _("%(name)s's turn")
        return StatusText(sentence % {"name": names[turn]}, detail, offer=offer)
    return endings.after_a_game(snapshot, marks, names)._replace(offer=_offer(snapshot, marks, names))


def _challenge(snapshot: Snapshot, marks: tuple[Mark, ...], names: Names) -> StatusText:
    if snapshot.match.ended_by:
        return StatusText(_("%(name)s declined the challenge") % names)
    if snapshot.match.status == Status.CANCELLED:
        return StatusText(_("This challenge was withdrawn"))
    if marks:
        return StatusText(_("Waiting for %(name)s") % names, _("The game starts when they accept."))
    return StatusText(_("%(host)s challenges %(name)s") % names)


def _while_playing(snapshot: Snapshot, marks: tuple[Mark, ...], names: Names) -> str:
    if not marks:
        return _("You are watching.")
    if snapshot.match.is_practice:
        return _("Practice: this game does not change your record.")
    if snapshot.computer and not snapshot.both_have_moved and (last_step := endings.last_step(snapshot)):
        return last_step
    if not snapshot.match.terms.turn_seconds:
        return ""
    if snapshot.is_in_untimed_opening:
        return _("The clock starts once both have moved.")
    if others := [mark for mark in snapshot.awaited if mark not in marks]:
        if snapshot.match.seconds_to_arrive:
            return _("If %(name)s does not arrive in time, you win.") % {"name": names[others[0]]}
        return _("The clock starts when %(name)s has seen the board.") % {"name": names[others[0]]}
    is_first_move = snapshot.mover not in marks and not snapshot.has_moved(snapshot.position.turn)
    can_forfeit = is_first_move and not snapshot.match.allows.untimed_opening
    return _("If they do not move in time, you win.") if can_forfeit else ""


def _offer(snapshot: Snapshot, marks: tuple[Mark, ...], names: Names) -> str:
    kind = snapshot.game.offer_kind
    by = snapshot.game.offer_by
    if not kind:
        return ""
    if kind == OfferKind.DECLINED:
        return _("The offer was declined.")
    if board := PRESETS.get(snapshot.game.offer_board):
        values = {"name": names[by], "board": board}
        if by in marks:
            return _("You proposed %(board)s.") % values
        if snapshot.is_between_games:
            return _("%(name)s proposes %(board)s. It would end this match.") % values
        return _("%(name)s proposes %(board)s.") % values
    if len(marks) == 2:
        return _("%(name)s offers a tie. %(other)s, do you accept?") % {
            "name": names[by],
            "other": names[Mark(by).other],
        }
    if by in marks:
        return _("Waiting for %(name)s to answer.") % {"name": names[Mark(by).other]}
    if kind == OfferKind.TAKE_BACK:
        sentence = _("%(name)s asks to take back a move.")
    elif kind == OfferKind.TIE:
        sentence = _("%(name)s offers a tie.")
    elif kind == OfferKind.NEXT_GAME:
        sentence = _("%(name)s is ready for the next game.")
    else:
        sentence = _("%(name)s would like a rematch.")
    return sentence % {"name": names[by]}


def last_move(snapshot: Snapshot) -> str:
    """Describe the last move for screen readers, as plain text."""
    position = snapshot.position
    mover = position.last_mover and snapshot.seat(position.last_mover)
    if not mover:
        return ""
    values = {"name": str(mover), **row_and_column(position.moves[-1])}
    return _("%(name)s played row %(row)d, column %(column)d.") % values


def title(snapshot: Snapshot, *, needs_viewer: bool, is_awaited: bool) -> str:
    """Return what goes before the site's name in the page's title, if anything."""
    if needs_viewer:
        return _("Your turn")
    if is_awaited:
        return _("Your game has begun")
    return _("Invitation") if snapshot.match.status == Status.WAITING else ""
