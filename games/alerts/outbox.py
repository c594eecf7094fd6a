"""Turning the games that are due into pushes. It happens once, whichever worker does it."""

import json
from datetime import datetime, timedelta
from hashlib import sha256

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.urls import reverse
from django.utils import timezone

from games import database
from games.alerts.models import Push, Subscription
from games.alerts.news import News, news_for, warning_time
from games.alerts.subscriptions import served_with
from games.faults import isolated
from games.live import presence
from games.models import Game, Player
from games.models.game import GameQuerySet
from games.presenting.translation import speaking
from games.queries.blocks import blocks_around
from games.queries.matches import load_snapshot
from games.queries.snapshot import Snapshot
from games.rules import Mark

GAMES_AT_A_TIME = 25
LIFE = timedelta(days=3)
# Someone who seems to be looking may just have left. By then even a lease that was renewed late has run out.
SECOND_LOOK = timedelta(seconds=settings.PRESENCE_SECONDS + 1.5)
# When a match begins, such as a rematch, its players' pages may still be on their way to it.
ARRIVAL = timedelta(seconds=2)
RETRY = timedelta(minutes=5)


def queue_due_alerts() -> int:
    """Return how many games it looked at."""
    now = timezone.now()
    due = list(Game.objects.filter(alert_due__lte=now).order_by("alert_due")[:GAMES_AT_A_TIME])
    for game in due:
        # If the match changes meanwhile it is due afresh, and this does nothing.
        row = Game.objects.filter(pk=game.pk, version=game.version, alert_due=game.alert_due)
        with isolated("Alerts", game.match_id):
            try:
                _look_at(game, row, now)
            except database.OUTAGE_ERRORS:
                raise
            except Exception:
                row.update(alert_due=now + RETRY)  # So that it never stands in the way of others.
                raise
    return len(due)


def _look_at(game: Game, row: GameQuerySet, now: datetime) -> None:
    snapshot = load_snapshot(game.match_id)
    if snapshot.game.id != game.pk or not settings.PUSH_ENABLED:
        row.update(alert_due=None)
        return
    told = json.loads(game.alerted or "{}")
    to_tell = {}
    again = [warning] if (warning := warning_time(snapshot)) and warning > now else []
    for mark in _listeners(snapshot):
        news = _unless_blocked(news_for(snapshot, mark, now), snapshot, mark)
        fresh = [each for each in news if told.get(mark + each.kind) != each.token]
        is_looking = bool(fresh and presence.looking.among([(game.match_id, mark)]))
        if (wait := _wait_to_tell(fresh, is_looking)) and now < game.active_at + wait:
            again.append(game.active_at + wait)
            continue
        told |= {mark + each.kind: each.token for each in news}
        if fresh or not news:
            to_tell[mark] = fresh[0].kind if fresh and not is_looking else ""
    with transaction.atomic():
        database.limit_locks()
        if row.update(alert_due=min(again, default=None), alerted=json.dumps(told)):
            for mark, kind in to_tell.items():
                _replace_pushes(mark, snapshot, kind, now)


def _unless_blocked(news: list[News], snapshot: Snapshot, mark: Mark) -> list[News]:
    """Drop the news of a match against someone whom this player has blocked, but for what could cost them a game."""
    own = snapshot.seat(mark) or snapshot.invited
    other = snapshot.seat(mark.other) or snapshot.invited
    if not (news and own and other and other.player_id in blocks_around(own.player_id).blocked):
        return news
    is_obliged_to_play = not snapshot.match.allows.permits("end")
    needed = ("clock", "joined", "turn") if is_obliged_to_play else ("clock",)
    return [each for each in news if each.kind in needed]


def _wait_to_tell(news: list[News], is_looking: bool) -> timedelta:
    """Return how long to hold this news back.

    The two waits add up, since even a hidden tab seems to be looking as it arrives.
    """
    wait = ARRIVAL if any(each.kind == "joined" for each in news) else timedelta()
    return wait + SECOND_LOOK if is_looking else wait


def _listeners(snapshot: Snapshot) -> list[Mark]:
    lent = {mark for _, mark in snapshot.match.lent_seats}
    seats = {mark: snapshot.seat(mark) or snapshot.invited for mark in Mark}
    return [mark for mark, seat in seats.items() if seat and (seat.wants_alerts or mark in lent)]


def _subscriptions_for(mark: Mark, snapshot: Snapshot) -> QuerySet[Subscription]:
    seat = snapshot.seat(mark) or snapshot.invited
    devices = [device for device, lent in snapshot.match.lent_seats if lent == mark]
    people = served_with(Player.objects.get(pk=seat.player_id)) if seat else Player.objects.none()
    return Subscription.objects.filter(Q(player__in=people) | Q(device__in=devices))


def _replace_pushes(mark: Mark, snapshot: Snapshot, kind: str, now: datetime) -> None:
    """Drop a match's unsent pushes to one player, which are no longer true, and queue this kind of news, if any."""
    # The push service sees the tag, and a code would let it watch.
    tag = sha256(snapshot.match.code.encode()).hexdigest()[:24]
    subscriptions = _subscriptions_for(mark, snapshot)
    Push.objects.filter(subscription__in=subscriptions, tag=tag).delete()
    url = reverse("match", args=[snapshot.match.code])
    expires_at = max(snapshot.game.deadline or now + LIFE, now + timedelta(minutes=1))
    for subscription in subscriptions if kind else ():
        with speaking(subscription.language):
            title = next(news.text for news in news_for(snapshot, mark, now) if news.kind == kind)
            message = {"title": title, "body": str(snapshot.match.terms.board), "url": url, "tag": tag}
        subscription.pushes.create(tag=tag, message=message, due=now, expires_at=expires_at)
