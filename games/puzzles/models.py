from django.db import models

from games.models import Player


class Outcome(models.TextChoices):
    SOLVED = "solved"
    SHOWN = "shown"


class Hint(models.IntegerChoices):
    NONE = 0
    AREA = 1
    CELL = 2


class Attempt(models.Model):
    """One person's work on a puzzle or a lesson's exercise: where their board stands, and how they did."""

    player = models.ForeignKey(Player, models.PROTECT, related_name="+", db_index=False)
    puzzle = models.CharField(max_length=20, help_text="The id of a puzzle, or of an exercise.")
    day = models.DateField(null=True, blank=True, help_text="The date whose daily puzzle it was, if it was one.")

    # The board. It can be played again, and that changes nothing below.
    path = models.CharField(max_length=20, blank=True, help_text="Their own moves. Only the last can be wrong.")
    hint = models.PositiveSmallIntegerField(choices=Hint, default=Hint.NONE)
    shows_solution = models.BooleanField(default=False)
    version = models.PositiveIntegerField(default=0)

    # The record, which is final once it has an outcome.
    outcome = models.CharField(max_length=6, choices=Outcome, blank=True)
    misses = models.PositiveIntegerField(default=0)
    had_hint = models.BooleanField(default=False)

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle", "day"], name="one_attempt_per_day"),
            # SQL takes two nulls for different values.
            models.UniqueConstraint(fields=["player", "puzzle"], condition=models.Q(day=None), name="one_attempt"),
        ]

    def __str__(self) -> str:
        return f"{self.puzzle} by player {self.player_id}"

    @property
    def is_under_way(self) -> bool:
        return bool(self.version) and not self.outcome

    @property
    def tries(self) -> int:
        return self.misses + 1
