from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.models.names import MAX_NAME_LENGTH


class Kind(models.TextChoices):
    GUEST = "guest", _("guest")
    MEMBER = "member", _("member")
    COMPUTER = "computer", _("computer")
    PROGRAM = "program", _("program")
    DELETED = "deleted", _("deleted")


class Level(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")
    BEST = "best", _("Best")


# Those who cannot play, and are not listed in the standings.
GONE = models.Q(suspended=True) | models.Q(kind=Kind.DELETED)


def shown_name(kind: str, name: str) -> str:
    if kind == Kind.COMPUTER:
        return gettext("Computer")
    return gettext("Deleted player") if kind == Kind.DELETED else name


def shown_tag(kind: str, level: str) -> str:
    """Stands beside a name everywhere, since anyone may take any name."""
    return str(Level(level).label if kind == Kind.COMPUTER else Kind(kind).label)


class Player(models.Model):
    """Whoever can hold a seat. The name is only a label, and is stored nowhere else."""

    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, blank=True)
    kind = models.CharField(_("kind"), max_length=8, choices=Kind, default=Kind.GUEST, db_index=True)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True)
    level = models.CharField(_("level"), max_length=6, choices=Level, blank=True)
    suspended = models.BooleanField(_("suspended"), default=False)
    takes_strangers = models.BooleanField(default=True, db_default=True, help_text="Whether anyone may challenge.")
    wants_alerts = models.BooleanField(default=False, db_default=False, editable=False)
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, editable=False, related_name="merged_guests"
    )
    # The player on whose browser this one has played, under a name of their own.
    met_at = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, editable=False, related_name="+")
    # Lets a browser's first POST be repeated, by a double click or a lost reply, without a second guest.
    arrival_key = models.CharField(max_length=64, null=True, blank=True, unique=True, editable=False)
    # A program has no browser, and is known by its token instead.
    token_hash = models.CharField(max_length=64, null=True, blank=True, unique=True, editable=False)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        default_permissions = ["view"]
        permissions = [("moderate_player", "Can rename and suspend players")]
        constraints = [
            models.UniqueConstraint(
                fields=["level"], condition=models.Q(kind=Kind.COMPUTER), name="one_computer_per_level"
            ),
            models.CheckConstraint(
                condition=models.Q(kind=Kind.MEMBER, user__isnull=False)
                | (~models.Q(kind=Kind.MEMBER) & models.Q(user__isnull=True)),
                name="members_have_accounts",
            ),
        ]

    def __str__(self) -> str:
        return shown_name(self.kind, self.name)

    @property
    def is_person(self) -> bool:
        return self.kind in (Kind.GUEST, Kind.MEMBER)

    @property
    def has_own_name(self) -> bool:
        return self.is_person or self.kind == Kind.PROGRAM

    @property
    def can_be_challenged(self) -> bool:
        """Someone who has only played on another's browser would never see it."""
        return self.is_person and not (self.suspended or self.merged_into_id or (self.met_at_id and not self.user_id))

    @property
    def tag(self) -> str:
        return shown_tag(self.kind, self.level)


class Block(models.Model):
    """One player wants no challenges or offers from another, and is never paired with them by "Play anyone"."""

    by = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")

    class Meta:
        default_permissions = ()
        constraints = [models.UniqueConstraint(fields=["by", "blocked"], name="one_block_per_pair")]

    def __str__(self) -> str:
        return f"{self.by} blocks {self.blocked}"


class PlayerScore(Player):
    """Gives the Scores page its place and its permission in admin."""

    class Meta:
        proxy = True
        verbose_name = _("score")
        verbose_name_plural = _("scores")
        default_permissions = ["view"]
