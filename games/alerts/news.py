"""What a match has to tell one of its players."""

from datetime import datetime, timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.models import Kind, OfferKind, Status
from games.models.ruling import LEVEL
from games.presenting.times import duration
from games.queries.snapshot import Snapshot
from games.rules import Mark

SLOW_CLOCK_SECONDS = 300
SHORTEST_WARNING = timedelta(minutes=1)


class News(NamedTuple):
    kind: str
    token: object
    """News of one kind is told again only once this has changed."""
    text: str


def warning_time(snapshot: Snapshot) -> datetime | None:
    """Return when a slow clock will have a tenth of the turn left."""
    deadline = snapshot.game.deadline
    seconds = snapshot.match.terms.turn_seconds or 0
    if deadline is None or seconds < SLOW_CLOCK_SECONDS:
        return None
    return deadline - max(SHORTEST_WARNING, timedelta(seconds=seconds // 10))


def news_for(snapshot: Snapshot, mark: Mark, now: datetime) -> list[News]:
    """Return a player's news, the most pressing first. Whoever is challenged has the mark of the free seat."""
    game = snapshot.game
    match = snapshot.match
    other = snapshot.seat(mark.other) or snapshot.invited
    who = {"name": f"{other} ({other.tag})" if other and other.kind == Kind.PROGRAM else str(other or "")}
    if snapshot.is_challenge and snapshot.seat(mark) is None:
        return [News("challenge", 0, _("%(name)s challenges you") % who)]
    if match.status == Status.CANCELLED and match.ended_by == mark.other:
        return [News("result", 0, _("%(name)s declined your challenge") % who)]
    if not (snapshot.x and snapshot.o) or match.rematch_code:
        return []
    news = []
    if snapshot.mover is mark and (warning := warning_time(snapshot)) and game.deadline and warning <= now:
        left = duration(max(1, round((game.deadline - now).total_seconds() / 60)) * 60)
        text = _("%(time)s left to move against %(name)s") % (who | {"time": left})
        news.append(News("clock", game.turn_token, text))
    if game.offer_by == mark.other:
        news.append(News("offer", game.offer_token, _offer(game.offer_kind) % who))
    if match.ended_by == mark.other:
        news.append(News("ended", 0, _("Your match with %(name)s has ended") % who))
    if game.ending and match.ended_by != mark:
        news.append(_result(snapshot, mark, who))
    is_new = snapshot.is_running and game.number == 1 and not snapshot.has_moved(mark)
    if is_new:  # Whoever has just joined or accepted is looking at it, and so is not told.
        joined = _("%(name)s has joined. Your turn") if snapshot.mover is mark else _("%(name)s has joined")
        news.append(News("joined", 0, (match.source.wording.ready or joined) % who))
    if snapshot.mover is mark:
        news.append(News("turn", game.turn_token, _("Your turn against %(name)s") % who))
    return news


def _offer(kind: str) -> str:
    sentences: dict[str, str] = {
        OfferKind.TAKE_BACK: _("%(name)s asks to take back a move"),
        OfferKind.TIE: _("%(name)s offers a tie"),
        OfferKind.NEXT_GAME: _("%(name)s is ready for the next game"),
        OfferKind.REMATCH: _("%(name)s would like a rematch"),
    }
    return sentences[kind]


def _result(snapshot: Snapshot, mark: Mark, who: dict[str, str]) -> News:
    """Return how the newest game ended. A ruling that says otherwise is news again."""
    played = snapshot.game.winner or LEVEL
    if snapshot.ruling:
        outcome = snapshot.ruling.outcome
    elif snapshot.was_left:
        return News("result", 0, _("Your match with %(name)s has ended") % who)
    else:
        outcome = played
    sentences = {mark.value: _("You won against %(name)s"), LEVEL: _("You tied with %(name)s")}
    sentence = sentences.get(outcome) or _("You lost to %(name)s")
    return News("result", 0 if outcome == played else outcome, sentence % who)
