"""One player's past."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import Q, Sum

from games.models import BoardKind, Ending, Game, Kind, Level, Mode, Player, Tally
from games.models.game import BOARD, SCORED, GameQuerySet
from games.queries.scores import Record

USUAL_OPPONENTS = 8


class Career(NamedTuple):
    total: Record
    by_board: list[tuple[BoardKind, Record]]
    opponents: list[tuple[Player, Record]]
    """The usual ones."""
    opponent_count: int
    computers: list[tuple[Player, Record]]


class Records(NamedTuple):
    by_board: dict[str, Record]
    by_opponent: dict[int, Record]
    """The most played first."""


class PastGame(NamedTuple):
    id: int
    is_scored: bool
    board: BoardKind


def finished_games(player: Player) -> GameQuerySet:
    """Return a player's finished games, newest first: voided and unscored too, but none left before any move."""
    # It joins, since a subquery has PostgreSQL read every match.
    theirs = Game.objects.filter(Q(match__player_x=player) | Q(match__player_o=player))
    games = theirs.exclude(ending="").exclude(ending=Ending.UNSCORED, moves="")
    return games.order_by("-finished_at", "-pk")


def past_games(player: Player) -> list[PastGame]:
    """Return just enough of each finished game to choose a few by, so that a long history is not read whole."""
    rows = finished_games(player).annotate(is_scored=SCORED).values_list("pk", "is_scored", *BOARD)
    return [PastGame(pk, is_scored, BoardKind(*board)) for pk, is_scored, *board in rows]


def career(player: Player) -> Career:
    by_key, against = records_of(player)
    by_board = {BoardKind.from_key(key): record for key, record in by_key.items()}
    total = Record(*map(sum, zip(*by_board.values(), strict=True)))
    most_played = list(against)[: USUAL_OPPONENTS + len(Level)]
    met = Player.objects.filter(pk__in=most_played) | Player.objects.filter(kind=Kind.COMPUTER)
    rows = [(opponent, against[opponent.pk]) for opponent in met if opponent.pk in against]
    people = sorted((row for row in rows if not row[0].level), key=lambda row: most_played.index(row[0].pk))
    computers = sorted((row for row in rows if row[0].level), key=lambda row: Level.values.index(row[0].level))
    return Career(total, sorted(by_board.items()), people[:USUAL_OPPONENTS], len(against) - len(computers), computers)


def records_of(player: Player) -> Records:
    by_board: dict[str, Record] = defaultdict(Record)
    against: dict[int, Record] = defaultdict(Record)
    theirs = Tally.objects.filter(player=player).values_list("opponent", "board")
    for opponent, board, *results in theirs.annotate(*(Sum(result) for result in Record._fields)):
        by_board[board] = by_board[board].plus(*results)
        against[opponent] = against[opponent].plus(*results)
    return Records(dict(by_board), dict(sorted(against.items(), key=lambda each: (-each[1].games, each[0]))))


def met_online(player: Player, opponent_ids: Iterable[int]) -> set[int]:
    """Return those of these opponents whom a player has played online, and not only on one screen."""
    together = Tally.objects.filter(player=player, opponent__in=opponent_ids, mode=Mode.ONLINE)
    return set(together.values_list("opponent", flat=True).distinct())
