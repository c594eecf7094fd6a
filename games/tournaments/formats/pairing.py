"""Each function returns a round's pairs, with X first. None in place of O is a bye."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, islice
from random import Random

from games.tournaments.formats import lookahead
from games.tournaments.formats.results import Result
from games.tournaments.formats.standings import points_by_player

Pair = tuple[int | None, int | None]
NEIGHBOURS = 12
# How many are compared, when the closest round would leave none.
SCHEDULES = 8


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
            last = 2 * len(seeds) - 1
            seeds = [each for seed in seeds for each in (seed, last - seed)]
        places = [players[seed] if seed < len(players) else None for seed in seeds]
    return [(x, o) if x is not None else (o, x) for x, o in zip(places[::2], places[1::2], strict=True)]


def swiss_rounds(players: int) -> int:
    """Return enough rounds to leave one player unbeaten, and three where there are opponents for that."""
    return min(round_robin_rounds(players), max(3, knockout_rounds(players)))


def swiss(players: Sequence[int], results: Sequence[Result], rng: Random, rounds_left: int = 1) -> list[Pair] | None:
    """Pair a round so that close scores meet, the bye goes low, and the rounds that are left stay possible.

    `rounds_left` counts this one. Return None if there is no way without a repeat, or an unfair bye.
    """
    points = points_by_player(results)
    order = sorted(rng.sample(players, len(players)), key=lambda player: -points[player])
    gaps = _gaps(order, results)
    pairs = _closest_round(order, gaps)
    if pairs is None:
        return None
    as_x = Counter(result.x for result in results if result.o is not None)
    turned = [
        (b, a) if b is not None and as_x[b] < as_x[a] else (a, b) for a, b in _lasting(pairs, gaps, rounds_left, rng)
    ]
    return sorted(turned, key=lambda pair: (pair[1] is None, order.index(pair[0] or 0)))


def can_draw_swiss(players: Sequence[int], results: Sequence[Result]) -> bool:
    """Return whether these players could have a round."""
    rounds_played = max((result.round for result in results), default=0)
    if len(players) > 2 * rounds_played + 1:
        return len(players) > 1  # Each has yet to meet half of the others.
    return len(players) > 1 and _closest_round(players, _gaps(players, results)) is not None


def _gaps(order: Sequence[int], results: Sequence[Result]) -> dict[Pair, float]:
    """Return every pair that may meet, with how far apart their points are. The bye is a point below the last."""
    points = points_by_player(results)
    met = {frozenset(result.players) for result in results}
    unmet = (pair for pair in combinations(order, 2) if frozenset(pair) not in met)
    gaps: dict[Pair, float] = {(one, other): points[one] - points[other] for one, other in unmet}
    byes = Counter(result.x for result in results if result.o is None)
    fewest = min(byes[player] for player in order)
    could_rest = [player for player in order if byes[player] == fewest] if len(order) % 2 else []
    return gaps | {(player, None): points[player] - points[order[-1]] + 1 for player in could_rest}


def _closest_round(order: Sequence[int], gaps: dict[Pair, float]) -> list[Pair] | None:
    places: dict[int | None, int] = {player: place for place, player in enumerate(order)}
    # Neighbours in the table nearly always do, and matching among them is many times quicker.
    for reach in (NEIGHBOURS, len(order)):
        near = {(a, b): gap for (a, b), gap in gaps.items() if b is None or places[b] - places[a] <= reach}
        pairs = _closest_matching(near)
        if 2 * len(pairs) >= len(order):
            return pairs
    return None


def _lasting(closest: list[Pair], gaps: dict[Pair, float], rounds_left: int, rng: Random) -> list[Pair]:
    """Return the closest round if the later ones can follow it, or else the closest found that they can."""
    opponents = defaultdict(set)
    for one, other in gaps:
        opponents[one].add(other)
        opponents[other].add(one)
    unmet = {seat: frozenset(others) for seat, others in opponents.items()}
    rounds = min(rounds_left, lookahead.fewest_opponents(unmet))
    if rounds == 1 or lookahead.is_safe(unmet, rounds):
        return closest
    if any(lookahead.schedules(lookahead.after(unmet, closest), rounds - 1, rng)):
        return closest
    # Any round of a schedule can be played first.
    found = [pairs for schedule in islice(lookahead.schedules(unmet, rounds, rng), SCHEDULES) for pairs in schedule]
    as_listed = [[pair if pair in gaps else (pair[1], pair[0]) for pair in pairs] for pairs in found]
    return min(as_listed, key=lambda pairs: sum(gaps[pair] ** 2 for pair in pairs), default=closest)


def _closest_matching(gaps: dict[Pair, float]) -> list[Pair]:
    """Return as many pairs as there can be, and of those the ones with the least sum of squared gaps."""
    import networkx  # Late, since it takes a while, and only a Swiss needs it.

    graph = networkx.Graph()
    bye = "bye"
    ceiling = 10_000  # Above any squared gap, since it is the heaviest matching that is found.
    graph.add_weighted_edges_from(
        (a, bye if b is None else b, ceiling - int(2 * gap) ** 2) for (a, b), gap in gaps.items()
    )
    matched = networkx.max_weight_matching(graph, maxcardinality=True)
    return [(b, None) if a == bye else (a, None if b == bye else b) for a, b in matched]
