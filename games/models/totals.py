"""Totals and ratings, kept so that pages need not visit every game.

Only services/counting.py and services/rating.py write them, from the games.
"""

from typing import Any

from django.db import models
from django.utils import timezone

from games.models.match import Match, Mode
from games.models.player import Player
from games.ratings import Rating

RECENT_DAYS = 30
ALL_BOARDS = ""
# Matches that are online and not practice. Whether one is rated then depends on who sits in it.
MAY_BE_RATED = models.Q(mode=Mode.ONLINE, given_moves=None)


def _reference(model: type[models.Model], *, db_index: bool = False, null: bool = False) -> Any:
    # These rows follow the others, and must never lock them or stand in their way.
    return models.ForeignKey(
        model, models.DO_NOTHING, db_constraint=False, db_index=db_index, null=null, related_name="+"
    )


class Results(models.Model):
    board = models.CharField(max_length=12, help_text="A BoardKind's key.")
    wins = models.PositiveIntegerField()
    ties = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()

    class Meta:
        abstract = True
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.wins}-{self.ties}-{self.losses}"


class Tally(Results):
    """One side's scored games, in one match on one day."""

    match = _reference(Match, db_index=True)
    player = _reference(Player)
    opponent = _reference(Player)
    mode = models.CharField(max_length=8)
    day = models.DateField()

    class Meta(Results.Meta):
        indexes = [
            # Holds every column that is summed or filtered by, so that adding up never visits the table.
            models.Index(
                fields=["player", "opponent", "board", "mode", "day", "wins", "ties", "losses"], name="tally_player"
            ),
            models.Index(fields=["day"], name="tally_day"),
        ]


class RatedResult(Results):
    """The games that one member began against another, in one match on one day, as they went for the first mover.

    A match's rows are made afresh whenever it is counted, so a row with a new id is news to the ratings. That is why
    games that are voided, or no longer rated, have a row too, of zeros.
    """

    match = _reference(Match, db_index=True)
    first = _reference(Player)
    second = _reference(Player)
    day = models.DateField()


class Ranking(Results):
    """A member's rating and record on one board or ALL_BOARDS, for all time or of late."""

    player = _reference(Player)
    is_recent = models.BooleanField()
    points = models.IntegerField()
    margin = models.IntegerField()
    at_least = models.IntegerField(help_text="The points less the margin, which is what ranks.")
    opponents = models.PositiveIntegerField()

    class Meta(Results.Meta):
        indexes = [models.Index(fields=["board", "is_recent", "at_least", "player"], name="ranking_order")]
        constraints = [models.UniqueConstraint(fields=["player", "board", "is_recent"], name="one_ranking_per_view")]

    @property
    def rating(self) -> Rating:
        return Rating(self.points, self.margin)


class RatingChange(models.Model):
    """How a member's all-time rating moved, as results of their own reached it."""

    player = _reference(Player, db_index=True)
    board = models.CharField(max_length=12, help_text="A BoardKind's key, or ALL_BOARDS.")
    # Empty if the results of several matches came at once, as on signing up.
    match = _reference(Match, db_index=True, null=True)
    before = models.IntegerField()
    after = models.IntegerField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.after - self.before:+}"


class ScoreBook(models.Model):
    """One row. Whoever counts holds its lock, and players' pages follow its corrections."""

    corrections = models.PositiveBigIntegerField(default=0, help_text="Counts changes to old results and to names.")
    boards = models.JSONField(default=list, help_text="The keys of the boards that games were scored on.")
    rated_through = models.BigIntegerField(default=0, help_text="The id of the newest RatedResult that ratings have.")
    rated_on = models.DateField(null=True, help_text="The day that the recent ratings count back from.")
    rating_due = models.DateTimeField(default=timezone.now, help_text="From when a worker may take up the ratings.")
    rating_turn = models.PositiveBigIntegerField(default=0, help_text="Counts the times that one has done so.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.corrections)
