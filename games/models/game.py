from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models.match import MARK_CHOICES, Match
from games.models.moves import read_position
from games.models.terms import BoardKind
from games.rules import Position


class Ending(models.TextChoices):
    LINE = "line", _("Line")
    FULL_BOARD = "full", _("Full board")
    REPETITION = "repetition", _("Repetition")
    MOVE_LIMIT = "limit", _("Move limit")
    RESIGNATION = "resignation", _("Resignation")
    AGREEMENT = "agreement", _("Agreement")
    TIME = "time", _("Out of time")
    ADJUDICATED = "adjudicated", _("Adjudicated")
    UNSCORED = "unscored", _("Left unscored")


class OfferKind(models.TextChoices):
    TAKE_BACK = "takeback", _("Take back")
    TIE = "tie", _("Tie")
    NEXT_GAME = "next", _("Next game")
    REMATCH = "rematch", _("Rematch")
    DECLINED = "declined", _("Declined")  # No longer open, and shown until the next move.


NO_RESULT = ("", Ending.UNSCORED)
# Given IS NOT NULL instead, SQLite would walk the index of every finished game.
UNCOUNTED = ~Q(finished_at=None) & Q(is_counted=False)
HAS_RESULT = Q(voided=False) & ~Q(ending__in=NO_RESULT)
SCORED = HAS_RESULT & Q(match__given_moves=None)
BOARD = [f"match__{column}" for column in BoardKind._fields]


class GameQuerySet(models.QuerySet["Game"]):
    def scored(self) -> "GameQuerySet":
        """Return the games that count towards any total."""
        return self.filter(SCORED)

    def on(self, board: BoardKind | None) -> "GameQuerySet":
        return self.filter(**dict(zip(BOARD, board, strict=True))) if board else self

    def with_players(self) -> "GameQuerySet":
        return self.select_related("match__player_x", "match__player_o")


class Game(models.Model):
    """One game of a match. Every change to a match is a conditional update of its newest Game."""

    # The unique constraint below indexes this column.
    match = models.ForeignKey(Match, models.CASCADE, related_name="games", db_index=False)
    number = models.PositiveIntegerField(_("number"))
    first = models.CharField(_("first move"), max_length=1, choices=MARK_CHOICES)
    moves = models.TextField(_("moves"), blank=True)
    winner = models.CharField(_("winner"), max_length=1, choices=MARK_CHOICES, blank=True)
    ending = models.CharField(_("ending"), max_length=11, choices=Ending, blank=True)
    follows_tie = models.BooleanField(default=False, help_text="Whether these players' last game was a tie.")
    losses_before = models.PositiveIntegerField(
        default=0, db_default=0, help_text="Against the computer, how often its opponent has lost since last winning."
    )
    was_helped = models.BooleanField(
        default=False, db_default=False, help_text="Whether it had a hint or a take-back."
    )
    voided = models.BooleanField(_("voided"), default=False)
    is_counted = models.BooleanField(default=False, db_default=False, help_text="Whether the totals have its result.")

    offer_kind = models.CharField(max_length=8, choices=OfferKind, blank=True)
    offer_by = models.CharField(max_length=1, choices=MARK_CHOICES, blank=True)
    offer_token = models.PositiveIntegerField(default=0, help_text="The version at which the offer was made.")
    offer_board = models.CharField(max_length=12, blank=True, help_text="Another board, proposed for the rematch.")
    declined = models.TextField(blank=True, help_text="The offers declined since the last move.")

    version = models.PositiveIntegerField(default=1, help_text="Counts every change to the match.")
    turn_token = models.PositiveIntegerField(default=1, help_text="The version at which the position changed.")
    deadline = models.DateTimeField(null=True, blank=True)
    unseen_by = models.CharField(
        max_length=2,
        blank=True,
        default="",
        db_default="",
        help_text="With a quick clock, who has yet to have its board in view.",
    )
    ending_unseen_by = models.CharField(
        max_length=2,
        blank=True,
        default="",
        db_default="",
        help_text="Who has yet to see that this game, or the one before, was lost on time.",
    )
    timed_out = models.CharField(
        max_length=1, choices=MARK_CHOICES, blank=True, default="", db_default="", help_text="Who lost that one."
    )
    time_lead = models.BigIntegerField(
        default=0, db_default=0, help_text="Where it counts, how many more ms X has used than O in the match."
    )
    time_total = models.BigIntegerField(default=0, db_default=0, help_text="Likewise, how many they used together.")
    computer_due = models.DateTimeField(
        null=True, blank=True, help_text="From when a worker may take up the computer's move."
    )

    alert_due = models.DateTimeField(null=True, blank=True, help_text="When to see whether a player needs an alert.")
    alerted = models.TextField(blank=True, db_default="", help_text="What its players have been told, or have seen.")
    started_at = models.DateTimeField(_("started"), default=timezone.now)
    active_at = models.DateTimeField(_("last action"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True, blank=True)

    objects = GameQuerySet.as_manager()

    class Meta:
        verbose_name = _("game")
        verbose_name_plural = _("games")
        default_permissions = ["view"]
        permissions = [("correct_game", "Can void, restore and correct games")]
        indexes = [
            models.Index(fields=["deadline"], condition=Q(deadline__isnull=False), name="game_clock_running"),
            models.Index(fields=["computer_due"], condition=Q(computer_due__isnull=False), name="game_computer_due"),
            models.Index(fields=["alert_due"], condition=Q(alert_due__isnull=False), name="game_alert_due"),
            models.Index(fields=["id"], condition=UNCOUNTED, name="game_uncounted"),
            # Holds every column that a match's score is derived from, so that counting never visits the table.
            models.Index(fields=["match", "voided", "ending", "winner", "finished_at"], name="game_result"),
            models.Index(fields=["finished_at", "voided", "ending", "winner", "match"], name="game_finished"),
        ]
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="game_number_unique"),
            models.UniqueConstraint(fields=["match"], condition=Q(ending=""), name="one_unfinished_game"),
            models.CheckConstraint(condition=Q(winner="") | ~Q(ending__in=NO_RESULT), name="winner_needs_a_result"),
        ]

    def __str__(self) -> str:
        return gettext("Game %(number)d of %(code)s") % {"number": self.number, "code": self.match.code}

    def get_absolute_url(self) -> str:
        return reverse("replay", args=[self.match.code, self.number])

    @property
    def position(self) -> Position:
        return read_position(self.match.terms, self.first, self.moves)

    @property
    def has_result(self) -> bool:
        return not self.voided and self.ending not in NO_RESULT


class ClockStamp(models.Model):
    """One row, stamped while any deadline is ahead. A gap in the stamps is time that nobody could play in."""

    alive_at = models.DateTimeField()

    class Meta:
        db_table = "games_pulse"
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.alive_at)
