from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models import Kind, Match, Player, Terms, Variant
from games.models.codes import LENGTH, new_code
from games.models.names import MAX_NAME_LENGTH
from games.tournaments.formats.results import PairingOutcome

MOST_PLAYERS = 256
MOST_IN_A_ROUND_ROBIN = 32
MAX_TITLE_LENGTH = 60
RULINGS = [(each.value, each.name) for each in PairingOutcome if each]


class Format(models.TextChoices):
    ROUND_ROBIN = "round-robin", _("Round robin")
    SWISS = "swiss", _("Swiss")
    KNOCKOUT = "knockout", _("Knockout")


class Phase(models.TextChoices):
    OPEN = "open", _("Open to join")
    RUNNING = "running", _("Running")
    FINISHED = "finished", _("Finished")


class Naming(models.TextChoices):
    OWN = "own", _("Players type their own")
    APPROVED = "approved", _("Each waits for your approval")
    FRIENDLY = "friendly", _("The site gives friendly names")


class EarlyEnd(models.TextChoices):
    BY_HOST = "host", _("The host finished it early.")
    NO_NEW_OPPONENTS = "opponents", _("It ended early, because another round would have repeated a pairing.")
    TOO_FEW = "players", _("It ended early, because too few players were left.")


class Attendance(models.TextChoices):
    PRESENT = "present", _("in")
    ABSENT = "absent", _("absent")
    LEFT = "left", _("left")
    REMOVED = "removed", _("removed")
    # No longer anyone's place. The row stays for its results, or for the name that the host gave it.
    GIVEN_UP = "given", _("given up")


OUT = (Attendance.REMOVED, Attendance.GIVEN_UP)


class Grounds(models.TextChoices):
    """Why a pairing has a result that its games alone do not give."""

    BYE = "bye", _("bye")
    FORFEIT = "forfeit", _("forfeit")
    WALKOVER = "walkover", _("walkover")
    DEADLINE = "deadline", _("decided at the deadline")
    CORRECTION = "correction", _("corrected by the host")
    UNPLAYED = "unplayed", _("not played")


class Tournament(models.Model):
    code = models.CharField(_("code"), max_length=LENGTH, unique=True, default=new_code)
    name = models.CharField(_("name"), max_length=MAX_TITLE_LENGTH)
    host = models.ForeignKey(Player, models.PROTECT, related_name="tournaments", verbose_name=_("host"))
    format = models.CharField(_("format"), max_length=11, choices=Format)
    variant = models.CharField(_("variant"), max_length=12, choices=Variant)
    size = models.PositiveSmallIntegerField(_("size"))
    win_length = models.PositiveSmallIntegerField(_("win length"))
    games_planned = models.PositiveSmallIntegerField(_("games for each pairing"))
    turn_seconds = models.PositiveIntegerField(_("seconds per turn"))
    round_days = models.PositiveSmallIntegerField(_("days for each round"), null=True, help_text="Empty if live.")
    rounds = models.PositiveSmallIntegerField(_("rounds"), null=True, help_text="Settled at the start.")
    takes_programs = models.BooleanField(_("programs may join"), default=False, db_default=False)
    is_joining_closed = models.BooleanField(_("joining is closed"), default=False, db_default=False)
    naming = models.CharField(_("names"), max_length=8, choices=Naming, default=Naming.OWN, db_default=Naming.OWN)
    has_organiser = models.BooleanField(
        default=False, db_default=False, help_text="Whether another feature enters its players: see organisers.py."
    )

    phase = models.CharField(_("phase"), max_length=8, choices=Phase, default=Phase.OPEN, db_index=True)
    round = models.PositiveSmallIntegerField(_("round"), default=0)
    is_paused = models.BooleanField(_("paused"), default=False)
    next_round_at = models.DateTimeField(null=True)
    deadline = models.DateTimeField(_("round's deadline"), null=True)
    timed_since = models.DateTimeField(
        default=timezone.now, help_text="When it was last paused, resumed or given a deadline."
    )
    early_end = models.CharField(max_length=9, choices=EarlyEnd, blank=True)
    version = models.PositiveIntegerField(default=1, help_text="Counts every change that its pages show.")
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    finished_at = models.DateTimeField(_("finished"), null=True)

    class Meta:
        verbose_name = _("tournament")
        verbose_name_plural = _("tournaments")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.name or gettext("Tournament")

    def get_absolute_url(self) -> str:
        return reverse("tournament", args=[self.code])

    @property
    def terms(self) -> Terms:
        return Terms.of(self)

    @property
    def is_live(self) -> bool:
        return self.round_days is None

    @property
    def most_players(self) -> int:
        return MOST_IN_A_ROUND_ROBIN if self.format == Format.ROUND_ROBIN else MOST_PLAYERS

    @property
    def has_rounds_to_come(self) -> bool:
        return self.phase == Phase.RUNNING and self.round < (self.rounds or 0)

    @property
    def could_take_players(self) -> bool:
        """Whether it is early enough for a newcomer."""
        return self.phase == Phase.OPEN or (self.format == Format.SWISS and self.has_rounds_to_come)

    @property
    def takes_players(self) -> bool:
        return self.could_take_players and not (self.is_joining_closed or self.has_organiser)

    def put_off(self, by: timedelta) -> None:
        """Add to the round's deadline, or to the countdown before the next round."""
        if self.deadline:
            self.deadline += by
        if self.next_round_at:
            self.next_round_at += by


