import secrets
from itertools import pairwise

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
    # A name that a feature gives out, and that plays only in its matches. A browser holds it beside its own people.
    PERSONA = "persona", _("club")
    DELETED = "deleted", _("deleted")


class Level(models.TextChoices):
    EASY = "easy", _("Easy")
    MEDIUM = "medium", _("Medium")
    HARD = "hard", _("Hard")
    BEST = "best", _("Best")

    @property
    def above(self) -> "Level | None":
        return dict(pairwise(Level)).get(self)

    @property
    def below(self) -> "Level | None":
        return dict(pairwise(reversed(Level))).get(self)


# Those who cannot play, and are not listed in the standings.
GONE = models.Q(suspended=True) | models.Q(kind=Kind.DELETED)


def shown_name(kind: str, name: str) -> str:
    """Return a name, or what stands for one in the reader's language."""
    if name:
        return name
    return gettext("Computer") if kind == Kind.COMPUTER else gettext("Deleted player")


def shown_tag(kind: str, level: str) -> str:
    """Return what stands beside a name everywhere, since anyone may take any name."""
    return str(Level(level).label if kind == Kind.COMPUTER else Kind(kind).label)


def new_browser_name() -> str:
    return secrets.token_hex(16)


class Player(models.Model):
    """Whoever can hold a seat. The name is only a label."""

    name = models.CharField(_("name"), max_length=MAX_NAME_LENGTH, blank=True)
    kind = models.CharField(_("kind"), max_length=8, choices=Kind, default=Kind.GUEST, db_index=True)
    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.PROTECT, null=True, blank=True)
    level = models.CharField(_("level"), max_length=6, choices=Level, blank=True)
    suspended = models.BooleanField(_("suspended"), default=False)
    takes_strangers = models.BooleanField(default=True, db_default=True, help_text="Whether anyone may challenge.")
    wants_alerts = models.BooleanField(default=False, db_default=False, editable=False)
    knows_of_accounts = models.BooleanField(
        default=False, db_default=False, editable=False, help_text="Whether a guest was told what an account adds."
    )
    created_at = models.DateTimeField(_("created"), default=timezone.now)
    merged_into = models.ForeignKey(
        "self", models.PROTECT, null=True, blank=True, editable=False, related_name="merged_guests"
    )
    # The browser that holds a guest or a persona, or that a member last played at. Any other has one that is nobody's.
    browser = models.CharField(max_length=32, default=new_browser_name, db_index=True, editable=False)
    # The member who holds a persona, wherever they sign in.
    holder = models.ForeignKey("self", models.PROTECT, null=True, blank=True, editable=False, related_name="personas")
    # A guest or a persona whom no browser holds. Nobody can act for such a guest again.
    is_forgotten = models.BooleanField(default=False, db_default=False, editable=False)
    # Lets a browser's first POST be repeated, by a double click or a lost reply, without a second guest.
    arrival_key = models.CharField(max_length=64, null=True, blank=True, unique=True, editable=False)
    # A program has no browser, and is known by its token instead.
    token_hash = models.CharField(max_length=64, null=True, blank=True, unique=True, editable=False)

    class Meta:
        verbose_name = _("player")
        verbose_name_plural = _("players")
        default_permissions = ["view"]
        permissions = [("moderate_player", "Can rename and suspend players")]
        indexes = [models.Index(fields=["id"], condition=GONE, name="player_gone")]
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
        return self.is_person or self.kind in (Kind.PROGRAM, Kind.PERSONA)

    @property
    def can_be_challenged(self) -> bool:
        return self.is_person and not (self.suspended or self.is_forgotten)

    @property
    def tag(self) -> str:
        return shown_tag(self.kind, self.level)


class Block(models.Model):
    """One player wants nothing to do with another, nor with anyone else at the other's browser."""

    by = models.ForeignKey(Player, models.CASCADE, related_name="blocks", db_index=False)
    blocked = models.ForeignKey(Player, models.CASCADE, related_name="+")
    browser = models.CharField(
        max_length=32, db_index=True, help_text="Theirs as they were blocked. A member moves on."
    )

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
