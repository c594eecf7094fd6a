"""One player's past."""

from collections import defaultdict
from typing import NamedTuple

from games.models import BoardKind, Ending, Game, Kind, Level, Match, Player
from games.models.game import GameQuerySet
from games.queries.matches import matches_of
from games.queries.scores import Record, tallies

USUAL_OPPONENTS = 8


class Career(NamedTuple):
    total: Record
    by_board: list[tuple[BoardKind, Record]]
    opponents: list[tuple[Player, Record]]
    computers: list[tuple[Player, Record]]


def finished_games(player: Player) -> GameQuerySet:
    """Newest first. Voided and unscored games are here too, but not those left before any move."""
    games = (
        Game.objects.filter(match__in=matches_of(player.pk))
        .exclude(ending="")
        .exclude(ending=Ending.UNSCORED, moves="")
    )
    return games.order_by("-finished_at", "-pk")


def career(player: Player) -> Career:
    games = Game.objects.scored().filter(match__in=matches_of(player.pk))
    total = Record()
    by_board: dict[BoardKind, Record] = defaultdict(Record)
    against: dict[int, Record] = defaultdict(Record)
    columns = ("match__player_x", "match__player_o", "match__variant", "match__size", "match__win_length")
    for x, o, variant, size, win_length, *counts in tallies(games, *columns):
        opponent, counts = (o, counts) if x == player.pk else (x, counts[::-1])
        total = total.plus(*counts)
        board = BoardKind(variant, size, win_length)
        by_board[board] = by_board[board].plus(*counts)
        against[opponent] = against[opponent].plus(*counts)

    most_played = sorted(against, key=lambda opponent: -against[opponent].games)[: USUAL_OPPONENTS + len(Level)]
    met = Player.objects.filter(pk__in=most_played) | Player.objects.filter(kind=Kind.COMPUTER)
    rows = [(opponent, against[opponent.pk]) for opponent in met if opponent.pk in against]
    people = sorted((row for row in rows if not row[0].level), key=lambda row: (-row[1].games, row[0].pk))
    computers = sorted((row for row in rows if row[0].level), key=lambda row: Level.values.index(row[0].level))
    return Career(total, sorted(by_board.items()), people[:USUAL_OPPONENTS], computers)


def boards_played() -> list[BoardKind]:
    return sorted(map(BoardKind._make, Match.objects.values_list(*BoardKind._fields).distinct()))
