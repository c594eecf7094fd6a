"""How a game or a match ended: for whom, and in which words."""

from enum import StrEnum, auto

from games.models import Ending, Status
from games.models.ruling import LEVEL
from games.presenting import rulings
from games.presenting.looks import LOOKS
from games.presenting.names import Names
from games.presenting.status_text import StatusText
from games.presenting.translation import gettext as _
from games.queries.levels import tie_passes
from games.queries.snapshot import Snapshot
from games.rules import Mark


class Outcome(StrEnum):
    """How an ending feels to one viewer. Watchers, and two at one screen, share the winner's."""

    WON = auto()
    LOST = auto()
    TIED = auto()


def winner_shown(snapshot: Snapshot) -> Mark | None:
    """Return whom the headline names: the game's winner, or the match's once that is over."""
    if ruling := snapshot.ruling:
        return ruling.winner
    if _is_about_the_game(snapshot):
        return None if snapshot.game.voided else snapshot.winner
    return snapshot.score.winner(snapshot.games_left)


def outcome_for(snapshot: Snapshot, marks: tuple[Mark, ...]) -> Outcome | None:
    """Return None while there is no result to speak of."""
    is_paused = snapshot.match.is_clock_stopped and snapshot.match.status == Status.PLAYING
    if not snapshot.game.ending or is_paused or _was_cut_short(snapshot):
        return None
    if winner := winner_shown(snapshot):
        return Outcome.LOST if marks == (winner.other,) else Outcome.WON
    if ruling := snapshot.ruling:
        return Outcome.TIED if ruling.outcome == LEVEL else Outcome.LOST
    if _is_about_the_game(snapshot):
        return Outcome.TIED if snapshot.is_tied and not snapshot.game.voided else None
    return None if snapshot.games_left else Outcome.TIED


def has_reached_the_level(snapshot: Snapshot, marks: tuple[Mark, ...]) -> bool:
    """Return whether a viewer has just done all that can be done against the computer's level, with help or not."""
    if not (marks and snapshot.level) or snapshot.match.is_practice:
        return False
    outcome = outcome_for(snapshot, marks)
    if outcome is Outcome.TIED:
        return snapshot.is_tied and tie_passes(snapshot.level, snapshot.match.terms.board)
    return outcome is Outcome.WON


def after_a_game(snapshot: Snapshot, marks: tuple[Mark, ...], names: Names) -> StatusText:
    headline, detail = _what_happened(snapshot, marks, names)
    if len(marks) == 2 and (winner := winner_shown(snapshot)):
        both = {"winner": names[winner], "loser": names[winner.other]}
        return StatusText(headline, _joined(detail, _("Well played, %(winner)s! Bad luck, %(loser)s.") % both))
    return StatusText(headline, _joined(detail, _about_the_level(snapshot, marks)), _verdict(snapshot, marks))


def last_step(snapshot: Snapshot) -> str:
    """Say so if a tie is the most that can be had against this match's computer."""
    if snapshot.level and tie_passes(snapshot.level, snapshot.match.terms.board):
        return _("Best cannot be beaten here, so a tie is the last step.")
    return ""


def result(ending: str, winner: str, voided: bool, names: Names, variant: str) -> tuple[str, str]:
    if ending == Ending.UNSCORED:
        return _("Left unscored"), ""
    if voided:
        return _("Voided"), _("A scorekeeper took this game out of the scores.")
    loser = {"name": names[Mark(winner).other] if winner else ""}
    detail = ""
    if ending == Ending.LINE:
        detail = LOOKS[variant].explain_win(loser["name"])
    elif ending == Ending.REPETITION:
        detail = _("The same position came up three times.")
    elif ending == Ending.MOVE_LIMIT:
        detail = _("The game reached its limit of moves.")
    elif ending == Ending.RESIGNATION:
        detail = _("%(name)s resigned.") % loser
    elif ending == Ending.TIME:
        detail = _("%(name)s ran out of time.") % loser
    elif ending == Ending.AGREEMENT:
        detail = _("The players agreed to it.")
    elif ending == Ending.ADJUDICATED:
        detail = _("A scorekeeper set this result.")
    return _("%(name)s wins") % {"name": names[winner]} if winner else _("It's a tie"), detail


