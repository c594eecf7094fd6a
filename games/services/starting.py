"""Starting a match. Whoever asks names its source, who sits where, and how its first game begins."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from django.conf import settings
from django.db import transaction

from games import sources
from games.limits import NEW_MATCHES
from games.live import subjects
from games.live.bus import announce
from games.models import Game, Match, Mode, OfferKind, Player, Status, Terms
from games.models.codes import new_code
from games.models.ruling import Ruling
from games.models.terms import PRESETS
from games.queries.levels import losses_since_a_win
from games.queries.matches import snapshot_of
from games.queries.snapshot import Snapshot
from games.refusals import Reason, require
from games.rules import Cell, Mark, Position, Score
from games.rules.notation import encode_moves
from games.services import links, transitions
from games.services.actor import Actor
from games.services.blocks import require_no_block_in
from games.services.commit import insert_game
from games.services.players import computer_player
from games.services.seats import SEAT_PURPOSES
from games.sources import Source


@dataclass(frozen=True)
class Seating:
    """Who plays in a new match. Without an opponent, the other seat waits for whoever joins."""

    host: Player
    opponent: Player | None = None
    host_mark: Mark = Mark.X
    invited: Player | None = None
    """The only player who may join."""
    is_listed: bool = False
    """Whether the free seat is shown under "Open games"."""
    lent_seats: Mapping[str, str] = field(default_factory=dict)

    def player(self, mark: Mark) -> Player | None:
        return self.host if mark is self.host_mark else self.opponent


@dataclass(frozen=True)
class Opening:
    """How a new match's first game begins."""

    first: Mark = Mark.X
    given_moves: Sequence[Cell] | None = None
    """For practice, the moves that are already on the board."""
    follows_tie: bool = False
    seconds_to_arrive: int = 0
    """How long a quick clock waits for a player to see each game. 0 is without end."""
    ruling: Ruling | None = None
    """One that says how a level match will be decided."""


def start_match(
    source: Source,
    terms: Terms,
    seating: Seating,
    opening: Opening,
    *,
    address: str | None,
    source_key: str = "",
    code: str = "",
) -> Match:
    """Create a match and its first game. `address` is that of whoever asked, or None if the site starts it unasked."""
    players = (seating.host, seating.opponent)
    require(not any(player and player.suspended for player in players), Reason.SUSPENDED)
    require(address is None or NEW_MATCHES.spend(address), Reason.TOO_MANY_MATCHES)
    _require_free_computer(source)
    with transaction.atomic():
        match = Match.objects.create(
            code=code or new_code(),
            source=source.name,
            source_key=source_key,
            mode=source.mode,
            status=Status.PLAYING if seating.opponent else Status.WAITING,
            creator=seating.host,
            player_x=seating.player(Mark.X),
            player_o=seating.player(Mark.O),
            invited=seating.invited,
            lent_seats=seating.lent_seats,
            listed=seating.is_listed and seating.opponent is None,
            given_moves=None if opening.given_moves is None else len(opening.given_moves),
            seconds_to_arrive=opening.seconds_to_arrive,
            ruling=opening.ruling,
            **terms._asdict(),
        )
        snapshot = insert_game(_first_snapshot(match, opening))
        announce(*subjects.of_match(snapshot))
    return match


def require_room(source: Source, *, address: str) -> None:
    """Refuse as `start_match` would refuse anyone. Ask this before making a guest, so that none is left behind."""
    require(NEW_MATCHES.has_room(address), Reason.TOO_MANY_MATCHES)
    _require_free_computer(source)


def _require_free_computer(source: Source) -> None:
    if source.mode == Mode.COMPUTER:
        moves_owed = Game.objects.filter(computer_due__isnull=False).count()
        require(moves_owed < settings.QUEUED_COMPUTER_MOVES, Reason.COMPUTER_BUSY)


def _first_snapshot(match: Match, opening: Opening) -> Snapshot:
    moves = encode_moves(opening.given_moves or ())
    game = Game(match=match, number=1, first=opening.first.value, moves=moves, follows_tie=opening.follows_tie)
    if match.source == sources.COMPUTER.name:
        game.losses_before = losses_since_a_win(match)
    return transitions.begin_game(snapshot_of(game, Score(), Score()))


def start_practice(seating: Seating, position: Position, *, address: str) -> Match:
    """Start one game against the computer, from a position of some other game."""
    require(not position.is_over, Reason.NOTHING_LEFT_TO_PLAY)
    terms = Terms(position.size, position.win_length, games_planned=1, variant=position.variant)
    return start_match(sources.PRACTICE, terms, seating, Opening(position.first, position.moves), address=address)


def start_rematch(snapshot: Snapshot, *, actor: Actor, level: str = "") -> None:
    """Start the rematch that a finished match names, if any. A `level` takes the place of the computer's own.

    The first move alternates, except in practice. At a new level it is the person's.
    """
    if snapshot.match.rematch_code or snapshot.game.offer_kind == OfferKind.REMATCH:
        _require_an_opponent(snapshot, actor)
    if not snapshot.match.rematch_code:
        return
    previous = Match.objects.get(pk=snapshot.match.id)
    new_board = PRESETS.get(snapshot.game.offer_board)
    source = snapshot.match.source
    seating = _same_seating(previous)
    opening = Opening(snapshot.position.first.other, follows_tie=snapshot.is_tied and not new_board)
    if level:
        seating = replace(seating, opponent=computer_player(level))
        opening = Opening(seating.host_mark)
    if previous.is_practice and new_board:
        source = sources.COMPUTER
    elif previous.is_practice:
        given_moves = snapshot.position.moves[: previous.given_moves]
        opening = Opening(snapshot.position.first, given_moves, follows_tie=snapshot.is_tied)
    previous.rematch = start_match(
        source,
        previous.terms.on(new_board) if new_board else previous.terms,
        seating,
        opening,
        address=actor.address,
        source_key=previous.source_key,
        code=snapshot.match.rematch_code,
    )
    previous.save(update_fields=["rematch"])
    for purpose in SEAT_PURPOSES.values():
        links.to(purpose, previous.pk).update(target_id=previous.rematch.pk)


def _same_seating(match: Match) -> Seating:
    host_mark = Mark.X if match.player_x_id == match.creator_id else Mark.O
    return Seating(
        host=match.player(host_mark) or match.creator,
        opponent=match.player(host_mark.other),
        host_mark=host_mark,
        lent_seats=match.lent_seats,
    )


def _require_an_opponent(snapshot: Snapshot, actor: Actor) -> None:
    """Refuse a rematch with someone who is blocked, or whom no browser can play for any more."""
    if snapshot.match.mode != Mode.ONLINE:
        return
    mark = actor.require_marks_in(snapshot)[0]
    require_no_block_in(snapshot, mark, actor, Reason.NO_REMATCH)
    other = snapshot.seat(mark.other)
    is_forgotten = other and Player.objects.filter(pk=other.player_id, is_forgotten=True).exists()
    require(not is_forgotten or snapshot.match.is_lent(mark.other), Reason.NO_REMATCH)
