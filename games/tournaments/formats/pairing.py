"""Each function returns a round's pairs, with X first. None in place of O is a bye."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from random import Random

from games.tournaments.formats.results import Result
from games.tournaments.formats.standings import points_by_player

Pair = tuple[int | None, int | None]
NEIGHBOURS = 12


def round_robin_rounds(players: int) -> int:
    return players - 1 + players % 2


def round_robin(players: Sequence[int], number: int) -> list[Pair]:
    """Pair a round by the circle method: one seat stays, and the others move round by one for each round."""
    seats: list[int | None] = [*([None] if len(players) % 2 else []), *players]
    fixed = seats[0]
    circle = seats[number:] + seats[1:number]
    first: Pair = (fixed, circle[-1]) if number % 2 and fixed is not None else (circle[-1], fixed)
    return [first, *((circle[index], circle[-2 - index]) for index in range(len(circle) // 2))]


def knockout_rounds(players: int) -> int:
    return (players - 1).bit_length()


def knockout(players: Sequence[int], last_round: Sequence[Result]) -> list[Pair]:
    """Pair a round in the bracket's order. Where both of a pairing are out, a later one has an empty place."""
    if last_round:
        places = [result.winner for result in last_round]
    else:
        # Each seed faces its mirror, so the seeds that nobody fills are all first-round byes.
        seeds = [0]
        while len(seeds) < len(players):
            seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
        places = [players[seed] if seed < len(players) else None for seed in seeds]
    return [(x, o) if x is not None else (o, x) for x, o in zip(places[::2], places[1::2], strict=True)]


def swiss_rounds(players: int) -> int:
    """Return enough rounds to leave one player unbeaten, and three where there are opponents for that."""
    return min(round_robin_rounds(players), max(3, knockout_rounds(players)))


def swiss(players: Sequence[int], results: Sequence[Result], rng: Random) -> list[Pair] | None:
    """Pair a round so that close scores meet, and the bye goes low.

    Return None if there is no way without a repeat, or an unfair bye.
    """
    points = points_by_player(results)
    order = sorted(rng.sample(players, len(players)), key=lambda player: -points[player])
    met = {frozenset(result.players) for result in results}
    gaps = {
        (one, other): (lower - higher, points[one] - points[other])
        for (higher, one), (lower, other) in combinations(enumerate(order), 2)
        if frozenset((one, other)) not in met
    }
    byes = Counter(result.x for result in results if result.o is None)
    fewest = min(byes[player] for player in players)
    could_rest = [player for player in order if byes[player] == fewest] if len(players) % 2 else []
    to_bye = {(player, None): points[player] - points[order[-1]] + 1 for player in could_rest}

    # Neighbours in the table nearly always do, and matching among them is many times quicker.
    for reach in (NEIGHBOURS, len(players)):
        edges: dict[Pair, float] = {pair: gap for pair, (apart, gap) in gaps.items() if apart <= reach}
        pairs = _closest_matching(edges | to_bye)
        if 2 * len(pairs) >= len(players):
            as_x = Counter(result.x for result in results if result.o is not None)
            turned = [(b, a) if b is not None and as_x[b] < as_x[a] else (a, b) for a, b in pairs]
            return sorted(turned, key=lambda pair: (pair[1] is None, order.index(pair[0] or 0)))
    return None


def _closest_matching(gaps: dict[Pair, float]) -> list[Pair]:
    """Return as many pairs as there can be, and of those the ones with the least sum of squared gaps."""
    import networkx  # Late, since it takes a while, and only a Swiss needs it.

    graph = networkx.Graph()
    bye = "bye"
    graph.add_weighted_edges_from(
        (a, bye if b is None else b, 10_000 - int(2 * gap) ** 2) for (a, b), gap in gaps.items()
    )
    matched = networkx.max_weight_matching(graph, maxcardinality=True)
    return [(b, None) if a == bye else (a, None if b == bye else b) for a, b in matched]
