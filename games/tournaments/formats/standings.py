from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from games.tournaments.formats.results import PairingOutcome, Result

TieBreak = Callable[[Sequence[Result]], dict[int, float]]
Merit = TypeVar("Merit", float, tuple[float, ...])


class TableRow(NamedTuple):
    rank: int | None
    """None for someone who is not ranked."""
    player: int
    points: float
    tie_break: float


def points_by_player(results: Sequence[Result]) -> dict[int, float]:
    points: dict[int, float] = defaultdict(float)
    for result in results:
        for player in result.players:
            points[player] += result.points_of(player)
    return points


def buchholz(results: Sequence[Result]) -> dict[int, float]:
    """Return the points of everyone whom a player was paired with."""
    return _opponents_points(results, lambda result, player: 1)


def sonneborn_berger(results: Sequence[Result]) -> dict[int, float]:
    """Return the points of those whom a player beat, and half the points of those they were level with."""
    return _opponents_points(results, Result.points_of)


def _opponents_points(results: Sequence[Result], share: Callable[[Result, int], float]) -> dict[int, float]:
    points = points_by_player(results)
    sums: dict[int, float] = defaultdict(float)
    for result in results:
        for player in result.players:
            if result.outcome is not PairingOutcome.OPEN and (opponent := result.opponent_of(player)) is not None:
                sums[player] += share(result, player) * points[opponent]
    return sums


def by_points(players: Sequence[int], results: Sequence[Result], tie_break: TieBreak) -> list[TableRow]:
    points = points_by_player(results)
    second = tie_break(results)
    rows = [TableRow(0, player, points[player], second[player]) for player in players]
    return _ranked(rows, lambda row: (row.points, row.tie_break))


def by_round_reached(players: Sequence[int], results: Sequence[Result]) -> list[TableRow]:
    """Rank a knockout. A bye takes a player on, and is no point."""
    points = points_by_player([result for result in results if result.o is not None])
    # A player's last pairing decides. So after a correction, whoever in fact played on stays ahead.
    last = {player: result for result in sorted(results, key=lambda each: each.round) for player in result.players}
    newest = max((result.round for result in results), default=0)
    through = {result.winner for result in results if result.round == newest}
    reached = {player: result.round + (player in through) for player, result in last.items()}
    rows = [TableRow(0, player, points[player], 0) for player in players]
    return _ranked(rows, lambda row: (reached.get(row.player, 0),))


def _ranked(rows: list[TableRow], merit: Callable[[TableRow], tuple[float, ...]]) -> list[TableRow]:
    """Sort rows by merit, and number them. Equals share a rank."""
    ranks = shared_ranks({row.player: merit(row) for row in rows})
    return sorted((row._replace(rank=ranks[row.player]) for row in rows), key=lambda row: ranks[row.player])


def shared_ranks(merits: Mapping[int, Merit]) -> dict[int, int]:
    """Return each player's rank, from the greatest merit down. Equals share the best of theirs."""
    ranks: dict[Merit, int] = {}
    for place, merit in enumerate(sorted(merits.values(), reverse=True), 1):
        ranks.setdefault(merit, place)
    return {player: ranks[merit] for player, merit in merits.items()}


def last_rank_of_upper_half(ranks: Iterable[int | None]) -> int:
    """Return the lowest rank that a table shows when its lower half is hidden. Equals are never parted."""
    return (sum(rank is not None for rank in ranks) + 1) // 2
