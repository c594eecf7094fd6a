"""Where one program stands, and the topic that tells when that changes."""

from collections.abc import Collection
from functools import lru_cache

from django.db.models import Max

from games.api import schemas
from games.live import presence
from games.models import Match, Player, Status
from games.queries.inbox import player_subject
from games.queries.matches import load_snapshot, newest_games
from games.queries.snapshot import Snapshot
from games.rules import Mark
from games.tournaments.models import Attendance, Entry, Phase, Tournament
from games.tournaments.queries import Table
from games.web import live

CHECK_SECONDS = 2


def topic_of(player: Player) -> str:
    return f"program:{player.pk}"


def cursor_of(player: Player) -> str:
    return _stamps([str(player.pk)])[str(player.pk)]


def state_of(player: Player, cursor: str = "") -> schemas.State:
    """The cursor is read first, so the state is at least as new."""
    cursor, match = cursor or cursor_of(player), None
    entry = player.entries.select_related("tournament").first()
    if seat := seat_in(cursor):
        match = _match(load_snapshot(seat[0]), seat[1])
        presence.attend(seat[0], [seat[1]])
    if entry:
        is_done = entry.tournament.phase == Phase.FINISHED or entry.attendance == Attendance.REMOVED
    else:
        is_done = match is None or match.status != Status.PLAYING
    return schemas.State(
        cursor=cursor,
        name=player.name,
        is_done=is_done or player.suspended,
        match=match,
        tournament=_tournament(entry) if entry else None,
    )


def seat_in(cursor: str) -> presence.SeatId | None:
    """For a cursor that the server has just made."""
    match_id, mark, *_ = cursor.split("-")
    return (int(match_id), Mark(mark)) if mark else None


def _stamps(player_ids: Collection[str]) -> dict[str, str]:
    seats: dict[int, tuple[int, str]] = {}
    for mark, column in ((Mark.X, "player_x"), (Mark.O, "player_o")):
        newest = Match.objects.filter(**{f"{column}__in": player_ids}).values_list(column).annotate(Max("pk"))
        seats |= {player: max((match, mark.value), seats.get(player, (0, ""))) for player, match in newest}
    games = newest_games().filter(match__in=[match for match, _ in seats.values()])
    versions = dict(games.values_list("match", "version"))
    entries = Entry.objects.filter(player__in=list(map(int, player_ids)))
    columns = ("player", "attendance", "tournament__phase", "tournament__round")
    places = {player: place for player, *place in entries.values_list(*columns)}
    stamps = {}
    for player in map(int, player_ids):
        match, held = seats.get(player, (0, ""))
        stamps[str(player)] = "-".join(map(str, [match, held, versions.get(match, 0), *places.get(player, ())]))
    return stamps


def _match(snapshot: Snapshot, mark: Mark) -> schemas.Match:
    game, position, opponent = snapshot.game, snapshot.position, snapshot.seat(mark.other)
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
    return schemas.Tournament(
        code=tournament.code,
        name=str(tournament),
        phase=tournament.phase,
        round=tournament.round,
        attendance=entry.attendance,
        rank=_final_ranks(tournament.code, tournament.version).get(entry.pk) if is_finished else None,
    )


@lru_cache(maxsize=16)
def _final_ranks(code: str, version: int) -> dict[int, int]:
    """Every program asks at once. `version` is only for the cache."""
    return {row.player: row.rank for row in Table(Tournament.objects.get(code=code)).standings}


def _interest(player_id: str) -> live.Interest:
    return live.Interest([player_subject(int(player_id))])


TOPICS = {"program": live.TopicKind(_stamps, CHECK_SECONDS, _interest)}
