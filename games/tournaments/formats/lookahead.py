"""Whether a Swiss can go on. A round that is best by itself can leave no way to pair a later one."""

from collections.abc import Iterator, Mapping
from itertools import islice
from random import Random

Seat = int | None
"""A player, or None for the bye."""
Pairs = list[tuple[Seat, Seat]]
Unmet = Mapping[Seat, frozenset[Seat]]
"""Whom each can still be paired with."""

# A search that has gone astray is better begun again, by other lots.
MOST_SEARCHES = 40
MOST_STEPS_IN_A_SEARCH = 1500


def is_safe(unmet: Unmet, rounds: int) -> bool:
    """Return whether any pairs at all leave this many rounds possible.

    By Dirac's theorem, there is a next round for as long as everyone has yet to meet half of the field.
    """
    return 2 * (fewest_opponents(unmet) - rounds + 1) >= len(unmet)


def fewest_opponents(unmet: Unmet) -> int:
    return min(map(len, unmet.values()))


def after(unmet: Unmet, pairs: Pairs) -> Unmet:
    left = dict(unmet)
    for one, other in pairs:
        left[one] -= {other}
        left[other] -= {one}
    return left


def schedules(unmet: Unmet, rounds: int, rng: Random) -> Iterator[list[Pairs]]:
    """Yield ways to pair everyone in each of this many rounds. The search is bounded, and so may miss one."""
    size = len(unmet) // 2
    for _ in range(MOST_SEARCHES):
        order = rng.sample(list(unmet), len(unmet))
        attempts = islice(_attempts(unmet, order, set(order), []), MOST_STEPS_IN_A_SEARCH)
        if pairs := next((pairs for pairs in attempts if len(pairs) == rounds * size), None):
            yield [pairs[start : start + size] for start in range(0, len(pairs), size)]


def _attempts(unmet: Unmet, order: list[Seat], waiting: set[Seat], pairs: Pairs) -> Iterator[Pairs]:
    """Yield ever longer lists of pairs, round after round, and turn back at each dead end."""
    yield pairs
    waiting = waiting or set(order)
    hardest = min((seat for seat in order if seat in waiting), key=lambda seat: len(unmet[seat] & waiting))
    for other in (seat for seat in order if seat in waiting and seat in unmet[hardest]):
        pair = (hardest, other)
        yield from _attempts(after(unmet, [pair]), order, waiting - set(pair), [*pairs, pair])