class Entry(models.Model):
    """A place in a tournament. It can pass to another player, as when a pupil's browser is lost."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entries")
    player = models.ForeignKey(Player, models.PROTECT, related_name="entries")
    alias = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Shown here in place of their name.")
    awaits_approval = models.BooleanField(
        default=False,
        db_default=False,
        help_text="Whether the alias stands in for a name that the host has yet to see.",
    )
    attendance = models.CharField(max_length=7, choices=Attendance, default=Attendance.PRESENT)
    seed = models.PositiveSmallIntegerField(null=True, help_text="Drawn by lot at the start.")

    class Meta:
        default_permissions = ()
        constraints = [
            models.UniqueConstraint(
                fields=["tournament", "player"],
                condition=~Q(attendance=Attendance.GIVEN_UP),
                name="one_place_per_player",
            )
        ]

    def __str__(self) -> str:
        return self.alias or str(self.player)

    @property
    def tag(self) -> str:
        """Only for those who are not people."""
        return self.player.tag if self.player.kind in (Kind.PROGRAM, Kind.COMPUTER) else ""

    @property
    def is_out(self) -> bool:
        return self.attendance in OUT or self.player.suspended or self.player.kind == Kind.DELETED

    @property
    def must_come_back(self) -> bool:
        """Whether they would miss a round by staying absent. A knockout gives them their chance anyway."""
        tournament = self.tournament
        can_return = tournament.has_rounds_to_come and tournament.format != Format.KNOCKOUT
        return self.attendance == Attendance.ABSENT and can_return

    @property
    def is_available(self) -> bool:
        return self.attendance == Attendance.PRESENT and not self.is_out


class Pairing(models.Model):
    """Two entries' meeting in a round. Its result follows from its games, unless it has a ruling."""

    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="pairings", db_index=False)
    round = models.PositiveSmallIntegerField()
    place = models.PositiveSmallIntegerField(help_text="In its round's list, or in the bracket.")
    x = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    o = models.ForeignKey(Entry, models.CASCADE, null=True, related_name="+")
    match = models.OneToOneField(Match, models.PROTECT, null=True, related_name="+")
    playoff = models.OneToOneField(Match, models.PROTECT, null=True, related_name="+", help_text="Two more games.")
    is_over = models.BooleanField(default=False)
    ruling = models.CharField(max_length=7, choices=RULINGS, blank=True)
    grounds = models.CharField(max_length=10, choices=Grounds, blank=True)

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["tournament", "round", "place"], name="one_pairing_per_place")]
        indexes = [models.Index(fields=["tournament"], condition=Q(is_over=False), name="pairing_open")]

    def __str__(self) -> str:
        return f"{self.x} – {self.o}"

    @property
    def current_match_id(self) -> int | None:
        return self.playoff_id or self.match_id
