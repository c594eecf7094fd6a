"""What a person has done."""

from datetime import date
from typing import NamedTuple

from django.db.models import QuerySet

from games.database.prepared import prepared
from games.models import Player
from games.puzzles import bank, daily, lessons
from games.puzzles.models import Attempt, Outcome


class Record(NamedTuple):
    puzzles_solved: int
    streak: int
    lessons_finished: int


def attempt_at(puzzle_id: str, day: date | None, player: Player | None) -> Attempt:
    """Return a person's attempt, or else an unsaved one that has yet to begin."""
    found = _attempts_at(player.pk, puzzle_id) if player else []
    return next((attempt for attempt in found if attempt.day == day), Attempt(puzzle=puzzle_id, day=day))


def puzzle_attempts_of(player: Player | None) -> list[Attempt]:
    """Return a person's attempts at puzzles, the oldest first."""
    attempts = Attempt.objects.filter(player=player).order_by("pk") if player else []
    return [attempt for attempt in attempts if attempt.puzzle in bank.listings()]


def solved_days(player_id: int) -> set[date]:
    return {day for (day,) in _solved_days(player_id) if day}


def solved_ids(player: Player | None) -> set[str]:
    """Return the ids of the puzzles and exercises that a person has solved."""
    solved = Attempt.objects.filter(player=player, outcome=Outcome.SOLVED).values_list("puzzle", flat=True)
    return set(solved) if player else set()


def record_of(player: Player, today: date) -> Record:
    solved = Attempt.objects.filter(player=player, outcome=Outcome.SOLVED).values_list("puzzle", "day")
    ids = {puzzle_id for puzzle_id, _day in solved}
    return Record(
        puzzles_solved=sum(each in bank.listings() for each in ids),
        streak=daily.streak({day for _puzzle_id, day in solved if day}, today),
        lessons_finished=sum(lesson.is_finished(ids) for lesson in lessons.STEPS),
    )


@prepared
def _attempts_at(player_id: int, puzzle_id: str) -> QuerySet[Attempt]:
    return Attempt.objects.filter(player=player_id, puzzle=puzzle_id)


@prepared
def _solved_days(player_id: int) -> QuerySet[Attempt, tuple[date | None]]:
    return Attempt.objects.filter(player=player_id, outcome=Outcome.SOLVED, day__isnull=False).values_list("day")
