"""Choosing the next puzzle, from how the earlier ones went."""

import random
from collections.abc import Iterable, Sequence

from games.puzzles.bank import Listing
from games.puzzles.models import Attempt, Outcome
from games.puzzles.puzzle import GRADES

SOLVES_FOR_A_GRADE = 2
MOST_POINTS = SOLVES_FOR_A_GRADE * len(GRADES) - 1


def grade_for(attempts: Iterable[Attempt]) -> int:
    """Return the grade that someone has reached. Two clean solves earn the next one, and a miss costs one."""
    points = 0
    for attempt in attempts:
        if attempt.day:
            continue  # The daily puzzle is as hard as its weekday, whoever tries it.
        if attempt.misses or attempt.outcome == Outcome.SHOWN:
            points = max(0, points - SOLVES_FOR_A_GRADE)
        elif attempt.outcome == Outcome.SOLVED and not attempt.had_hint:
            points = min(MOST_POINTS, points + 1)
    return GRADES[points // SOLVES_FOR_A_GRADE]


def choose(on_offer: Iterable[Listing], attempts: Sequence[Attempt], *, after: str, rng: random.Random) -> str | None:
    """Return the id of a puzzle for someone with these attempts, oldest first, or None if they have done them all.

    It is the one that they left unfinished, unless they are asking for one `after` another.
    """
    done = {attempt.puzzle for attempt in attempts if attempt.outcome}
    left = {each.id: each for each in on_offer if each.id not in done}
    if not left:
        return None
    if attempts and not after and attempts[-1].day is None and attempts[-1].puzzle in left:
        return attempts[-1].puzzle
    if len(left) > 1:
        left.pop(after, None)
    wanted = grade_for(attempts)
    grade = min({each.grade for each in left.values()}, key=lambda grade: (abs(grade - wanted), grade))
    fitting = [each for each in left.values() if each.grade == grade]
    # The board comes first, or those with the most puzzles would crowd out the rest.
    board = rng.choice(sorted({each.board for each in fitting}))
    return rng.choice([each.id for each in fitting if each.board == board])
