from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.models import Player, Terms, Variant
from games.models.codes import LENGTH, new_code
from games.tournaments.models import MAX_TITLE_LENGTH, MOST_PLAYERS, Format, Tournament

MOST_MEMBERS = MOST_PLAYERS
MOST_HOSTS = 10


class Club(models.Model):
    code = models.CharField(_("code"), max_length=LENGTH, unique=True, default=new_code)
    former_code = models.CharField(
        max_length=LENGTH, blank=True, db_index=True, help_text="The last link, which still leads on those who belong."
    )
    name = models.CharField(_("name"), max_length=MAX_TITLE_LENGTH)
    lets_people_join = models.BooleanField(_("People may add their own names"), default=False)
    shares_devices = models.BooleanField(_("Any device may pick any name, as on shared tablets"), default=False)
    hides_lower_half = models.BooleanField(_("Hide the lower half of each table"), default=False)

    # The terms of its next tournament. Its other games have the same board and clock.
    format = models.CharField(max_length=11, choices=Format, default=Format.SWISS)
    variant = models.CharField(max_length=12, choices=Variant, default=Variant.CLASSIC)
    size = models.PositiveSmallIntegerField(default=3)
    win_length = models.PositiveSmallIntegerField(default=3)
    games_planned = models.PositiveSmallIntegerField(default=2)
    turn_seconds = models.PositiveIntegerField(default=30)
    rounds = models.PositiveSmallIntegerField(null=True, help_text="For a Swiss. Empty to suit the number of players.")

    version = models.PositiveIntegerField(default=1, help_text="Counts every change that its pages show.")
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    class Meta:
        verbose_name = _("club")
        verbose_name_plural = _("clubs")
        default_permissions = ["view"]

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("club", args=[self.code])

    @property
    def terms(self) -> Terms:
        return Terms.of(self)


class Host(models.Model):
    club = models.ForeignKey(Club, models.CASCADE, related_name="hosts")
    player = models.ForeignKey(Player, models.PROTECT, related_name="hostings")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["club", "player"], name="one_hosting_per_player")]

    def __str__(self) -> str:
        return str(self.player)


class Member(models.Model):
    """A name on a roster, which is a persona. Once deleted it stays, nameless, for what others earned against it."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    player = models.OneToOneField(Player, models.PROTECT, related_name="membership")
    taken_at = models.DateTimeField(null=True, help_text="When a device last took the name.")
    is_disputed = models.BooleanField(default=False, help_text="Whether another device has asked for it since.")
    seeking_since = models.DateTimeField(null=True, help_text="While they wait to be found a game.")
    called_to = models.CharField(max_length=40, blank=True, help_text="The page that the club last sent them to.")

    class Meta:
        default_permissions = ()
        indexes = [models.Index(fields=["club"], condition=Q(seeking_since__isnull=False), name="member_seeking")]

    def __str__(self) -> str:
        return str(self.player)

    @property
    def is_taken(self) -> bool:
        return not self.player.is_forgotten or self.player.holder_id is not None


class Season(models.Model):
    """A stretch of a club's life. A game belongs to the one in which it ended."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="seasons")
    number = models.PositiveIntegerField(default=1)
    began_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True)

    class Meta:
        default_permissions = ()
        get_latest_by = "number"
        constraints = [models.UniqueConstraint(fields=["club", "number"], name="one_season_per_number")]

    def __str__(self) -> str:
        return _("Season %(number)d") % {"number": self.number}


class Event(models.Model):
    """A tournament of a club's."""

    season = models.ForeignKey(Season, models.CASCADE, related_name="events")
    tournament = models.OneToOneField(Tournament, models.CASCADE, related_name="club_event")

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return str(self.tournament)
