"""Starting, joining and closing matches."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from games.faults import isolated
from games.limits import NEW_MATCHES
from games.live.bus import announce
from games.models import Block, Game, Kind, Match, Mode, OfferKind, Player, Status, Terms
from games.models.codes import new_code
from games.models.match import UNFINISHED
from games.models.moves import encode_moves
from games.models.terms import PRESETS
from games.queries.inbox import device_subject, player_subject
from games.queries.matches import matches_concerning, newest_games
from games.queries.snapshot import Snapshot
from games.refusals import Reason, require
from games.rules import Cell, Mark, Position
from games.services import transitions
from games.services.actor import Actor
from games.services.commit import change, touch

# How long after its last action a finished match may still be on someone's screen.
STILL_SHOWN = timedelta(hours=12)


def start_match(
    *,
    host: Player,
    terms: Terms,
    opponent: Player | None = None,
    invited: Player | None = None,
    host_mark: Mark = Mark.X,
    first: Mark = Mark.X,
    screen_owner: Player | None = None,
    lent_seats: Mapping[str, str] | None = None,
    listed: bool = False,
    opening: Sequence[Cell] | None = None,
    follows_tie: bool = False,
    event: str = "",
    deadline: datetime | None = None,
    code: str = "",
    address: str = "",
) -> Match:
    """Start a match between any two players. Without an opponent it is an invitation, to anyone or to one `invited`.

    With a `screen_owner`, who need not be one of the two, it is played on that player's screen.
    A tournament gives its code as the `event`, and the `deadline` of the first move.
    With an `opening`, even an empty one, it is practice.
    """
    require(not any(player and player.suspended for player in (host, opponent, screen_owner)), Reason.SUSPENDED)
    require(event or NEW_MATCHES.spend(address), Reason.TOO_MANY_MATCHES)
    mode = Mode.SAME_SCREEN if screen_owner else Mode.ONLINE
    if opponent and opponent.kind == Kind.COMPUTER and not event:
        mode = Mode.COMPUTER
        queued = Game.objects.filter(computer_due__isnull=False).count()
        require(queued < settings.QUEUED_COMPUTER_MOVES, Reason.COMPUTER_BUSY)
    seats = {host_mark: host, host_mark.other: opponent}
    with transaction.atomic():
        match = Match.objects.create(
            code=code or new_code(),
            mode=mode,
            status=Status.PLAYING if opponent else Status.WAITING,
            creator=screen_owner or host,
            player_x=seats[Mark.X],
            player_o=seats[Mark.O],
            invited=invited,
            event=event,
            given_moves=None if opening is None else len(opening),
            lent_seats=lent_seats or {},
            listed=listed and opponent is None,
            **terms._asdict(),
        )
        mover = seats[first.other if len(opening or ()) % 2 else first]
        due = timezone.now() if mover and mover.level else None
        people = [player for player in (host, opponent, invited) if player and not player.level]
        wants_alerts = lent_seats or any(each.wants_alerts for each in people)
        alert_due = timezone.now() if mode == Mode.ONLINE and wants_alerts else None
        times = {"deadline": None if due else deadline, "computer_due": due, "alert_due": alert_due}
        match.games.create(
            number=1, first=first.value, moves=encode_moves(opening or ()), follows_tie=follows_tie, **times
        )
        announce(*(player_subject(each.pk) for each in people), *map(device_subject, match.lent_seats))
    return match


def start_practice(*, player: Player, mark: Mark, computer: Player, position: Position, address: str) -> Match:
    """One game against the computer, from a position of some other game."""
    require(not position.is_over, Reason.NOTHING_LEFT_TO_PLAY)
    return start_match(
        host=player,
        terms=Terms(position.size, position.win_length, games_planned=1, variant=position.variant),
        opponent=computer,
        host_mark=mark,
        first=position.first,
        opening=position.moves,
        address=address,
    )


def start_rematch(snapshot: Snapshot, *, address: str) -> None:
    """Start the rematch that a finished match names, if any. The first move alternates, except in practice."""
    if not snapshot.match.rematch_code:
        _require_no_block(snapshot)
        return
    previous, board = Match.objects.get(pk=snapshot.match.id), snapshot.game.offer_board
    host_mark = Mark.X if previous.player_x_id == previous.creator_id else Mark.O
    position, starts_over = snapshot.position, previous.is_practice and not board
    previous.rematch = start_match(
        host=previous.player(host_mark) or previous.creator,
        terms=previous.terms.on(PRESETS[board]) if board else previous.terms,
        follows_tie=snapshot.is_tied and not board,
        opponent=previous.player(host_mark.other),
        host_mark=host_mark,
        first=position.first if starts_over else position.first.other,
        opening=position.moves[: previous.given_moves] if starts_over else None,
        screen_owner=previous.creator if previous.mode == Mode.SAME_SCREEN else None,
        lent_seats=previous.lent_seats,
        code=snapshot.match.rematch_code,
        address=address,
    )
    previous.save(update_fields=["rematch"])
    previous.seat_links.update(match=previous.rematch)


def _require_no_block(snapshot: Snapshot) -> None:
    if snapshot.game.offer_kind == OfferKind.REMATCH:
        pair = [seat.player_id for seat in snapshot.people]
        require(not Block.objects.filter(by__in=pair, blocked__in=pair).exists(), Reason.NO_REMATCH)


def join_match(*, match_id: int, player: Player, actor: Actor) -> Snapshot:
    """Take the free seat. Someone who already has a seat keeps that one."""

    def decide(snapshot: Snapshot) -> Snapshot:
        if actor.marks_in(snapshot):
            return snapshot
        require(not player.suspended, Reason.SUSPENDED)
        require(snapshot.match.status != Status.CANCELLED, Reason.MATCH_OVER)
        require(snapshot.match.status == Status.WAITING, Reason.SEAT_TAKEN)
        require(snapshot.invited is None or snapshot.invited.player_id == player.pk, Reason.NOT_INVITED)
        if player.pk != actor.player_id:  # Someone else at the browser's screen.
            snapshot = transitions.lend_seat(snapshot, snapshot.host_mark.other, actor.device)
        return snapshot.with_status(Status.PLAYING)

    def sit_down(snapshot: Snapshot) -> None:
        Match.objects.filter(pk=match_id).update(**{"player_o" if snapshot.x else "player_x": player})

    return change(match_id, decide, write_more=sit_down)


def close_match(match_id: int) -> Snapshot:
    return change(match_id, transitions.close_match)


def close_matches_of(player: Player) -> None:
    """End a player's matches once the current transaction is over, one at a time, so that others can move between."""

    def close() -> None:
        unfinished = matches_concerning(player.pk).filter(status__in=UNFINISHED)
        for match_id in list(unfinished.values_list("pk", flat=True)):
            with isolated("Closing", match_id):
                close_match(match_id)

    transaction.on_commit(close, robust=True)  # Upkeep closes any that this could not.


def touch_matches(matches: QuerySet[Match]) -> None:
    """Let open pages follow a change made outside their match, such as to a player."""
    touch(newest_games().filter(still_shown(), match__in=matches))


def still_shown() -> Q:
    """Which matches' newest games may be on someone's screen."""
    return Q(match__status__in=UNFINISHED) | Q(active_at__gt=timezone.now() - STILL_SHOWN)
