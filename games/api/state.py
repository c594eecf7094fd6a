"""Where one program stands, as the API tells it."""

from games.api import schemas
from games.api.topics import Cursor, cursor_of
from games.live import presence
from games.models import Player, Status
from games.queries.matches import load_snapshot
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.services.actor import Actor
from games.services.play import with_board_seen
from games.tournaments.models import Attendance, Entry, Phase
from games.tournaments.queries import entries_of, placings_at


def state_of(player: Player, cursor: Cursor | None = None) -> schemas.State:
    """Return a program's state, which is how it looks at its board.

    The cursor is read first, so the state is at least as new.
    """
    cursor = cursor or cursor_of(player)
    entry = entries_of([player.pk]).select_related("tournament").first()
    match = None
    if cursor.seat:
        match_id, mark = cursor.seat
        snapshot = load_snapshot(match_id)
        if with_board_seen(snapshot, Actor(player.pk)) is not snapshot:
            return state_of(player)
        match = _match(snapshot, mark)
        presence.attend(match_id, [mark])
    if entry:
        is_done = entry.tournament.phase == Phase.FINISHED or entry.attendance == Attendance.REMOVED
    else:
        is_done = match is None or match.status != Status.PLAYING
    return schemas.State(
        cursor=cursor.stamp,
        name=player.name,
        is_done=is_done or player.suspended,
        match=match,
        tournament=_tournament(entry) if entry else None,
    )


def _match(snapshot: Snapshot, mark: Mark) -> schemas.Match:
    game = snapshot.game
    position = snapshot.position
    opponent = snapshot.seat(mark.other)
    score = snapshot.score if mark is Mark.X else snapshot.score.swapped()
    offer = {"kind": game.offer_kind, "is_yours": game.offer_by == mark, "token": game.offer_token}
    return schemas.Match.model_validate(
        {
            "code": snapshot.match.code,
            "status": snapshot.match.status,
            "is_paused": snapshot.match.is_clock_stopped,
            "terms": snapshot.match.terms._asdict(),
            "mark": mark.value,
            "opponent": {"name": str(opponent), "kind": opponent and opponent.kind},
            "score": {"wins": score.x, "ties": score.ties, "losses": score.o},
            "ruling": snapshot.ruling and snapshot.ruling.result_for(mark),
            "offer": offer if game.offer_by else None,
            "game": {
                "number": game.number,
                "first": game.first,
                "moves": position.moves,
                "board": ["".join(held or "." for held in row) for row in position.board.grid],
                "turn": snapshot.mover and snapshot.mover.value,
                "turn_token": game.turn_token,
                "legal_moves": position.legal_moves if snapshot.mover is mark else (),
                "deadline": game.deadline,
                "ending": game.ending or None,
                "winner": game.winner or None,
            },
        }
    )


def _tournament(entry: Entry) -> schemas.Tournament:
    tournament = entry.tournament
    is_finished = tournament.phase == Phase.FINISHED
    placing = placings_at(tournament.code, tournament.version).get(entry.player_id) if is_finished else None
    return schemas.Tournament(
        code=tournament.code,
        name=str(tournament),
        phase=tournament.phase,
        round=tournament.round,
        attendance=entry.attendance,
        rank=placing.rank if placing else None,
    )
