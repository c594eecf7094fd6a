"""Totals, kept so that pages need not visit every game. Only services/counting.py writes them, from the games."""

from typing import Any

from django.db import models

from games.models.match import Match
from games.models.player import Player

RECENT_DAYS = 30


def _reference(model: type[models.Model], *, db_index: bool = False) -> Any:
    # These rows follow the others, and must never lock them or stand in their way.
    return models.ForeignKey(model, models.DO_NOTHING, db_constraint=False, db_index=db_index, related_name="+")


class Results(models.Model):
    board = models.CharField(max_length=12, help_text="A BoardKind's key.")
    wins = models.PositiveIntegerField()
    ties = models.PositiveIntegerField()
    losses = models.PositiveIntegerField()

    class Meta:
        abstract = True
        default_permissions = ()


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

    def __str__(self) -> str:
        return f"{self.wins}-{self.ties}-{self.losses}"


class Ranking(Results):
    """A member's row in one view of the standings. An empty board stands for all of them."""

    player = _reference(Player, db_index=True)
    is_recent = models.BooleanField()
    points = models.FloatField()
    opponents = models.PositiveIntegerField()

    class Meta(Results.Meta):
        indexes = [models.Index(fields=["board", "is_recent", "points", "opponents", "player"], name="ranking_order")]

    def __str__(self) -> str:
        return str(self.points)


class RankingDue(models.Model):
    """The day from which a member's rankings are out of date: today, or when a game of theirs stops being recent."""

    player_id = models.BigIntegerField(primary_key=True)
    day = models.DateField(db_index=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.day)


class ScoreBook(models.Model):
    """One row. Whoever counts holds its lock, and players' pages follow its corrections."""

    corrections = models.PositiveBigIntegerField(default=0, help_text="Counts changes to old results and to names.")
    boards = models.JSONField(default=list, help_text="The keys of the boards that games were scored on.")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.corrections)
