"""Which puzzle a date has, and how long a run of solved dates is."""

from collections.abc import Collection
from datetime import date, timedelta
from functools import cache

from games.puzzles import bank
from games.puzzles.puzzle import Puzzle

ONE_DAY = timedelta(days=1)
FIRST_MONDAY = date(2026, 12, 28)
# From Monday to Sunday.
WEEKDAY_GRADES = (1, 2, 3, 4, 5, 6, 3)


def puzzle_of(day: date) -> Puzzle:
    week, weekday = divmod((day - FIRST_MONDAY).days, 7)
    ids = _ids_for(weekday)
    return bank.puzzle(ids[week % len(ids)])


def streak(solved_days: Collection[date], today: date) -> int:
    """Count the days running up to the last that was solved. It is broken once a whole day has been missed.

    The last may lie after `today`, for someone who has since travelled west.
    """
    day = max(solved_days, default=date.min)
    if day < today - ONE_DAY:
        return 0
    length = 0
    while day in solved_days:
        length += 1
        day -= ONE_DAY
    return length


@cache
def _ids_for(weekday: int) -> list[str]:
    """Return a weekday's own puzzles. Days of one grade take that grade's in turn."""
    grade = WEEKDAY_GRADES[weekday]
    graded = [each.id for each in bank.listings().values() if each.grade == grade and bank.fits_a_phone(each.board)]
    return graded[WEEKDAY_GRADES[:weekday].count(grade) :: WEEKDAY_GRADES.count(grade)]