def _is_about_the_game(snapshot: Snapshot) -> bool:
    return snapshot.is_between_games or not snapshot.score.games


def _was_cut_short(snapshot: Snapshot) -> bool:
    has_no_result = snapshot.games_left and not snapshot.ruling
    return bool(has_no_result and not snapshot.is_between_games and snapshot.match.source.wording.cut_short)


def _what_happened(snapshot: Snapshot, marks: tuple[Mark, ...], names: Names) -> tuple[str, str]:
    game = snapshot.game
    headline, detail = result(game.ending, game.winner, game.voided, names, snapshot.match.terms.variant)
    if game.ending == Ending.TIME and not game.voided and (loser := Mark(game.winner).other) in game.unseen_by:
        detail = _("%(name)s did not arrive in time.") % {"name": names[loser]}
    if snapshot.is_between_games:
        if not snapshot.match.allows.permits("next"):
            detail = _joined(detail, _("The next game starts in a moment."))
        return headline, detail or ("" if marks else _("You are watching."))
    if ruling := snapshot.ruling:
        lost_time = detail if game.ending == Ending.TIME else ""
        reason = rulings.reason(ruling, snapshot.match.source, names)
        return rulings.headline(ruling, names), _joined(lost_time, reason)
    if _was_cut_short(snapshot):
        its_headline, sentence = map(str, snapshot.match.source.wording.cut_short or ())
        return its_headline, _joined(detail, sentence)
    ended_by = _who_ended_it(snapshot, marks, names)
    if _is_about_the_game(snapshot):
        return headline, ended_by or detail
    last_game = _("Game %(number)d: %(result)s.") % {"number": game.number, "result": headline}
    if winner := winner_shown(snapshot):
        headline = _("%(name)s wins the match") % {"name": names[winner]}
    else:
        headline = _("The match is undecided") if snapshot.games_left else _("The match is drawn")
    return headline, ended_by or _joined(last_game, detail)


def _last_game_reached_it(snapshot: Snapshot, marks: tuple[Mark, ...]) -> bool:
    """Return whether the level was reached by the game on the board, since only that one is known to be unaided."""
    return has_reached_the_level(snapshot, marks) and snapshot.winner is winner_shown(snapshot)


def _verdict(snapshot: Snapshot, marks: tuple[Mark, ...]) -> str:
    if len(marks) != 1:
        return ""
    outcome = outcome_for(snapshot, marks)
    if snapshot.level and _last_game_reached_it(snapshot, marks) and not snapshot.game.was_helped:
        sentence = _("You beat %(level)s!") if outcome is Outcome.WON else _("You held %(level)s to a tie!")
        return sentence % {"level": snapshot.level.label}
    if outcome is Outcome.WON:
        return _("You won. Well played!")
    return _("You lost. Better luck next time.") if outcome is Outcome.LOST else ""


def _about_the_level(snapshot: Snapshot, marks: tuple[Mark, ...]) -> str:
    if _last_game_reached_it(snapshot, marks) and snapshot.game.was_helped:
        return _("To pass this level, do it without hints or take-backs.")
    return last_step(snapshot) if marks and not snapshot.match.is_practice else ""


def _who_ended_it(snapshot: Snapshot, marks: tuple[Mark, ...], names: Names) -> str:
    if by := snapshot.match.ended_by:
        sentence = _("%(name)s left the match.") if snapshot.was_left else _("%(name)s ended the match.")
        return sentence % {"name": names[by]}
    if snapshot.was_left and (suspension := _suspension(snapshot, marks, names)):
        return suspension
    if snapshot.game.offer_board and snapshot.match.rematch_code:
        return _("The players moved on to another board.")
    return _("It was ended early.") if snapshot.games_left else ""


def _suspension(snapshot: Snapshot, marks: tuple[Mark, ...], names: Names) -> str:
    for mark in Mark:
        if (seat := snapshot.seat(mark)) and seat.suspended:
            if mark in marks:
                return _("You are suspended from playing.")
            return _("%(name)s can no longer play.") % {"name": names[mark]}
    return ""


def _joined(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
