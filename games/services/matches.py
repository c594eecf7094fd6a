"""Starting, joining and closing matches."""

import random
from dataclasses import dataclass
from datetime import timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.models import Game, Kind, Match, Mode, Player, Status
from games.models.match import UNFINISHED
from games.queries.matches import matches_of, newest_games
from games.queries.snapshot import Snapshot
from games.realtime.rates import NEW_MATCHES
from games.rules import Mark
from games.services import transitions
from games.services.actor import Actor
from games.services.commit import change, touch
from games.services.guards import require
from games.services.refusals import Reason

# How long after its last action a finished match may still be on someone's screen.
STILL_SHOWN = timedelta(hours=12)


@dataclass(frozen=True)
class Options:
    size: int = 3
    win_length: int = 3
    host_mark: Mark | None = Mark.X
    """None picks at random."""
    first: str = "x"
    """Who moves first: "x", "me", "opponent" or "random"."""
    games: int | None = None
    turn_seconds: int | None = None
    listed: bool = False


def create_match(*, host: Player, options: Options, opponent: Player | None = None, address: str = "") -> Match:
    """Start a match: an invitation, or with an opponent a game on one screen or against the computer."""
    if opponent is None:
        mode = Mode.ONLINE
    else:
        mode = Mode.COMPUTER if opponent.kind == Kind.COMPUTER else Mode.SAME_SCREEN
    require(not host.suspended, Reason.SUSPENDED)
    mark = options.host_mark or random.choice(list(Mark))
    first = {"x": Mark.X, "me": mark, "opponent": mark.other, "random": random.choice(list(Mark))}[options.first]
    match = Match(
        mode=mode,
        status=Status.PLAYING if opponent else Status.WAITING,
        creator=host,
        player_x=host if mark is Mark.X else opponent,
        player_o=host if mark is Mark.O else opponent,
        size=options.size,
        win_length=options.win_length,
        games_planned=options.games,
        turn_seconds=options.turn_seconds,
        listed=options.listed and opponent is None,
    )
    _start(match, first, address)
    return match


def start_rematch_if_agreed(snapshot: Snapshot, *, address: str) -> None:
    """Follow a finished match with its like. The first move goes on alternating."""
    if snapshot.game.offer_kind:
        return
    previous = Match.objects.select_related("player_x", "player_o").get(pk=snapshot.match.id)
    kept = ("mode", "creator_id", "player_x", "player_o", "size", "win_length", "games_planned", "turn_seconds")
    previous.rematch = Match(status=Status.PLAYING, **{field: getattr(previous, field) for field in kept})
    _start(previous.rematch, Mark(snapshot.game.first).other, address)
    previous.save(update_fields=["rematch"])


def _start(match: Match, first: Mark, address: str) -> None:
    require(NEW_MATCHES.spend(address), Reason.TOO_MANY_MATCHES)
    if match.mode == Mode.COMPUTER:
        queued = Game.objects.filter(computer_due__isnull=False).count()
        require(queued < settings.QUEUED_COMPUTER_MOVES, Reason.COMPUTER_BUSY)
    starter = match.player(first)
    computer_starts = starter is not None and starter.kind == Kind.COMPUTER
    with transaction.atomic():
        match.save()
        match.games.create(number=1, first=first.value, computer_due=timezone.now() if computer_starts else None)


def join_match(*, match_id: int, player: Player, actor: Actor) -> Snapshot:
    """Take the free seat. Someone who already has a seat keeps that one."""

    def decide(snapshot: Snapshot) -> Snapshot:
        if actor.marks_in(snapshot):
            return snapshot
        require(not player.suspended, Reason.SUSPENDED)
        require(snapshot.match.status != Status.CANCELLED, Reason.MATCH_OVER)
        require(snapshot.match.status == Status.WAITING, Reason.SEAT_TAKEN)
        return snapshot.with_status(Status.PLAYING)

    def sit_down(snapshot: Snapshot) -> None:
        Match.objects.filter(pk=match_id).update(**{"player_o" if snapshot.x else "player_x": player})

    return change(match_id, decide, also=sit_down)


def close_match(match_id: int) -> Snapshot:
    return change(match_id, transitions.close_match)


def close_matches_of(player: Player) -> None:
    for match_id in matches_of(player.pk).filter(status__in=UNFINISHED).order_by("pk").values_list("pk", flat=True):
        close_match(match_id)


def refresh_matches(matches: QuerySet[Match]) -> None:
    """Let open pages follow a change made outside their match, such as to a player."""
    shown = Q(match__status__in=UNFINISHED) | Q(active_at__gt=timezone.now() - STILL_SHOWN)
    games = newest_games().filter(shown, match__in=matches)
    # Always in the same order, so that two of these cannot deadlock.
    for match_id in games.order_by("match_id").values_list("match_id", flat=True):
        touch(match_id)
