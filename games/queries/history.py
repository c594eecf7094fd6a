"""One player's past."""

from typing import NamedTuple

from games.models import BoardKind, Ending, Game, Kind, Level, Player, Tally
from games.models.game import GameQuerySet
from games.queries.matches import matches_of
from games.queries.scores import Record, records_by

USUAL_OPPONENTS = 8


class Career(NamedTuple):
    total: Record
    by_board: list[tuple[BoardKind, Record]]
    opponents: list[tuple[Player, Record]]
    """The usual ones."""
    opponent_count: int
    computers: list[tuple[Player, Record]]


def finished_games(player: Player) -> GameQuerySet:
    """Return a player's finished games, newest first: voided and unscored too, but none left before any move."""
    games = (
        Game.objects.filter(match__in=matches_of(player.pk))
        .exclude(ending="")
        .exclude(ending=Ending.UNSCORED, moves="")
    )
    return games.order_by("-finished_at", "-pk")


def career(player: Player) -> Career:
    tallies = Tally.objects.filter(player=player)
    by_board = {BoardKind.from_key(key): record for key, record in records_by("board", tallies).items()}
    total = Record(*map(sum, zip(*by_board.values(), strict=True)))
    against = opponents_of(player)
    most_played = list(against)[: USUAL_OPPONENTS + len(Level)]
    met = Player.objects.filter(pk__in=most_played) | Player.objects.filter(kind=Kind.COMPUTER)
    rows = [(opponent, against[opponent.pk]) for opponent in met if opponent.pk in against]
    people = sorted((row for row in rows if not row[0].level), key=lambda row: most_played.index(row[0].pk))
    computers = sorted((row for row in rows if row[0].level), key=lambda row: Level.values.index(row[0].level))
    return Career(total, sorted(by_board.items()), people[:USUAL_OPPONENTS], len(against) - len(computers), computers)


def opponents_of(player: Player) -> dict[int, Record]:
    """Return a player's record against each opponent, by their ids, the most played first."""
    against = records_by("opponent", Tally.objects.filter(player=player))
    return dict(sorted(against.items(), key=lambda each: (-each[1].games, each[0])))
