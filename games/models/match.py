from django.db import models
from django.db.models import F, Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models.codes import LENGTH, new_code
from games.models.names import MAX_ALIAS_LENGTH
from games.models.player import Player, shown_name
from games.models.terms import Terms, Variant
from games.rules import MAX_GAMES, MAX_SIZE, MIN_SIZE, Mark

MARK_CHOICES = [(mark.value, mark.value) for mark in Mark]


class Mode(models.TextChoices):
    ONLINE = "online", _("Online")
    SAME_SCREEN = "screen", _("Same screen")
    COMPUTER = "computer", _("Computer")


class Status(models.TextChoices):
    WAITING = "waiting", _("Waiting")
    PLAYING = "playing", _("Playing")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


UNFINISHED = (Status.WAITING, Status.PLAYING)


class Match(models.Model):
    """A series of games between two players, who keep their marks throughout."""

    code = models.CharField(_("code"), max_length=LENGTH, unique=True, default=new_code)
    mode = models.CharField(_("mode"), max_length=8, choices=Mode)
    status = models.CharField(_("status"), max_length=9, choices=Status)
    creator = models.ForeignKey(Player, models.PROTECT, related_name="matches_created")
    player_x = models.ForeignKey(Player, models.PROTECT, null=True, related_name="matches_as_x", verbose_name="X")
    player_o = models.ForeignKey(Player, models.PROTECT, null=True, related_name="matches_as_o", verbose_name="O")
    # Shown in place of a player's own name, where the match's source calls them something else.
    alias_x = models.CharField(max_length=MAX_ALIAS_LENGTH, blank=True, default="", db_default="")
    alias_o = models.CharField(max_length=MAX_ALIAS_LENGTH, blank=True, default="", db_default="")
    invited = models.ForeignKey(
        Player, models.PROTECT, null=True, blank=True, related_name="challenges", help_text="Only they may join."
    )
    variant = models.CharField(_("variant"), max_length=12, choices=Variant, default=Variant.CLASSIC)
    size = models.PositiveSmallIntegerField(_("size"))
    win_length = models.PositiveSmallIntegerField(_("win length"))
    games_planned = models.PositiveSmallIntegerField(_("games planned"), null=True, blank=True)
    turn_seconds = models.PositiveIntegerField(_("seconds per turn"), null=True, blank=True)
    seconds_to_arrive = models.PositiveIntegerField(
        default=0, db_default=0, help_text="How long a quick clock waits for a player to see a game. 0 is without end."
    )
    listed = models.BooleanField(_("listed"), default=False)
    source = models.CharField(max_length=20, help_text="The name of the Source that it came from.")
    source_key = models.CharField(
        max_length=LENGTH, blank=True, db_default="", help_text="Which one of that source, such as an event's code."
    )
    given_moves = models.PositiveSmallIntegerField(
        null=True, blank=True, help_text="For practice, which counts in no totals: how many moves it began with."
    )
    is_clock_stopped = models.BooleanField(default=False, db_default=False)
    ends_after_game = models.BooleanField(
        default=False, db_default=False, help_text="Whether the running game is its last, whatever was planned."
    )
    ended_by = models.CharField(_("ended early by"), max_length=1, choices=MARK_CHOICES, blank=True)
    ruling = models.JSONField(null=True, blank=True, help_text="A result that its source gave it: see Ruling.")
    lent_seats = models.JSONField(default=dict, blank=True, help_text="The marks that other devices may play.")
    rematch = models.OneToOneField("self", models.SET_NULL, null=True, blank=True, related_name="previous")
    host_is_at = models.ForeignKey(
        "self",
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="For an invitation to anyone, the match against the computer that its host plays meanwhile.",
    )
    moved_to = models.CharField(
        max_length=LENGTH,
        blank=True,
        default="",
        db_default="",
        help_text="For an invitation to anyone, the code of the one that its host took instead.",
    )
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("match")
        verbose_name_plural = _("matches")
        default_permissions = ["view"]
        permissions = [("end_match", "Can end a stuck match")]
        indexes = [
            models.Index(fields=["status"], name="match_status"),
            # Finds what two players have played against each other.
            models.Index(fields=["player_x", "player_o", "mode", "variant", "size", "win_length"], name="match_pair"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=Q(win_length__gte=MIN_SIZE, win_length__lte=F("size"), size__lte=MAX_SIZE),
                name="board_is_possible",
            ),
            models.CheckConstraint(condition=~Q(player_x=F("player_o")), name="players_differ"),
            models.CheckConstraint(condition=Q(games_planned__range=(1, MAX_GAMES)), name="games_planned_in_range"),
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("match", args=[self.code])

    @property
    def terms(self) -> Terms:
        return Terms.of(self)

    @property
    def is_practice(self) -> bool:
        return self.given_moves is not None

    def player(self, mark: Mark) -> Player | None:
        return self.player_x if mark is Mark.X else self.player_o

    def alias(self, mark: Mark) -> str:
        return self.alias_x if mark is Mark.X else self.alias_o

    def name_of(self, mark: Mark) -> str:
        """Return the name that a player goes by in this match."""
        player = self.player(mark)
        return shown_name(player.kind, self.alias(mark) or player.name) if player else ""
