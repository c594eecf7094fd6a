"""The sentences that say where a game stands."""

from collections.abc import Mapping
from functools import cache, lru_cache

from django.utils.html import escape
from django.utils.translation import gettext

from games.models import Ending, OfferKind, Status
from games.queries.snapshot import Snapshot
from games.rules import Mark

Names = Mapping[str, str]
"""HTML, by mark."""

# Every move asks for the same few sentences, and the site has one language.
_ = cache(gettext)


@lru_cache(maxsize=4096)
def names_as_html(x: str, o: str) -> Names:
    # <bdi> keeps a right-to-left name from reordering the sentence around it.
    return {
        mark: f"<bdi>{escape(name)}</bdi>" + (f" ({mark})" if x == o else "")
        for mark, name in ((Mark.X, x), (Mark.O, o))
    }


def status(snapshot: Snapshot, marks: tuple[Mark, ...]) -> tuple[str, str]:
    """A headline and a line of detail, as HTML."""
    names = names_as_html(str(snapshot.x or ""), str(snapshot.o or ""))
    game, offer = snapshot.game, _offer(snapshot, marks, names)
    if snapshot.match.status == Status.WAITING:
        if marks:
            return _("Waiting for your friend"), _("The game starts when they join.")
        return _("%(name)s invites you to play") % {"name": names[Mark.X if snapshot.x else Mark.O]}, ""
    if snapshot.match.status == Status.CANCELLED:
        return _("This invitation was cancelled"), ""
    if turn := snapshot.mover:
        if marks == (turn,):
            return _("Your turn"), offer
        sentence = _("%(name)s is thinking") if snapshot.is_computers_turn else _("%(name)s's turn")
        return sentence % {"name": names[turn]}, offer or ("" if marks else _("You are watching."))

    headline, detail = result(game.ending, game.winner, game.voided, names)
    if snapshot.was_left:
        detail = _suspension(snapshot, marks, names)
    if snapshot.is_between_games or not snapshot.score.games:
        return headline, offer or detail
    last_game = _("Game %(number)d: %(result)s.") % {"number": game.number, "result": headline}
    if leader := snapshot.score.leader:
        return _("%(name)s wins the match") % {"name": names[leader]}, offer or f"{last_game} {detail}"
    return _("The match is drawn"), offer or f"{last_game} {detail}"


def result(ending: str, winner: str, voided: bool, names: Names) -> tuple[str, str]:
    if ending == Ending.UNSCORED:
        return _("Left unscored"), ""
    if voided:
        return _("Voided"), _("A scorekeeper took this game out of the scores.")
    loser = {"name": names[Mark(winner).other] if winner else ""}
    detail = ""
    if ending == Ending.RESIGNATION:
        detail = _("%(name)s resigned.") % loser
    elif ending == Ending.TIME:
        detail = _("%(name)s ran out of time.") % loser
    elif ending == Ending.AGREEMENT:
        detail = _("The players agreed to it.")
    elif ending == Ending.ADJUDICATED:
        detail = _("A scorekeeper set this result.")
    return _("%(name)s wins") % {"name": names[winner]} if winner else _("It's a tie"), detail


def _offer(snapshot: Snapshot, marks: tuple[Mark, ...], names: Names) -> str:
    kind, by = snapshot.game.offer_kind, snapshot.game.offer_by
    if not kind:
        return ""
    if kind == OfferKind.DECLINED:
        return _("The offer was declined.")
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


def _suspension(snapshot: Snapshot, marks: tuple[Mark, ...], names: Names) -> str:
    for mark in Mark:
        if (seat := snapshot.seat(mark)) and seat.suspended:
            if mark in marks:
                return _("You are suspended from playing.")
            return _("%(name)s can no longer play.") % {"name": names[mark]}
    return ""


def last_move(snapshot: Snapshot) -> str:
    """For screen readers, as plain text."""
    position = snapshot.position
    mover = position.last_mover and snapshot.seat(position.last_mover)
    if not mover:
        return ""
    row, column = position.moves[-1]
    return _("%(name)s played row %(row)d, column %(column)d.") % {
        "name": str(mover),
        "row": row + 1,
        "column": column + 1,
    }


def title(snapshot: Snapshot, *, needs_viewer: bool) -> str:
    if needs_viewer:
        return _("Your turn · Tic-tac-toe")
    return _("Invitation · Tic-tac-toe") if snapshot.match.status == Status.WAITING else _("Tic-tac-toe")
