from django.db import models
from django.db.models import Q

from games.engine import Review
from games.models.game import Game


class GameReview(models.Model):
    """A finished game's review, or the wish for one. It can always be worked out again."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    due = models.DateTimeField(null=True, help_text="From when a worker may take it up. Empty once it is done.")
    # If the fields of Review or Finding change, a migration must empty this table.
    data = models.JSONField(null=True)

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["due"], condition=Q(due__isnull=False), name="review_due")]

    def __str__(self) -> str:
        return f"The review of game {self.pk}"

    @property
    def review(self) -> Review | None:
        return Review.from_data(self.data) if self.data else None
